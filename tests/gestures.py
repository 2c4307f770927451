"""Input methods and fingers for a Playwright page. Chromium itself makes the events, as it does for a user."""

from contextlib import contextmanager

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@contextmanager
def _devtools(page):
    session = page.context.new_cdp_session(page)
    yield session
    session.detach()


def compose(page, *drafts, commit=True):
    """Show each draft of an input method in the focused field, then commit the last: `compose(page, "n", "ね")`."""
    with _devtools(page) as session:
        for text in drafts:
            # An input method takes the key, and the page is told only that one was pressed.
            session.send(
                "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Process", "windowsVirtualKeyCode": 229}
            )
            session.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            )
        if commit:
            session.send("Input.insertText", {"text": drafts[-1]})


def centre(locator):
    """The middle of an element, as a point in the viewport."""
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, *points, steps=1):
    """Put a finger down, move it to each (x, y) in `steps` moves, and lift it. It scrolls where the page allows."""
    with _devtools(page) as session:

        def touch(kind, *fingers):
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in fingers]}
            )

        touch("touchStart", start)
        for (x0, y0), (x1, y1) in zip((start, *points), points, strict=False):
            for step in range(1, steps + 1):
                touch("touchMove", (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps))
        touch("touchEnd")


def touch(page, target):
    """Tap with a finger, and wait for the click. Unlike Playwright's tap, it scrolls nothing into view."""
    page.evaluate("window.clicked = false; addEventListener('click', () => (clicked = true), {once: true})")
    swipe(page, centre(page.locator(target) if isinstance(target, str) else target))
    page.wait_for_function("clicked")
