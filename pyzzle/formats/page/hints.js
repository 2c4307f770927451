// The next word and the argument for it, from the letters that are in the grid.

const HINT_EFFORT = 3_000_000;
const CASES_COMPARED = 60;
const MOVES_COMPARED = 12;
const LONGEST_ARGUMENT = 18;
const WORDS_IN_A_LINE = 6;
const LINES_IN_A_PART = 3;
const WORDS_IN_A_PART = 8;
const PLACING = ["supposed", "only word", "only slot"];

/** The lines that lead to a move, the move last. A line is a fact with all the `words` that it is said of. */
function argumentFor(move) {
  const facts = new Set([move]);
  for (const fact of facts) for (const need of fact.needs) facts.add(need);
  const lines = [];
  for (const fact of [...facts].sort((a, b) => a.date - b.date)) {
    const alike = (line) => line.round === fact.round && line.slot === fact.slot && line.at === fact.at;
    const shared = fact.rule === "crossing" && lines.find((line) => alike(line) && line.words.length < WORDS_IN_A_LINE);
    if (shared) shared.words.push(fact.word);
    else lines.push({ ...fact, words: [fact.word] });
  }
  return lines;
}

/** Rule out the words that lead to a dead end. Whether there was any. */
function ruleOutCases(grid, solution) {
  // The solution only spares us the cases that cannot fail. No conclusion rests on it.
  const wrongIn = (slot) => grid.candidates.get(slot).filter((word) => word !== grid.game.wordIn(slot, solution));
  const cases = grid.tightestFirst().flatMap((slot) => wrongIn(slot).map((word) => ({ slot, word })));
  const refuted = [];
  for (const { slot, word } of cases) {
    if (grid.effort.left <= 0 || refuted.length === CASES_COMPARED) break;
    const trial = grid.branch();
    const supposed = trial.fact({ rule: "supposed", slot, word });
    trial.place(supposed);
    const stuck = trial.advance();
    if (stuck) refuted.push(trial.fact({ rule: stuck.rule, slot, word, stuck }, [supposed, ...stuck.needs]));
  }
  for (const fact of refuted) grid.strike(fact.slot, (word) => word === fact.word, fact);
  return refuted.length > 0;
}

/** Of the moves that need no argument, the one that is plainest to see from where the player is. */
function plainest(game, finds) {
  const { cells } = game.puzzle;
  const away = (cell) =>
    Math.abs(cells[cell].i - cells[game.cursor].i) + Math.abs(cells[cell].j - cells[game.cursor].j);
  const here = finds.filter((find) => find.slot === game.slot);
  const onlyWords = finds.filter((find) => find.rule === "only word");
  const choice = [here, onlyWords, finds].find((some) => some.length);
  const move = least(choice, (find) => Math.min(...find.slot.cells.map(away)));
  const hasLetters = move.slot.cells.some((cell) => game.letters[cell]);
  const rule = move.rule === "only slot" ? "only matching slot" : hasLetters ? "only match" : "only of its length";
  return { ...move, rule, words: [move.word] };
}

/** The shortest argument found by the weakest reasoning that places a word, or null if all are too long. */
function shortestArgument(grid, solution) {
  let finds = grid.finds();
  if (finds.length) return [plainest(grid.game, finds)];
  while (!finds.length) {
    if (grid.effort.left <= 0 || !(grid.eliminate() || ruleOutCases(grid, solution))) return null;
    finds = grid.finds();
  }
  const moves = finds.map((find) => grid.proven(find)).sort((a, b) => a.cost - b.cost);
  const lines = least(moves.slice(0, MOVES_COMPARED).map(argumentFor), (argument) => argument.length);
  return lines.length <= LONGEST_ARGUMENT ? lines : null;
}

/** Parts that fit a phone. A case starts and ends a part. Its words so far are `pencilled` in, and last the conclusion. */
function partsOf(lines) {
  const parts = [];
  let supposed = [];
  lines.forEach((line, n) => {
    const concludes = n === lines.length - 1;
    const together = [...(parts.at(-1)?.lines ?? []), line];
    const tooLong =
      together.length > LINES_IN_A_PART || sum(together.map(({ words }) => words.length)) > WORDS_IN_A_PART;
    const afterCase = n > 0 && isDeadEnd(lines[n - 1]);
    if (!n || tooLong || afterCase || line.rule === "supposed") parts.push({ lines: [], pencilled: supposed });
    const part = parts.at(-1);
    part.lines.push({ ...line, concludes });
    if (concludes) part.pencilled = n ? [line] : [];
    else if (PLACING.includes(line.rule)) part.pencilled = supposed = [...supposed, line];
    if (isDeadEnd(line)) supposed = [];
  });
  return parts;
}

/** A `word`, its `slot`, and the `parts` of the argument. `solution` keeps the player's letters, or is null. */
function hintFor(game, solution) {
  const grid = new WorkingGrid(game, game.letters, { left: HINT_EFFORT });
  let lines = solution && shortestArgument(grid, solution);
  if (!lines) {
    const target = solution ?? game.answer;
    const differs = (slot) => game.wordIn(slot) !== game.wordIn(slot, target);
    const slot = grid.tightestFirst().find(differs) ?? game.puzzle.slots.find(differs);
    const word = game.wordIn(slot, target);
    lines = [{ rule: game.puzzle.unique ? "searched" : "one solution", slot, word, words: [word] }];
  }
  const { slot, word } = lines.at(-1);
  return { slot, word, parts: partsOf(lines) };
}

kind.hintFor = hintFor;
