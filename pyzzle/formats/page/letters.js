// From typed text to the letters that this puzzle's cells hold.

const SMALL_KANA = "ァィゥェォッャュョヮヵヶ";
const LARGE_KANA = "アイウエオツヤユヨワカケ";
const KANJI = /\p{sc=Han}/u;
const STROKED = { Ø: "O", Ł: "L", Đ: "D", Ħ: "H", Ŧ: "T" };
const NO_CELL = /[\p{P}\p{Z}\p{Cc}~\u200c\u02bc]|(?!\p{Emoji_Modifier})\p{Sk}/gu;
// Not the breve of й nor kana voicing marks: those make other letters.
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}Е])\p{Mn}+/gu;

const toKatakana = (text) => text.replace(/[ぁ-ゖゝゞ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
const toLargeKana = (text) => toKatakana(text).replace(/./gu, (kana) => LARGE_KANA[SMALL_KANA.indexOf(kana)] ?? kana);
const withoutAccents = (text) => STROKED[text] ?? text.normalize("NFD").replace(ACCENTS, "").normalize("NFC");

function graphemes(text) {
  if (!Intl.Segmenter) return text.match(/\P{M}\p{M}*/gu) ?? [];
  return Array.from(new Intl.Segmenter().segment(text), (piece) => piece.segment);
}

const replaced = (text, changes) => Object.entries(changes).reduce((done, [old, by]) => done.replaceAll(old, by), text);

/** Unicode lets some spacing marks, such as Burmese tones, stand alone. In a cell they stay with their letter. */
function withMarksJoined(clusters) {
  const cells = [];
  for (const cluster of clusters) {
    const joins = cells.length && (/^\p{M}/u.test(cluster) || /^\p{M}+$/u.test(cells.at(-1)));
    cells.push(joins ? cells.pop() + cluster : cluster);
  }
  return cells;
}

function withLongVowels(text, alphabet, dashes) {
  // Typing may begin in the very cell that holds the long vowel.
  const after = `(?<=[ぁ-ゖ\u3099-ゞァ-ヺー-ヾㇰ-ㇿｦ-ﾟ]${alphabet.includes("ー") ? "|^" : ""})`;
  return text.replace(new RegExp(`${after}[${dashes}－～]+`, "g"), (run) => "ー".repeat(run.length));
}

/** Capitals, with a space for whatever has no cell. It is kept until the digraphs are found, since it parts them. */
function capitalsOf(text, folding) {
  const narrow = text
    .replaceAll("゛", "\u3099")
    .replaceAll("゜", "\u309a")
    .replace(NO_CELL, " ")
    .replace(/[^\u0e33\u0eb3]+/g, (part) => part.normalize("NFKC")); // NFKC would split the Thai and Lao vowel AM.
  return replaced(narrow, folding.capitals).toUpperCase().normalize("NFC");
}

function cellsOf(text, folding) {
  const digraphs = Object.keys(folding.digraphs);
  const pieces = digraphs.length ? text.split(new RegExp(`(${digraphs.join("|")})`)) : [text];
  return pieces.flatMap((piece, n) => {
    if (n % 2) return [folding.digraphs[piece]];
    const clusters = graphemes(replaced(piece.replaceAll(" ", ""), folding.writtenOut).normalize("NFC"));
    return folding.scriptRules ? withMarksJoined(clusters) : clusters;
  });
}

function inScriptForm(cell, folding) {
  if (!folding.scriptRules) return cell;
  return /^\p{sc=Greek}/u.test(cell) ? withoutAccents(cell) : replaced(cell, folding.scriptForms);
}

/** The letters of `text`. One that is not in `alphabet` becomes its nearest form that is, if there is any. */
function lettersOf(text, alphabet, folding) {
  const listed = folding.scriptRules ? withLongVowels(text, alphabet, folding.dashes) : text;
  const letters = cellsOf(capitalsOf(listed, folding), folding).map((typed) => {
    const folded = inScriptForm(typed, folding);
    const bare = folding.ownLetters.includes(folded) ? folded : withoutAccents(folded);
    for (const form of [typed, folded, toKatakana(folded), toLargeKana(folded), bare]) {
      const known =
        alphabet.find((letter) => letter === form) ?? alphabet.find((letter) => toKatakana(letter) === form);
      if (known) return known;
    }
    return alphabet.some((letter) => /[ァ-ヶ]/.test(letter)) ? toKatakana(folded) : folded;
  });
  return letters.filter(Boolean);
}

/**
 * The `letters` that `typed` writes in a run of cells, where `givens` has a letter or "" for each, and how many of its
 * own are `used`. A typed letter that equals a given may be meant for it or for the next cell, as in a double letter.
 * The listed `words` settle which.
 */
function laidOver(typed, givens, words) {
  let readings = [{ letters: [], used: 0 }];
  for (const given of givens) {
    const longer = readings.flatMap(({ letters, used }) => {
      if (used === typed.length) return [{ letters, used }];
      const taken = { letters: [...letters, typed[used]], used: used + 1 };
      const passed = { letters: [...letters, given], used };
      return !given ? [taken] : given === typed[used] ? [taken, passed] : [passed];
    });
    readings = [...new Map(longer.map((reading) => [JSON.stringify(reading), reading])).values()];
  }
  const listed = readings.filter(
    ({ letters, used }) =>
      used === typed.length && words.some((word) => letters.every((letter, n) => letter === word[n])),
  );
  const whole = listed.find(({ letters }) => givens.slice(letters.length).every(Boolean));
  return whole ?? listed[0] ?? readings[0];
}

/** Remembers the kana that an input method turned into kanji, for puzzles whose cells hold the kana. */
class KanjiReadings {
  constructor(alphabet) {
    this.wanted = !alphabet.some((letter) => KANJI.test(letter));
    this.readings = new Map();
    this.kana = "";
  }

  /** Note the text that is being composed. */
  see(text) {
    // An input method completes a last "n" only as it converts.
    if (!KANJI.test(text)) this.kana = text.replace(/[nｎ]$/, "ん");
    else if (this.wanted && this.kana) this.readings.set(text, this.kana);
  }

  inKana(text) {
    return replaced(text, Object.fromEntries([...this.readings].sort(([a], [b]) => b.length - a.length)));
  }
}
