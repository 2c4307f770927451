"""Stock Firefox, driven through Mozilla's Marionette. Firefox itself makes every event, as it does for a user.

Playwright needs its own build of Firefox: for a stock one it has neither touch nor an input method.
"""

import io
import time
from pathlib import Path

from marionette_driver import By
from marionette_driver.errors import MarionetteException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image

# Marionette's own preferences turn off updates, remote settings, studies and most reporting.
_OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "toolkit.telemetry.server": "",
}
_LIGHT = {"browser.newtabpage.enabled": False, "dom.ipc.processPrelaunch.enabled": False, "fission.autostart": False}
_FINGER, _MOUSE = 1, 6  # Firefox's bits for a pointer: coarse is 1, fine is 2, and hovering is 4.

_COMPOSE = """
const [drafts, commit] = arguments;
window.inputMethod ??= Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
const method = window.inputMethod;
method.beginInputTransactionForTests(window);
const key = () => new KeyboardEvent("", { key: "Process", keyCode: 229 });
for (const draft of drafts) {
  method.setPendingCompositionString(draft);
  if (draft) method.appendClauseToPendingComposition(draft.length, method.ATTR_RAW_CLAUSE);
  method.setCaretInPendingComposition(draft.length);
  method.flushPendingComposition(key());
}
if (commit) method.commitComposition(new KeyboardEvent("", { key: "Process", code: "Enter", keyCode: 229 }));
"""
_COUNT_KEYS = """
if (window.inputMethodKeys === undefined) {
  addEventListener("keyup", (event) => (window.inputMethodKeys += event.key === "Process"), true);
}
window.inputMethodKeys = 0;
"""
_EMPTY_STORAGE = """
return new Promise((done) => Services.clearData.deleteData(Ci.nsIClearDataService.CLEAR_DOM_STORAGES, done));
"""
_FINISHED_DOWNLOADS = """
const { Downloads } = ChromeUtils.importESModule("resource://gre/modules/Downloads.sys.mjs");
return Downloads.getList(Downloads.ALL)
  .then((list) => list.getAll())
  .then((downloads) => downloads.filter((one) => one.succeeded).map((one) => one.target.path));
"""
_TAKE_ERRORS = """
const messages = Services.console.getMessageArray();
Services.console.reset();
return messages
  .filter((message) => message instanceof Ci.nsIScriptError && message.flags === message.errorFlag)
  .filter((message) => /^(file|http|blob):/.test(message.sourceName))
  .map((message) => message.message);
"""


class Firefox:
    """A headless Firefox with its profile in `folder`. Elements are named by a CSS selector and, if given, a text."""

    def __init__(self, program, folder):
        downloads = folder / "downloads"
        downloads.mkdir()
        downloading = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "pdfjs.disabled": True,
        }
        self.driver = Marionette(
            port=0,
            app="fxdesktop",
            bin=program,
            headless=True,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            prefs=_OFFLINE | _LIGHT | downloading,
        )
        self.driver.start_session({"unhandledPromptBehavior": "ignore"})
        self.driver.set_window_rect(width=1280, height=900)
        self._blank_tab = self.driver.current_window_handle

    def quit(self):
        self.driver.cleanup()
        del self.driver  # Its profile tidies up when it is freed, which fails while Python is shutting down.

    def _run_in_browser(self, script, *arguments):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, arguments)

    def open(self, address, language="en-US", phone=False):
        """Open an address in a new tab, and give the tab."""
        pointer = _FINGER if phone else _MOUSE
        self.driver.set_prefs(
            {
                "intl.accept_languages": language,
                "dom.w3c_touch_events.enabled": int(phone),
                "ui.primaryPointerCapabilities": pointer,
                "ui.allPointerCapabilities": pointer,
            }
        )
        tab = self.driver.open("tab", focus=True)["handle"]
        self.switch_to(tab)
        if phone:  # A window cannot be this narrow, but the page in it can.
            self._run_in_browser("gBrowser.selectedBrowser.style.maxWidth = '390px'")
        self.driver.navigate(address)
        self._run_in_browser("gBrowser.selectedBrowser.focus()")
        return tab

    def switch_to(self, tab):
        self.driver.switch_to_window(tab)

    def reload(self):
        self.driver.refresh()

    def forget(self):
        """Close the tabs and empty the storage. Fail if a page's script has raised an error."""
        self.driver.actions.release()
        for tab in set(self.driver.window_handles) - {self._blank_tab}:
            self.switch_to(tab)
            self.driver.close()
        self.switch_to(self._blank_tab)
        self._run_in_browser(_EMPTY_STORAGE)
        errors = self._run_in_browser(_TAKE_ERRORS)
        assert not errors, errors

    def wait_until(self, read, expected=None, seconds=15):
        """What `read` gives, once that is `expected`, or else once it is true."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                value = read()
                assert value if expected is None else value == expected, f"Got {value!r}, not {expected!r}"
                return value
            except (AssertionError, MarionetteException):  # An element may be replaced while it is being read.
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.05)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=None)

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map((one) => one.textContent)", selector)

    def text(self, selector):
        return "".join(self.texts(selector))

    def expect(self, selector, text):
        """Wait until the text of these elements, taken together, is `text`."""
        self.wait_until(lambda: self.text(selector), text)

    def find(self, selector, text="", seconds=15):
        """The first such element, once there is one."""

        def matches():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            found = [one for one in found if text in one.get_property("textContent")]
            assert found, f"There is no {selector} with the text {text!r}"
            return found[0]

        return self.wait_until(matches, seconds=seconds)

    def value(self, selector):
        return self.find(selector).get_property("value")

    def centre(self, selector, text=""):
        """The middle of an element, as a point in the viewport, after scrolling to it if need be."""
        element = self.find(selector, text)
        self.evaluate("arguments[0].scrollIntoView({block: 'nearest', behavior: 'instant'})", element)
        box = self.evaluate("arguments[0].getBoundingClientRect().toJSON()", element)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def picture(self, selector):
        return Image.open(io.BytesIO(self.driver.screenshot(self.find(selector), format="binary"))).convert("RGB")

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def drag(self, start, *points, pointer="mouse"):
        """Press at one (x, y), jump to each of the others, and let go."""
        moves = self.driver.actions.sequence("pointer", pointer, {"pointerType": pointer})
        moves.pointer_move(*start).pointer_down()
        for point in points:
            moves.pointer_move(*point)
        moves.pointer_up().perform()

    def swipe(self, start, *points):
        """Drag with a finger. The page gets the events, but Firefox does not scroll for them."""
        self.drag(start, *points, pointer="touch")

    def tap(self, selector, text=""):
        self.swipe(self.centre(selector, text))

    def type(self, text):
        """Press a key for each character."""
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def press(self, *names):
        """Press keys by their names in Marionette, such as "ENTER"."""
        self.type("".join(getattr(Keys, name) for name in names))

    def press_with_control(self, key):
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def paste(self, text):
        self._run_in_browser(
            "Cc['@mozilla.org/widget/clipboardhelper;1'].getService(Ci.nsIClipboardHelper).copyString(arguments[0])",
            text,
        )
        self.press_with_control("v")

    def compose(self, *drafts, commit=True):
        """Show each draft of an input method in the focused field, then commit the last."""
        self.driver.execute_script(_COUNT_KEYS, sandbox=None)
        self._run_in_browser(_COMPOSE, drafts, commit)
        # The events queue for the page's process, where the test's next step could overtake them. Each draft, and
        # the commit, ends with the release of a key.
        self.wait_until(lambda: self.evaluate("window.inputMethodKeys"), len(drafts) + commit)

    def choose_file(self, selector, path):
        self.find(selector).send_keys(str(path))

    def download(self, selector):
        """Click, and give the file that this saves."""
        # The folder cannot say when a download is whole: Firefox first writes it there under a random name.
        before = set(self._run_in_browser(_FINISHED_DOWNLOADS))
        self.click(selector)
        [saved] = self.wait_until(lambda: set(self._run_in_browser(_FINISHED_DOWNLOADS)) - before, seconds=60)
        return Path(saved)
