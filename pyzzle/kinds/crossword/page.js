// The crossword on the playable page: clues beside the grid, and only the setter's words as the solution.

/** @typedef {{across: boolean, cells: number[]}} Slot */
/** @typedef {{letters: string[], spelling: string}} Entry */
/** @typedef {{heading: string, ori: number, clues: [number, string][]}} ClueGroup */

class CrosswordGame extends Game {
  /**
   * Whatever fills a slot counts as its word, so that the page does not tell which entries are right.
   * @param {Slot} slot
   * @param {string[]} letters
   * @returns {Entry | undefined}
   */
  wordIn(slot, letters = this.letters) {
    const held = slot.cells.map((cell) => letters[cell]);
    return held.every(Boolean) ? (super.wordIn(slot, letters) ?? { letters: held, spelling: held.join("") }) : undefined;
  }

  isSolved() {
    return keyOf(this.letters) === keyOf(this.answer);
  }
}

class CrosswordView extends View {
  /**
   * @param {CrosswordGame} game
   * @param {object} wording
   * @param {{onCell: Function, onWord: Function, onSlot: (slot: Slot) => void}} actions
   */
  constructor(game, wording, actions) {
    super(game, wording, actions);
    /** @type {{slots: Slot[], cells: {number: number}[], clues: ClueGroup[], hints: boolean, labels: boolean}} */
    const { slots, cells, clues, hints, labels } = game.puzzle;
    const bank = this.groups[0]?.element ?? null;
    this.clues = clues.flatMap(({ heading, ori, clues }) => {
      const group = make("div", "group", make("h2", "", make("bdi", "", heading)));
      byId("list")?.insertBefore(group, bank);
      const numbered = new Map(clues);
      return slots.filter((slot) => slot.across === Boolean(ori)).map((slot) => {
        const { number } = cells[slot.cells[0]];
        const button = Object.assign(append(group, "button", "clue"), { onclick: () => actions.onSlot(slot) });
        button.append(make("b", "", number), " ", make("bdi", "", numbered.get(number)));
        return { slot, button, shown: [make("b", "", `${number} ${heading}`), " ", make("bdi", "", numbered.get(number))] };
      });
    });
    // On a narrow screen the clues are below the grid, so the chosen one is repeated within sight.
    this.current = Object.assign(make("p", ""), { id: "clue", lang: byId("list")?.lang, ariaLive: "polite" });
    byId("footer")?.prepend(this.current);
    byId("entry")?.setAttribute("aria-describedby", "clue place");
    byId("hint")?.toggleAttribute("hidden", !hints);
    // The numbers of rows and columns would be taken for those of clues.
    if (!labels) for (const ruler of document.querySelectorAll(".ruler")) ruler.remove();
  }

  /** @param {Set<Entry>} used */
  drawWords(used) {
    if (this.groups.length) super.drawWords(used);
    for (const { slot, button, shown } of this.clues) {
      const isChosen = slot === this.game.slot;
      button.classList.toggle("used", Boolean(this.game.wordIn(slot)));
      button.ariaCurrent = String(isChosen);
      button.tabIndex = isChosen ? 0 : -1;
      if (!isChosen || this.current.firstChild === shown[0]) continue;
      this.current.replaceChildren(...shown);
      this.scrollListTo(button);
    }
  }

  /** @param {Entry} word */
  revealChoice(word) {
    if (this.groups.length) super.revealChoice(word);
  }
}

Object.assign(kind, {
  Game: CrosswordGame,
  View: CrosswordView,
  /**
   * The answer to the chosen clue, or else to the next one that lacks it.
   * @param {CrosswordGame} game
   */
  hintFor(game) {
    if (game.wordIn(game.slot)) game.nextSlot(1);
    const { slot } = game;
    const word = game.wordIn(slot, game.answer);
    return { slot, word, parts: [{ lines: [{ rule: "one solution", slot, word }], pencilled: [] }] };
  },
});
