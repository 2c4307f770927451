// A grid that is being reasoned about, and the rules that a person applies to it. It does not know the answer.
//
// A fact has a `rule`, a `slot` and a `word`, and `needs` the facts that it rests on. The rules are named as in the
// library's worked solution, whose wording they share.

const DEAD_ENDS = ["slot left empty", "word left over"];
const isDeadEnd = ({ rule }) => DEAD_ENDS.includes(rule);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const least = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));

class WorkingGrid {
  /** Start from `letters`. `effort.left` counts the words that may still be looked at, here and in every branch. */
  constructor(game, letters, effort) {
    Object.assign(this, { game, effort, unused: new Set(game.words.values()), losses: new Map() });
    this.placed = new Map();
    for (const slot of game.puzzle.slots) {
      const word = game.wordIn(slot, letters);
      if (this.unused.delete(word)) this.placed.set(slot, word);
    }
    const fits = (word, slot) => slot.cells.every((cell, n) => !letters[cell] || letters[cell] === word.letters[n]);
    const fitting = (slot) => game.wordsFor(slot).filter((word) => this.unused.has(word) && fits(word, slot));
    const open = game.puzzle.slots.filter((slot) => !this.placed.has(slot));
    this.candidates = new Map(open.map((slot) => [slot, fitting(slot)]));
    this.spend();
  }

  /** A copy to try a case on. The lists inside are replaced and never changed, so they can be shared. */
  branch() {
    const copies = { unused: new Set(this.unused) };
    for (const name of ["placed", "candidates", "losses"]) copies[name] = new Map(this[name]);
    return Object.assign(Object.create(WorkingGrid.prototype), this, copies);
  }

  spend() {
    this.effort.left -= sum([...this.candidates.values()].map((words) => words.length + 1));
  }

  /** Effort only falls, so what is left of it also dates a fact. `cost` is a rough length of the argument. */
  fact(claim, grounds = []) {
    const needs = [...new Set(grounds)];
    return { ...claim, needs, cost: 1 + sum(needs.map((need) => need.cost)), date: -(--this.effort.left) };
  }

  /** The facts that ruled the words that pass `test` out of a slot. */
  causes(slot, test = () => true) {
    return (this.losses.get(slot) ?? []).filter((loss) => test(loss.word)).map((loss) => loss.cause);
  }

  /** What `finds` noticed, as a fact. */
  proven(find) {
    if (find.rule === "only word" || find.rule === "slot left empty") return this.fact(find, this.causes(find.slot));
    return this.fact(
      find,
      [...this.losses.keys()].flatMap((slot) => this.causes(slot, (word) => word === find.word)),
    );
  }

  /** The dead ends, or else the moves that are forced. */
  finds() {
    this.spend();
    const finds = [];
    const homes = new Map([...this.unused].map((word) => [word, []]));
    for (const [slot, words] of this.candidates) {
      if (words.length < 2) finds.push({ rule: words.length ? "only word" : "slot left empty", slot, word: words[0] });
      for (const word of words) homes.get(word).push(slot);
    }
    for (const [word, slots] of homes) {
      if (slots.length > 1 || this.game.mayBeLeftOver(word)) continue;
      finds.push({ rule: slots.length ? "only slot" : "word left over", slot: slots[0], word });
    }
    return finds.some(isDeadEnd) ? finds.filter(isDeadEnd) : finds;
  }

  /** Rule the words that pass `test` out of a slot. A word that is out already keeps the shorter of its reasons. */
  strike(slot, test, cause) {
    const words = this.candidates.get(slot);
    if (!words) return;
    const shorter = (loss) => (cause.cost <= loss.cause.cost && test(loss.word) ? { ...loss, cause } : loss);
    const lost = words.filter(test).map((word) => ({ word, cause }));
    this.losses.set(slot, [...(this.losses.get(slot) ?? []).map(shorter), ...lost]);
    this.candidates.set(
      slot,
      words.filter((word) => !test(word)),
    );
    this.effort.left -= words.length;
  }

  place(move) {
    const { slot, word } = move;
    this.strike(slot, (listed) => listed !== word, move);
    this.candidates.delete(slot);
    this.placed.set(slot, word);
    this.unused.delete(word);
    for (const rival of this.candidates.keys()) {
      if (rival.cells.length === slot.cells.length) this.strike(rival, (listed) => listed === word, move);
    }
    for (const { other, at, otherAt } of this.game.crossingsOf(slot)) {
      this.strike(other, (theirs) => theirs.letters[otherAt] !== word.letters[at], move);
    }
  }

  /** Rule out each word that has a letter which no crossing word has. Whether there was any. */
  eliminate() {
    const round = this.effort.left;
    // All are found before any is struck, so that the shortest arguments come first.
    const facts = [...this.candidates].flatMap(([slot, words]) => {
      const open = this.game.crossingsOf(slot).filter(({ other }) => this.candidates.has(other));
      const offered = open.map(
        ({ other, otherAt }) => new Set(this.candidates.get(other).map((word) => word.letters[otherAt])),
      );
      this.effort.left -= 2 * open.length * words.length;
      return words.flatMap((word) => {
        const reasons = open
          .filter(({ at }, n) => !offered[n].has(word.letters[at]))
          .map(({ other, at, otherAt }) => {
            const grounds = this.causes(other, (theirs) => theirs.letters[otherAt] === word.letters[at]);
            return this.fact({ rule: "crossing", slot, word, other, at, round }, grounds);
          });
        return reasons.length ? [least(reasons, (fact) => fact.cost)] : [];
      });
    });
    for (const fact of facts) this.strike(fact.slot, (word) => word === fact.word, fact);
    return facts.length > 0;
  }

  /** Make every forced move. Returns the dead end that this leads to, if any. */
  advance() {
    while (this.effort.left > 0) {
      const finds = this.finds();
      if (finds.some(isDeadEnd))
        return least(
          finds.map((find) => this.proven(find)),
          (fact) => fact.cost,
        );
      if (!finds.length && !this.eliminate()) break;
      // In a false case, one forced move may undo another. The next look then finds the dead end.
      for (const find of finds) if (this.candidates.get(find.slot)?.includes(find.word)) this.place(this.proven(find));
    }
    return null;
  }

  /** The open slots, those with the fewest candidates first. */
  tightestFirst() {
    return [...this.candidates.keys()].sort((a, b) => this.candidates.get(a).length - this.candidates.get(b).length);
  }
}
