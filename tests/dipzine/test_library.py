"""dipzine as another program imports it."""

import inspect
import re
import shutil
import subprocess
import sys
import typing
from graphlib import TopologicalSorter

import grimp
import pytest

import dipzine
from dipzine.installation import PACKAGES
from tests.dipzine.helpers import ROOT, TYPED, command, write


def script(folder, code):
    path = write(folder, "script.py", code)
    return subprocess.run([sys.executable, path], cwd=folder, capture_output=True, encoding="utf-8")


def classes_in(hint):
    if arguments := typing.get_args(hint):
        return {found for argument in arguments for found in classes_in(argument)}
    return {hint} if inspect.isclass(hint) else set()


def test_every_public_name_imports():
    assert [getattr(dipzine, name).__name__ for name in dipzine.__all__] == dipzine.__all__


def test_whatever_a_public_function_returns_is_exported():
    methods = [
        method for name, method in vars(dipzine.Archive).items() if inspect.isfunction(method) and name[0] != "_"
    ]
    returned = {
        kind for each in (*methods, dipzine.adjudicate) for kind in classes_in(typing.get_type_hints(each)["return"])
    }
    ours = {kind for kind in returned if kind.__module__.partition(".")[0] in PACKAGES}
    assert dipzine.Offer in ours
    assert [kind for kind in ours if getattr(dipzine, kind.__name__, None) is not kind] == []


def test_senseless_arguments_raise_an_exported_value_error(gazette):
    with pytest.raises(dipzine.WrongUsage, match="no verdict 'guilty'") as raised:
        gazette.findings(verdict="guilty")
    assert isinstance(raised.value, ValueError)


def test_the_example_in_the_readme_runs(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    shutil.copytree(TYPED[0].parent, tmp_path / "zines")
    done = script(tmp_path, example)
    assert done.returncode == 0, done.stderr
    assert "1974ZQ S1902M German A HOL - BEL" in done.stdout


@pytest.mark.parametrize(("file", "named"), [("search.py", "search.py"), ("link/__init__.py", "link")])
def test_a_users_file_that_hides_one_of_our_packages_is_named(tmp_path, file, named):
    write(tmp_path, file, "")
    done = script(tmp_path, "from dipzine import Archive")
    assert f"{tmp_path.resolve() / named} hides dipzine's own package" in done.stderr


def test_a_users_api_is_in_the_way_only_of_the_web_site(tmp_path):
    write(tmp_path, "api/__init__.py", "")
    write(tmp_path, "corpus/notes.txt", "A folder of data hides nothing.")
    done = script(tmp_path, "from dipzine import Archive; print(Archive('archive').ingest('corpus').pages_read)")
    assert done.stdout == "1\n"
    done = subprocess.run(command("archive", "publish", "site"), cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert f"{tmp_path.resolve() / 'api'} hides" in done.stderr


def test_a_missing_extra_is_installed_from_the_clone(archive, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(dipzine.MissingProgram, match=r'install .*"\.\[cluster\]"') as raised:
        archive.ingest(TYPED[0], scheduler="tcp://127.0.0.1:8786")
    assert sys.executable in str(raised.value)


def test_no_module_imports_itself_through_others():
    """The contracts in pyproject.toml compare siblings, and so miss a cycle through a package's `__init__`."""
    graph = grimp.build_graph("api", *PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
