"""What differs on Windows and macOS. Where the tests run elsewhere, the difference is imitated."""

import errno
import mimetypes
import os
import socket
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement
from pypdf import PdfReader

import pyzzle
from pyzzle import Puzzle, PyzzleError, cli
from pyzzle.files import check_writable
from pyzzle.studio.app import listen

PACKAGE = Path(pyzzle.__file__).parent
GRID = ["CAT", "..E", "..A"]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return cli.app(arguments, standalone_mode=False)


def refuse(*_, **__):
    raise PermissionError(errno.EACCES, "Access is denied")


def test_an_argument_is_taken_as_it_is_typed(python, tmp_path):
    (tmp_path / "bait.txt").write_text("bear\nbee\ncat\n")
    script = """
import os, types, typer.core, pyzzle.cli
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
pyzzle.cli.main()
"""
    result = python("-c", script, "rack", "beart", "--words", "bait.txt", "--pattern", "b*")
    assert "BEAR" in result.stdout.upper(), result.stderr


@pytest.mark.parametrize(
    ("pattern", "titles"),
    [("set [1]/*.json", ["a1", "B2", "c10"]), ("set [1]/??.json", ["a1", "B2"]), ("**/c*.json", ["c10"])],
)
def test_a_book_expands_wildcards_in_its_inputs(pattern, titles):
    for name in ("c10", "B2", "a1"):
        puzzle = Puzzle.from_cell(GRID)
        puzzle.name = name
        puzzle.save(f"set [1]/{name}.json")
    run("book", pattern, "-o", "book.pdf")
    headings = [page.extract_text().partition("\n")[0] for page in PdfReader("book.pdf").pages]
    assert [line.split()[-1] for line in headings if line.startswith("Puzzle ") and "·" in line] == titles


def test_a_wildcard_that_matches_nothing_is_named():
    with pytest.raises(PyzzleError, match=r"no\*\.txt"):
        run("book", "no*.txt", "-o", "book.pdf")


@pytest.mark.parametrize("forbidden", [["open"], ["open", "mkdir"]], ids=["files", "files and folders"])
def test_a_forbidden_folder_is_tried_once(monkeypatch, forbidden):
    monkeypatch.setattr(tempfile, "_get_candidate_names", lambda: pytest.fail("On Windows, this would never end."))
    mkdir, open_file = os.mkdir, os.open

    def here(call):
        return lambda path, *more: (refuse if Path(path).parent == Path.cwd() else call)(path, *more)

    for name in forbidden:
        monkeypatch.setattr(os, name, here({"open": open_file, "mkdir": mkdir}[name]))
    with pytest.raises(PyzzleError, match=r"Cannot write 'p\.pdf': Access is denied"):
        check_writable("p.pdf")
    assert not list(Path().iterdir())


@pytest.fixture
def open_in_a_viewer(monkeypatch):
    Path("p.pdf").write_bytes(b"earlier")
    if sys.platform != "win32":
        replace = os.replace
        monkeypatch.setattr(
            os, "replace", lambda old, new: (refuse if Path(new).name == "p.pdf" else replace)(old, new)
        )
    with Path("p.pdf").open("rb") as file:
        yield
        assert file.read() == b"earlier"
    assert [path.name for path in Path().iterdir()] == ["p.pdf"]


@pytest.mark.parametrize("line", ["generate animals -o", "fit weather --answer", "book animals -o"])
def test_a_file_that_is_open_is_refused_before_the_search(open_in_a_viewer, monkeypatch, line):
    for name in ("api.generate", "api.fit", "books.making.runner"):
        monkeypatch.setattr(f"pyzzle.{name}", lambda *_, **__: pytest.fail("The work began."))
    with pytest.raises(PyzzleError, match=r"open in another program.*Close it"):
        run(*line.split(), "p.pdf")


def test_saving_over_a_file_that_is_open_says_to_close_it(open_in_a_viewer):
    with pytest.raises(PyzzleError, match=r"open in another program.*Close it"):
        Puzzle.from_cell(GRID).save("p.pdf")


def test_a_read_only_file_is_refused_on_windows(monkeypatch):
    Path("p.pdf").touch()
    with monkeypatch.context() as windows, pytest.raises(PyzzleError, match="read-only"):
        windows.setattr(sys, "platform", "win32")
        windows.setattr(os, "access", lambda *_: False)
        check_writable("p.pdf")


def test_the_studio_serves_each_kind_of_file_whatever_the_registry_says(start_studio):
    kinds = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
    static = PACKAGE / "studio/static"
    examples = {path.suffix: path.relative_to(static).as_posix() for path in static.rglob("*.*")}
    for suffix in examples:
        mimetypes.add_type("text/plain", suffix)
    address, served = start_studio(), {}
    for suffix, name in examples.items():
        with urlopen(address + name) as response:
            served[suffix] = response.headers.get_content_type()
    assert served == kinds


def test_a_reserved_port_is_explained_in_the_systems_words(monkeypatch):
    def reserved(address):
        raise OSError(10013, f"Access is forbidden (while attempting to bind on address {address!r})")

    monkeypatch.setattr(socket, "create_server", reserved)
    with pytest.raises(PyzzleError, match=r"port 8000: Access is forbidden\. Choose"):
        listen(8000)


@pytest.mark.parametrize(
    ("name", "version", "system", "machine", "allowed"),
    [
        ("numba", "0.62.1", "darwin", "x86_64", True),
        ("numba", "0.63.0", "darwin", "x86_64", False),
        ("numba", "0.63.0", "darwin", "arm64", True),
        ("numba", "0.63.0", "linux", "x86_64", True),
        ("numba", "1.0", "win32", "AMD64", False),
        ("python-bidi", "1.0", "win32", "AMD64", False),
    ],
)
def test_only_versions_that_can_work_are_installed(name, version, system, machine, allowed):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    computer = {"sys_platform": system, "platform_machine": machine}
    needs = [need for need in map(Requirement, project["dependencies"]) if need.name == name]
    assert (
        all(version in need.specifier for need in needs if not need.marker or need.marker.evaluate(computer)) == allowed
    )
