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

function normalized(text) {
  return text
    .replaceAll("゛", "\u3099")
    .replaceAll("゜", "\u309a")
    .replace(NO_CELL, "")
    .replace(/[^\u0e33\u0eb3]+/g, (part) => part.normalize("NFKC")) // NFKC would split the Thai and Lao vowel AM.
    .toUpperCase()
    .normalize("NFC");
}

/** The letters of `text`. One that is not in `alphabet` becomes its nearest form that is, if there is any. */
function lettersOf(text, alphabet) {
  return graphemes(normalized(text)).map((typed) => {
    for (const form of [typed, toKatakana(typed), toLargeKana(typed), withoutAccents(typed)]) {
      const known = alphabet.find((letter) => letter === form) ?? alphabet.find((letter) => toKatakana(letter) === form);
      if (known) return known;
    }
    return typed;
  });
}
