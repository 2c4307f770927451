// From typed text to the letters that this puzzle's cells hold.

const SMALL_KANA = "ァィゥェォッャュョヮヵヶ";
const LARGE_KANA = "アイウエオツヤユヨワカケ";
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
      const known = alphabet.find((letter) => letter === form) ?? alphabet.find((letter) => toKatakana(letter) === form);
      if (known) return known;
    }
    return folded;
  });
  return letters.filter(Boolean);
}
