// A codeword's hints: the next step of solving.py, from the player's letters, in the sentences of telling.py.

/** @typedef {{first: number, letters: string[], familiar: string, obscure: string, unfit: string}} PackedWords */
/** @typedef {{letters: string[], isFamiliar: boolean, isUnfit: boolean}} KnownWord */
/** @typedef {Map<number, string>} CodeKey The letter of each number that is known. */
/** @typedef {{slot: Slot, codes: number[], words: KnownWord[]}} CodedSlot */
/** @typedef {{say: string, slot: Slot, key?: CodeKey, word?: string[], words?: string[][], count?: number, codes?: CodeKey}} Sentence */

const MOST_WORDS_NAMED = 4;

/** @param {PackedWords} packed @returns {KnownWord[]} */
function unpacked({ first, letters, familiar, obscure, unfit }) {
  const [familiarWords, unfitWords] = [familiar, unfit].map((words) => new Set(words.split(" ")));
  return `${familiar} ${obscure}`.split(" ").sort().map((signs) => ({
    letters: signs.split("").map((sign) => letters[sign.charCodeAt(0) - first]),
    isFamiliar: familiarWords.has(signs),
    isUnfit: unfitWords.has(signs),
  }));
}

/**
 * Those of a slot's words that repeat as its numbers do, and have each letter of `key` where its number is and nowhere else.
 * @param {CodedSlot} coded
 * @param {CodeKey} key
 * @returns {CodedSlot}
 */
function narrowed({ slot, codes, words }, key) {
  const taken = new Set(key.values());
  /** @param {string} letter @param {number} n @param {string[]} letters */
  const agrees = (letter, n, letters) =>
    key.has(codes[n]) ? key.get(codes[n]) === letter : !taken.has(letter) && letters.indexOf(letter) === codes.indexOf(codes[n]);
  return { slot, codes, words: words.filter(({ letters }) => letters.length === codes.length && letters.every(agrees)) };
}

/** @param {number[]} codes @param {string[]} letters @returns {CodeKey} */
const keyFrom = (codes, letters) => new Map(codes.flatMap((code, n) => (letters[n] ? [[code, letters[n]]] : [])));
/** @param {CodedSlot} coded @param {CodeKey} key */
const blanksIn = ({ codes }, key) => codes.filter((code) => !key.has(code)).length;

/**
 * The slot that the fewest familiar words fit, and why its word is the one. A slot whose word is obscure counts all words.
 * @param {CodewordGame} game
 * @param {KnownWord[]} words
 */
function nextDiscovery(game, words) {
  const key = keyFrom(game.codes, game.letters);
  /** @type {Slot[]} */
  const inReadingOrder = game.puzzle.slots.toSorted(
    (/** @type {Slot} */ a, /** @type {Slot} */ b) => a.cells[0] - b.cells[0] || Number(a.across) - Number(b.across));
  const open = inReadingOrder
    .map((slot) => ({ slot, codes: slot.cells.map((cell) => game.codes[cell]), words }))
    .filter((coded) => blanksIn(coded, key))
    .map((coded) => narrowed(coded, key));
  const [step] = open.map((coded) => {
    const own = coded.slot.cells.map((cell) => game.answer[cell]);
    const isFamiliar = coded.words.some((word) => word.isFamiliar && keyOf(word.letters) === keyOf(own));
    const candidates = coded.words.filter((word) => word.isFamiliar || !isFamiliar);
    return { ...coded, own, candidates, blank: blanksIn(coded, key) / own.length };
  }).sort((a, b) => a.candidates.length - b.candidates.length || a.blank - b.blank);
  return { ...step, key, open };
}

/**
 * A first part that says where to look and gives no letter away, and a second with the whole step.
 * @param {ReturnType<typeof nextDiscovery>} step
 * @returns {Sentence[][][]} The sentences of each line of each part.
 */
function sentencesOf({ slot, codes, words, own, candidates, key, open }) {
  const familiar = candidates.length < words.length ? " familiar" : "";
  const heading = { say: "code slot", slot, key };
  const nudge = [heading, { say: `code count${familiar}`, slot, count: candidates.length }];
  const gives = { say: "code gives", slot, codes: new Map([...keyFrom(codes, own)].filter(([code]) => !key.has(code))) };
  /** @param {string} say */
  const verdict = (say) => [{ say, slot, word: own }, gives];
  if (candidates.length === 1) return [[nudge], [[heading, ...verdict(`code only${familiar}`)]]];
  if (candidates.length > MOST_WORDS_NAMED || candidates.some((word) => word.isUnfit)) {
    return [[nudge], [nudge, verdict("code others fail")]];
  }
  const named = candidates.map((word) => word.letters);
  const failures = named.filter((word) => keyOf(word) !== keyOf(own)).flatMap((word) => {
    const supposed = new Map([...key, ...keyFrom(codes, word)]);
    const stuck = open.filter((coded) => !narrowed(coded, supposed).words.length);
    const [plainest] = stuck.sort((a, b) => blanksIn(a, supposed) - blanksIn(b, supposed));
    return plainest ? [[{ say: "code fails", slot: plainest.slot, word, key: supposed }]] : [];
  });
  const ending = failures.length === named.length - 1 ? [...failures, verdict("code so")] : [verdict("code others fail")];
  return [[nudge], [[heading, { say: `code fitting${familiar}`, slot, words: named }], ...ending]];
}

Object.assign(kind, {
  /**
   * Without one solution to reason towards, a hint is the setter's word for the chosen slot, or for the next open one.
   * @param {CodewordGame} game
   */
  hintFor(game) {
    const step = game.puzzle.known && nextDiscovery(game, unpacked(game.puzzle.known));
    if (!step && game.wordIn(game.slot)) game.nextSlot(1);
    const { slot } = step ?? game;
    const word = game.wordIn(slot, game.answer);
    const parts = step
      ? sentencesOf(step).map((lines) => lines.map((sentences) => ({ slot: sentences[0].slot, sentences })))
      : [[{ rule: "one solution", slot, word }]];
    return { slot, word, parts: parts.map((lines) => ({ lines, pencilled: [] })) };
  },
});
