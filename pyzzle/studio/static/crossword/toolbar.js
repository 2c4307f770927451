// Undo and Redo, with their keys, and the note that the browser is short of room.
import { el, fill } from "../dom.js";
import { nextSteps, redo, undo, watchers } from "./history.js";
import { t } from "./phrases.js";
import { running } from "./state.js";

const ACTIONS = { undo, redo };
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=color])";

const said = el("p", { id: "travelled", class: "unseen", role: "status" });
const unkept = el("p", { id: "unkept", class: "note", role: "alert" });
const buttons = /** @type {const} */ (["undo", "redo"]).map((id) => ({
  id, node: el("button", { id, type: "button", onclick: () => go(id) }, t(id)),
}));

/** @param {"undo" | "redo"} way */
function go(way) {
  const label = nextSteps()[way];
  if (label === null || running()) return;
  ACTIONS[way]();
  fill(said, t(`${way}ne`, { step: t(`step_${label}`) }));
}

/** Unlike `disabled`, `aria-disabled` keeps the keyboard's focus on a button whose last step has been taken. */
export function showSteps() {
  for (const { id, node } of buttons) {
    const label = running() ? null : nextSteps()[id];
    node.ariaDisabled = String(label === null);
    node.title = label === null ? "" : t(`${id}Step`, { step: t(`step_${label}`) });
  }
}

/**
 * Gives the buttons and the note. The keys work while `panel` shows, except in a box, which has its own undo.
 * @param {HTMLElement} panel
 */
export function historyControls(panel) {
  watchers.stepped = ({ work, steps }) => {
    const note = work ? steps ? "" : t("noRoomToUndo") : t("tooLargeToKeep");
    if (unkept.textContent !== note) fill(unkept, note);
    showSteps();
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase(), isInBox = event.target instanceof Element && event.target.matches(TYPED_IN);
    if (panel.hidden || isInBox || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  showSteps();
  return [el("div", { class: "row" }, buttons.map(({ node }) => node), said), unkept];
}
