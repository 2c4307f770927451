"""The widget's main flows, in a real JupyterLab in Chromium."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest

NAME = "<b>$x$</b>"
CELLS = [
    f"""from pyzzle import Dictionary, Puzzle
puzzle = Puzzle(7, 7, seed=1, name={NAME!r})
puzzle.import_dict(Dictionary(["lemon", "melon", "lime", "mango", "like", "line", "nut", "olive", "date"]))
puzzle.add([(1, 0, 0, "lemon"), (0, 0, 0, "lime"), (0, 0, 4, "nut")])
display(puzzle.explore(), puzzle.jump(1).explore())""",
    'print("edited:", sorted(puzzle.words), puzzle.pins, len(puzzle.givens)); puzzle.name = "Renamed"',
]


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on a free loopback port, with none of the user's settings, that serves `tmp_path`."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    home = tmp_path / ".home"
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        # Each of these would reach for the internet, or look for programs.
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",
    ]
    environment = os.environ | dict.fromkeys(folders, str(home)) | {"JUPYTER_TOKEN": secrets.token_hex(16)}
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=environment) as server:
        try:
            # The second file is written once the first is complete.
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            running = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield f"{running['url']}lab/tree/a.ipynb?token={running['token']}"
        finally:
            server.terminate()


def open_notebook(open_page, lab, folder, cells, **options):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)], metadata=kernel)
    nbformat.write(notebook, folder / "a.ipynb")
    page = open_page(lab, **options)
    page.set_default_timeout(120_000)
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")
    return page


def run_cell(page, index):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")


@pytest.mark.long
def test_the_widget_in_jupyterlab(open_page, lab, tmp_path):
    from playwright.sync_api import expect as expect_soon

    page = open_notebook(open_page, lab, tmp_path, CELLS, viewport={"width": 1300, "height": 1800})
    wait = {"timeout": 120_000}

    def shows(part, text):
        expect_soon(part).to_contain_text(text, **wait)

    def look_of_notebook():
        return page.evaluate("['body', 'button'].map((tag) => getComputedStyle(document.querySelector(tag)).font)")

    look = look_of_notebook()
    run_cell(page, 0)
    widget, other = page.locator(".pyzzle-explorer .card").nth(0), page.locator(".pyzzle-explorer .card").nth(1)
    facts = widget.locator(".facts")
    shows(widget.locator("h2"), NAME)
    shows(other, "1 word")
    assert look_of_notebook() == look

    # The sliders, by keyboard.
    widget.get_by_label("History").press("ArrowLeft")
    shows(facts, "2 words")
    expect_soon(widget.get_by_role("button", name="Continue from here")).to_be_visible()
    page.keyboard.press("End")
    shows(facts, "3 words · one solution")
    widget.get_by_label("Worked solution").press("Home")
    shows(widget, "the problem")
    assert not "".join(widget.locator(".cell").all_text_contents()).strip()
    page.keyboard.press("ArrowRight")
    shows(widget.locator(".reason"), "letter")
    page.keyboard.press("End")
    shows(widget, "the answer")

    # Edits. To the notebook, the keys "dd" would mean "delete this cell".
    widget.locator(".cell", has_text="I").click()
    widget.get_by_label("Your own word").press_sequentially("dd<i>\n")
    shows(widget.get_by_role("alert"), "Cannot replace")
    widget.get_by_role("button", name="line", exact=True).press("Enter")
    expect_soon(widget.get_by_label("Word", exact=True)).to_have_value("line", **wait)
    page.keyboard.type("dd")
    for name in ("Pin", "Starter word", "Drop"):
        widget.get_by_role("button", name=name).click()
    shows(widget.locator(".note"), "has lost the givens")
    widget.get_by_role("button", name="Undo").click()
    shows(facts, "3 words")
    run_cell(page, 1)
    shows(page.locator(".jp-OutputArea-output").last, "edited: ['lemon', 'line', 'nut'] ['line'] 4")
    shows(widget.locator("h2"), "Renamed")

    # A search, watched and stopped, whose log then leads back into the history.
    widget.get_by_label("seconds").fill("600")
    widget.get_by_role("button", name="Search").click()
    shows(widget, "best grid so far")
    shows(widget.locator(".plot"), "seconds")
    widget.get_by_role("button", name="Stop").click()
    shows(widget.locator(".plot"), "epoch")
    assert widget.get_by_label("Word", exact=True).locator("option").count() > 4
    widget.locator(".plot svg").first.click(position={"x": 0, "y": 10})
    expect_soon(widget.get_by_role("button", name="Continue from here")).to_be_visible(**wait)
    shows(other.locator(".facts"), "1 word")

    expect_soon(widget).to_have_css("background-color", "rgb(255, 255, 255)")
    page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect_soon(widget).to_have_css("background-color", "rgb(36, 40, 49)", **wait)
