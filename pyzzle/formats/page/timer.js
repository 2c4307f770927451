// The time spent on the puzzle. It runs while the page has the focus, so a second tab adds nothing.

const HIDES_TIMER = "pyzzle:hides-timer"; // One choice for all puzzles.

/** @param {number} seconds */
function asClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

class Timer {
  /** @param {Game} game @param {HTMLElement} display @param {HTMLElement} toggle */
  constructor(game, display, toggle) {
    this.game = game;
    this.display = display;
    this.toggle = toggle;
    this.key = `pyzzle:${game.puzzle.id}:seconds`;
    this.known = 0; // The seconds when this tab last agreed with the storage.
    this.setHidden(Boolean(stored(HIDES_TIMER)));
    toggle.addEventListener("click", () => {
      this.setHidden(!display.hidden);
      store(HIDES_TIMER, display.hidden);
    });
    setInterval(() => document.hasFocus() && !document.hidden && !game.isSolved() && this.sync(1), 1000);
  }

  /** @param {boolean} isHidden */
  setHidden(isHidden) {
    this.display.hidden = isHidden;
    this.toggle.setAttribute("aria-pressed", String(!isHidden));
  }

  /** Take in what another tab has counted, add the seconds that have `passed` here, and store and show the sum. */
  sync(passed = 0) {
    const { game } = this;
    const theirs = Number(stored(this.key)) || 0;
    if (theirs !== this.known) game.seconds = this.known = theirs;
    game.seconds += passed;
    if (game.seconds !== this.known && store(this.key, game.seconds)) this.known = game.seconds;
    this.display.textContent = asClock(game.seconds);
  }
}
