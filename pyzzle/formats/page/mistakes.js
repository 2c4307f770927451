// Which letters are wrong. Where a puzzle may have several solutions, any of them counts.

const SEARCH_EFFORT = 3_000_000;

/** A solved branch of `grid`, or null if there is none or the effort runs out. */
function solvedBranch(grid) {
  if (grid.advance() || grid.effort.left <= 0) return null;
  const [slot] = grid.tightestFirst();
  if (!slot) return grid;
  const setters = grid.game.wordIn(slot, grid.game.answer);
  for (const word of new Set([setters, ...grid.candidates.get(slot)])) {
    if (!grid.candidates.get(slot).includes(word) || grid.effort.left <= 0) continue;
    const trial = grid.branch();
    trial.place(trial.fact({ rule: "supposed", slot, word }));
    const solved = solvedBranch(trial);
    if (solved) return solved;
  }
  return null;
}

const agrees = (letters, solution) => letters.every((letter, cell) => !letter || letter === solution[cell]);

/** The letters of a solution that keeps `letters`, if one is found. */
function solutionKeeping(game, letters, effort) {
  const solved = effort.left > 0 && solvedBranch(new WorkingGrid(game, letters, effort));
  if (!solved) return null;
  const solution = [...letters];
  for (const [slot, word] of solved.placed) slot.cells.forEach((cell, n) => (solution[cell] = word.letters[n]));
  return solution;
}

/** A solution that keeps the player's letters, or else keeps what it can of them. Null if the search cannot tell. */
function nearestSolution(game) {
  if (game.puzzle.unique || agrees(game.letters, game.answer)) return game.answer;
  const effort = { left: SEARCH_EFFORT };
  const whole = solutionKeeping(game, game.letters, effort);
  if (whole || effort.left <= 0) return whole;
  let [kept, nearest] = [game.blank(), game.answer];
  const wordsFirst = [...game.puzzle.slots].sort((a, b) => !game.wordIn(a) - !game.wordIn(b));
  for (const slot of wordsFirst) {
    const more = [...kept];
    for (const cell of slot.cells) more[cell] = game.letters[cell];
    const solution = agrees(more, nearest) ? nearest : solutionKeeping(game, more, effort);
    if (solution) [kept, nearest] = [more, solution];
  }
  return nearest;
}

/** The cells that differ from `solution`. Without one, those of full slots with an unlisted or repeated word. */
function mistakesOf(game, solution) {
  const { letters, puzzle } = game;
  if (solution) return [...letters.keys()].filter((cell) => letters[cell] && letters[cell] !== solution[cell]);
  const full = puzzle.slots.filter((slot) => slot.cells.every((cell) => letters[cell]));
  const words = full.map((slot) => game.wordIn(slot));
  const strays = full.filter((_, n) => !words[n] || words.indexOf(words[n]) !== words.lastIndexOf(words[n]));
  return [...new Set(strays.flatMap((slot) => slot.cells))].filter((cell) => !puzzle.cells[cell].given);
}
