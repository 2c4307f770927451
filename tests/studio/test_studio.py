import http.client
import json
import pickle
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pyzzle import Dictionary, PyzzleWarning, fit
from pyzzle.errors import collected_notes, warn
from pyzzle.studio.app import listen
from pyzzle.studio.searches import Searches

LONG_SEARCH = {"source": {"bundled": "animals"}, "mode": "generate", "width": 9, "height": 9, "seconds": 120}


def ask(address, path, body=None, headers=()):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    headers = dict(headers)
    if isinstance(body, dict):
        body, headers["Content-Type"] = json.dumps(body), "application/json"
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    content = response.read()
    connection.close()
    return response, content


def call(address, path, body=None):
    return json.loads(ask(address, f"/api/crossword/{path}", body)[1])


def outcome(address, key):
    while (report := call(address, f"searches/{key}"))["phase"] != "ended":
        pass
    return report


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "example.com"}, 403),
        ({"Host": "localhost.example.com"}, 403),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Content-Length": "16000001"}, 413),
        ({"Transfer-Encoding": "chunked"}, 411),
    ],
)
def test_only_the_studios_own_page_is_answered(studio_url, headers, status):
    response, _ = ask(studio_url, "/", headers=headers)
    assert response.status == status
    assert "default-src 'none'" in response.getheader("Content-Security-Policy")


def test_a_path_in_a_request_is_not_opened(studio_url, tmp_path):
    path = tmp_path / "private.txt"
    path.write_text("hidden\nwords\nhere\n")
    assert [word["spelling"] for word in call(studio_url, "words", {"text": "animals"})["words"]] == ["animals"]
    assert "hidden" not in str(call(studio_url, "words", {"text": str(path)}))
    assert "Unknown word list" in call(studio_url, "words", {"bundled": str(path.with_suffix(""))})["error"]
    assert "entries" in call(studio_url, "words", {"entries": str(path)})["error"]
    assert call(studio_url, f"word-file?name={path}", b"cat")["entries"] == [["cat", 0, ""]]
    assert "Unknown shape" in call(studio_url, f"shape?name={path}&width=9&height=9")["error"]
    assert "mask" in call(studio_url, "searches", LONG_SEARCH | {"mask": str(path)})["error"]
    assert ask(studio_url, "/../app.py")[0].status == 404


def test_words_to_include_and_exclude_are_never_files(studio_url, tmp_path):
    (path := tmp_path / "private.txt").write_text("hidden\ntiger\n")
    asked = LONG_SEARCH | {"source": {"text": "cat, tiger, horse"}, "seconds": 0.1}
    report = outcome(studio_url, call(studio_url, "searches", asked | {"exclude": [str(path)]})["key"])
    assert "tiger" in [word["spelling"] for word in report["puzzle"]["words"]]
    started = call(studio_url, "searches", asked | {"include": [str(path)]})
    assert "hidden" not in str(outcome(studio_url, started["key"]) if "key" in started else started)


def test_a_files_display_column_stays_with_its_entries(studio_url):
    entries = call(studio_url, "word-file?name=a.csv", b"word,display\ncat,Katze\ncow,\n")["entries"]
    assert [word["display"] for word in call(studio_url, "words", {"entries": entries})["words"]] == ["Katze", ""]


def test_pickles_are_neither_read_nor_written(studio_url, puzzle):
    assert call(studio_url, "open", pickle.dumps(puzzle))["error"].startswith("Cannot open the file as a puzzle")
    assert "suffix" in call(studio_url, "download/pickle", {"document": "{}"})["error"]


def test_a_damaged_image_is_refused(studio_url):
    assert call(studio_url, "shape-image?width=9&height=9", b"x")["error"].startswith("The image you chose is damaged")


@pytest.mark.parametrize(("name", "value", "label"), [("seconds", 121, "Search time"), ("width", 61, "Width")])
def test_a_search_past_a_limit_is_refused(studio_url, name, value, label):
    error = call(studio_url, "searches", LONG_SEARCH | {name: value})["error"]
    assert error == f"“{label}” can be at most {value - 1}."


def test_searches_at_once_are_limited_and_an_abandoned_one_stops(start_studio):
    searches = Searches(at_once=1, patience=1)
    address = start_studio(searches=searches)
    key = call(address, "searches", LONG_SEARCH)["key"]
    assert "busy" in call(address, "searches", LONG_SEARCH)["error"]
    assert searches[key].ended.wait(90)
    assert outcome(address, key)["puzzle"]["status"] == "unique"
    assert "puzzle" in outcome(address, call(address, "searches", LONG_SEARCH | {"seconds": 0.1})["key"])


def test_stopping_keeps_a_grid_that_cannot_be_finished_as_wished(studio_url):
    key = call(studio_url, "searches", LONG_SEARCH | {"source": {"text": "cat, tiger, horse"}, "level": "hard"})["key"]
    while not (shown := call(studio_url, f"searches/{key}")["board"]):
        time.sleep(0.01)
    call(studio_url, f"searches/{key}/stop", {})
    puzzle = outcome(studio_url, key)["puzzle"]
    assert puzzle["status"] == "unique" and len(puzzle["words"]) >= len(shown["words"])
    assert "stopped early" in puzzle["notes"][-1]["en"]


def test_a_fill_in_that_has_no_grid_yet_can_be_stopped(start_studio):
    searches = Searches(at_once=1)
    address = start_studio(searches=searches)
    hard = {"source": {"bundled": "english"}, "fill_in": True, "width": 60, "height": 60, "seconds": 120}
    key = call(address, "searches", LONG_SEARCH | hard)["key"]
    call(address, f"searches/{key}/stop", {})
    assert searches[key].ended.wait(90)
    assert "stopped before" in call(address, f"searches/{key}")["error"]["en"]
    assert "key" in call(address, "searches", {"source": {"text": "cat, tiger"}, "mode": "fit"})


def test_notes_are_collected_from_one_thread_only():
    with pytest.warns(PyzzleWarning, match="theirs"), collected_notes() as notes:
        warn("ours")
        thread = threading.Thread(target=warn, args=("theirs",))
        thread.start()
        thread.join()
    assert notes == ["ours"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_on_loopback_until_ctrl_c():
    arguments = [sys.executable, "-m", "pyzzle", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stderr.readline().split()[4]
            assert address.startswith("http://127.0.0.1:")
            assert b"pyzzle studio" in ask(address, "/")[1]
            process.send_signal(signal.SIGINT)
            assert (process.wait(20), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_after_compiling_ahead_no_search_has_a_kernel_to_wait_for(python):
    script = """
import pyzzle
from pyzzle.search.engine.kernels import entry, star_meter
from pyzzle.search.fill.kernels import backtracking
from pyzzle.studio.searches import Searches
from pyzzle.studio.warming import compile_ahead

def versions():
    kernels = entry.load, entry.anneal, entry.rebuild, entry.settle, star_meter.steer, backtracking.search_window
    return [len(kernel.dispatcher.signatures) for kernel in kernels]

compile_ahead(Searches())
before = versions()
for symmetry in (None, "half-turn"):
    pyzzle.generate("countries", 9, seed=1, epoch=1, level=2, symmetry=symmetry)
print(all(before), before == versions())
"""
    result = python("-c", script)
    assert (result.stdout, "Compiling" in result.stderr) == ("True True\n", False), result.stderr


def test_a_busy_port_is_explained(command):
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
        result = command("studio", "--no-browser", "--port", listener.getsockname()[1])
    assert result.returncode == 1
    assert "is in use" in result.stderr and "--port" in result.stderr


def test_a_missing_extra_is_explained(python):
    result = python("-c", "import sys; sys.modules['fastapi'] = None; from pyzzle.cli import main; main()", "studio")
    assert result.returncode == 1
    assert ".[studio]" in result.stderr and "Traceback" not in result.stderr


def test_the_words_in_the_japanese_quick_start_fit(command, tmp_path):
    page = (Path(__file__).parents[2] / "docs/quickstart.ja.md").read_text(encoding="utf-8")
    words, name = re.search(r"^echo (.+) > (.+)$", page, re.MULTILINE).groups()
    (tmp_path / name).write_text(words, encoding="utf-8")
    result = command(*shlex.split(re.search(r"pyzzle (fit .+)$", page, re.MULTILINE)[1]), "--seed", 1)
    assert result.returncode == 0, result.stderr


def test_a_reopened_puzzle_keeps_its_spelling(studio_url, tmp_path):
    fit(Dictionary(["ijs", "wijn"], language="nl"), epoch=1).save(tmp_path / "puzzle.json")
    opened = call(studio_url, "open", (tmp_path / "puzzle.json").read_bytes())
    read = call(studio_url, "words", {"entries": opened["entries"], "folding": opened["folding"]})
    assert sorted(word["cells"] for word in read["words"]) == [["W", "Ĳ", "N"], ["Ĳ", "S"]]


def test_the_package_that_the_studio_lacks_is_named(python):
    result = python("-c", "import sys; sys.modules['pypdfium2'] = None; import pyzzle.__main__", "studio")
    assert (result.returncode, "needs pypdfium2. " in result.stderr) == (1, True), result.stderr
