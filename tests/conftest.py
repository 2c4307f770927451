import gc
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import settings

from pyzzle import Dictionary, Puzzle, generate

# Compiling and solving make millions of small objects, and by default the collector would scan them over and over.
gc.set_threshold(100_000)
# A shell starts a background job with Ctrl-C ignored, and the tests that press it would then search for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("pyzzle", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("pyzzle")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compile the kernels before the workers start, or each of them would."""
    for symmetry in (None, "half-turn"):
        generate("countries", 9, seed=1, epoch=1, level=2, symmetry=symmetry)
    generate("numbers", 5, seed=1, epoch=1, fill_in=True)
    generate("numbers", 9, seed=1, epoch=1, lattice=True)


def pytest_collection_modifyitems(items):
    """Start the longest tests first, or one worker would still be in them when the others have finished."""
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


@pytest.fixture
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder of outside data is absent")
    return folder


@pytest.fixture
def puzzle():
    puzzle = Puzzle(11, 9, seed=1)
    puzzle.import_dict(Dictionary.dataset.pokemon)
    return puzzle


@pytest.fixture
def python(tmp_path):
    """Run Python in another process, in an empty folder."""

    def run(*arguments, stdin=None, **environment):
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.fixture
def command(python):
    return lambda *arguments, **options: python("-m", "pyzzle", *arguments, **options)


def _without_browser(reason):
    if os.environ.get("CI") == "true" or os.environ.get("PYZZLE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"Browser tests are required here, but {reason}", pytrace=False)
    pytest.skip(reason)


def _find_browser(name, variable, programs):
    chosen = os.environ.get(variable)
    program = next(filter(None, map(shutil.which, [chosen] if chosen else programs)), None)
    return program or _without_browser(f"{name} was not found: install it, or set {variable} to its path")


# Not for the whole session: Playwright keeps an event loop running, in which other tests could not start theirs.
@pytest.fixture(scope="module")
def browser():
    """Headless Chromium: the program that PYZZLE_BROWSER names, or one on the PATH."""
    # The shell comes first: it draws no window around each page, which halves the cost of a test.
    programs = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    program = _find_browser("Chromium", "PYZZLE_BROWSER", programs)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _without_browser("Playwright is not installed: install the `test` extra")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Open an address in a fresh profile, with Playwright's context options. A script error fails the test."""
    contexts, errors = [], []

    def open_address(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield open_address
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="session")
def axe():
    """A function that gives what axe-core finds wrong with a page as it is now: each rule, with the elements."""
    script = Path(__file__).parents[1] / ".ci/javascript/node_modules/axe-core/axe.min.js"
    if not script.exists():
        _without_browser("axe-core is not installed: run `npm install --prefix .ci/javascript --no-package-lock`")

    def violations(page):
        page.evaluate(script.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        return {rule["id"]: [(node["target"], node["failureSummary"]) for node in rule["nodes"]] for rule in found}

    return violations


@pytest.fixture(scope="module")
def _running_firefox(tmp_path_factory):
    program = _find_browser("Firefox", "PYZZLE_FIREFOX", ["firefox-esr", "firefox"])
    try:
        from firefox import Firefox
    except ImportError:
        _without_browser("Marionette is not installed: install the `test` extra")
    running = Firefox(program, tmp_path_factory.mktemp("firefox"))
    yield running
    running.quit()


@pytest.fixture
def firefox(_running_firefox):
    """Headless Firefox with empty storage: the program that PYZZLE_FIREFOX names, or one on the PATH.

    A script error fails the test.
    """
    yield _running_firefox
    _running_firefox.forget()


@pytest.fixture(scope="module")
def start_studio():
    """Start a real studio on a free loopback port, with the arguments of `create_app`, and give its address."""
    from pyzzle.studio.app import address_of, create_app, listen, server_for

    running = []

    def start(**arguments):
        listener, server = listen(0), server_for(create_app(**arguments))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        running.append((server, thread))
        thread.start()
        return address_of(listener)

    yield start
    for server, _ in running:
        server.should_exit = True
    for _, thread in running:
        thread.join()


@pytest.fixture(scope="module")
def studio_url(start_studio):
    """The address of a running studio, ending in a slash: `open_page(studio_url + "#rack")`."""
    return start_studio()
