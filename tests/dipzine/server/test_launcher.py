import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from configparser import RawConfigParser

import pytest

from dipzine import WrongUsage
from dipzine.server.launcher import write_launcher

TITLE = 'Ann\'s 100% $HOME "zines"'


def test_a_desktop_entry_names_the_archive_and_title_as_they_are(tmp_path):
    entry = RawConfigParser()
    entry.read(write_launcher(tmp_path / "my zines", TITLE, tmp_path, "linux"), "utf-8")
    unescaped = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    words = shlex.split(unescaped.replace("\\$", "$"))
    assert words[-4:] == ["--archive", str(tmp_path / "my zines"), "serve", f"--title={TITLE}"]


def test_a_batch_file_keeps_its_percent_signs_and_no_other_file_is_overwritten(tmp_path):
    path = write_launcher(tmp_path / "archive", TITLE, tmp_path, "win32")
    assert path.name == "Ann's 100% $HOME zines.cmd"
    assert b'"serve" "--title=Ann\'s 100%% $HOME \'zines\'"\r\n' in path.read_bytes()
    assert write_launcher(tmp_path / "other", TITLE, tmp_path, "win32") == path
    path.write_text("Mine.")
    with pytest.raises(WrongUsage, match="in the way"):
        write_launcher(tmp_path / "archive", TITLE, tmp_path, "win32")


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a shell")
def test_the_mac_launcher_serves_the_archive(gazette, tmp_path):
    launcher = write_launcher(shutil.copytree(gazette.path, tmp_path / "my zines"), TITLE, tmp_path, "darwin")
    with subprocess.Popen(
        [launcher], stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": "true"}
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).read().decode()
        finally:
            server.terminate()
    assert "100% $HOME" in page and "The Marmalade Gazette" in page
