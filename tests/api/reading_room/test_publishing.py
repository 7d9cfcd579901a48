import re
import signal
import socket
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import httpx
import pytest

from api.publishing import publish
from dipzine.errors import WrongUsage
from dipzine.queries.reviews import finding_id
from tests.api.reading_room.helpers import home, links
from tests.dipzine.helpers import ROOT, command, run, write


def files(site):
    return {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}


def contents(site):
    return {name: path.read_bytes() for name, path in files(site).items()}


def test_a_site_follows_the_archive_and_rewrites_only_what_changed(archive, tmp_path):
    site = tmp_path / "site"
    first = publish(archive, site, url="https://example.org/zines")
    assert (first.problems, first.left_out) == ([], 3)
    assert [name for name in files(site) if name.startswith("findings/")] == ["findings/index.html"]
    assert not any(b"The ruling stood" in data or b"(differs)" in data for data in contents(site).values())
    assert any(name.startswith("search/terms/") and b"zeppelin" in data for name, data in contents(site).items())
    assert not any(b"larkspur" in data.lower() for name, data in contents(site).items() if not name.endswith(".pdf"))
    for name, path in files(site).items():
        for link in links(f"/zines/{name}", path.read_text("utf-8")) if name.endswith(".html") else ():
            inside = re.sub(r"/$", "/index.html", unquote(urlsplit(link).path)).removeprefix("/zines/")
            assert (site / inside).is_file(), (name, link)

    write(site, "CNAME", "example.org")
    before = {name: path.stat().st_mtime_ns for name, path in files(site).items()}
    again = publish(archive, site, url="https://example.org/zines")
    assert (again.written, again.removed) == (0, 0)
    assert {name: path.stat().st_mtime_ns for name, path in files(site).items()} == before

    write(site, "pagefind/fragment/of-an-earlier-release", "zeppelin")
    archive.withhold(issue="Quiet Kettle 7", page=2)
    archive.review(finding_id(archive.findings()[0]), "confirmed")
    archive.merge("person", "Hilda Quennell", "Mabel Thorne")
    last = publish(archive, site, url="https://example.org/zines")
    assert last.left_out == 2 and 0 < last.written < last.unchanged
    assert [name for name, data in contents(site).items() if b"zeppelin" in data or b"1975QK" in data] == []
    issue = site / home(archive, "Quiet Kettle 7").strip("/")
    assert sorted(path.name for path in issue.iterdir()) == ["1", "index.html", "manifest.json", "text.txt"]
    assert len(list(site.glob("findings/*/index.html"))) == 1 and (site / "CNAME").exists()
    assert "url=../../people/hilda-quennell/" in (site / "people/mabel-thorne/index.html").read_text("utf-8")


def test_a_folder_that_is_not_ours_is_refused(library, tmp_path):
    kept = write(tmp_path, "games/mine.txt", "mine")
    for target in (tmp_path, kept, library.path / "site", library.path.parent):
        with pytest.raises(WrongUsage):
            publish(library, target)
    assert kept.read_text() == "mine"


def test_the_command_refuses_an_address_that_is_none(library, tmp_path):
    done = run(library.path, "publish", tmp_path, "--url", "example.org")
    assert done.returncode == 2 and "not a site's address" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot be sent a Ctrl-C")
def test_serve_starts_an_archive_on_loopback_and_stops_at_ctrl_c(tmp_path):
    words = command(tmp_path / "new", "serve", "--port", 0, "--no-browser")
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            said = server.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
            assert "nothing on the shelves" in httpx.get(address, timeout=60, trust_env=False).text
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate()[1] and server.returncode == 0


def test_serve_says_when_its_port_is_taken(library):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(library.path, "serve", "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 1 and "is in use" in done.stderr


def test_a_new_process_publishes_without_the_desks_code(library, tmp_path):
    done = run(library.path, "publish", tmp_path / "site")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "site/index.html").exists()
