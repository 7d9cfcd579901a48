"""A live server and a page in the system's Chromium. Import the fixtures that you need:

from tests.api.browser import browser, page, serving
"""

import os
import shutil
import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium")
FLAGS = ["--no-first-run", "--disable-gpu", "--disable-quic"]
FLAGS += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", "chromium"), *NAMES))), None)


@contextmanager
def serving(app):
    """Runs an ASGI app on a free loopback port, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "the server did not start"
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def browser():
    if not (program := find_chromium()):
        pytest.skip("Chromium is not installed: scripts/test installs it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser):
    """A new visitor's tab. The test fails if a script does, or if the security policy has to block anything."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        yield tab
    assert not faults


def serious_faults(tab):
    """What axe-core finds wrong with a page, of the faults that it calls serious or critical."""
    found = Axe().run(tab, options={"resultTypes": ["violations"]}).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(tab.url, each["id"], each["nodes"][0]["html"][:150]) for each in serious]
