// The finished puzzle's title, and the ways to change it. The title in the form is that of the next puzzle.
import { el, fill } from "../dom.js";
import { renameInBook } from "./book.js";
import { defaultTitle, nameFor, ownTitle, titleOf } from "./facts.js";
import { endRun, remember } from "./history.js";
import { t } from "./phrases.js";
import { form, result } from "./state.js";

const offer = el("button", { id: "take-title", class: "quiet" });
const typedTitle = () => ownTitle(form).trim();

// A title that is typed in the form after the search may well be meant for this puzzle.
export function offerTitle() {
  offer.hidden = !result.puzzle || !typedTitle() || typedTitle() === ownTitle(result.puzzle).trim();
  fill(offer, t("takeTitle", { title: typedTitle() }));
}

// `renamed` is called after each change. `show` draws the title again.
export function heading(renamed) {
  const node = el("div", { class: "row heading" });
  const opener = el("button", { id: "rename", class: "quiet", onclick: edit }, t("rename"));

  function show() {
    offerTitle();
    return fill(node, el("h2", { dir: "auto" }, titleOf(result.puzzle)), opener, offer);
  }

  function close() {
    endRun();
    show();
    opener.focus();
  }

  // The next puzzle takes the title too, unless another has been typed for it.
  function rename(title) {
    if (typedTitle() === ownTitle(result.puzzle).trim()) form.name = document.querySelector("#name").value = title;
    result.puzzle = { ...result.puzzle, name: nameFor(title) };
    renameInBook(result.puzzle);
    remember("renamed", "rename");
    renamed();
  }

  // Each key counts, so that a download has the title that is in the box.
  function edit() {
    const before = ownTitle(result.puzzle);
    const box = el("input", {
      id: "new-title", value: before, dir: "auto", maxlength: 200, "aria-label": t("name"), placeholder: defaultTitle(result.puzzle),
      oninput: () => rename(box.value),
      onkeydown: ({ key, isComposing }) => {
        if (key !== "Escape" || isComposing) return;
        rename(before);
        close();
      },
    });
    const onsubmit = (event) => {
      event.preventDefault();
      close();
    };
    fill(node, el("form", { class: "row entry", onsubmit }, box, el("button", {}, t("done"))));
    box.select();
    box.focus();
  }

  offer.onclick = () => {
    rename(typedTitle());
    close();
  };
  return { node: show(), show };
}
