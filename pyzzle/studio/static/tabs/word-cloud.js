// A list of words, of which a long one shows its start until the rest is asked for.
import { el } from "../dom.js";
import { strings } from "../strings.js";
import { button } from "./controls.js";

const AT_FIRST = 100;

const t = strings({ en: { all: "Show all {count} words" }, ja: { all: "{count}語をすべて表示" } });

const item = (word) => el("li", {}, word);

export function wordCloud(words) {
  const list = el("ul", { class: "game-words", tabindex: -1 }, words.slice(0, AT_FIRST).map(item));
  const all = button(t("all", { count: words.length }), showAll, { class: "game-more" });

  function showAll() {
    for (const word of words.slice(AT_FIRST)) list.append(item(word));
    list.focus({ preventScroll: true });
    all.remove();
  }

  return [list, words.length > AT_FIRST && all];
}
