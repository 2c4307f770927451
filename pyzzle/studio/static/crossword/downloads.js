// Files that the server makes and the browser saves.
import { api } from "../api.js";
import { el, errorLine, fill } from "../dom.js";
import { language } from "../strings.js";

const URL_LIFE_MS = 60_000;

export const sent = ({ document, name }) => ({ document, name, page_language: language });

// Gives the server's answer, which has the file's `notes`.
export async function download(route, body, stem) {
  const file = await api(`crossword/${route}`, body);
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0))]));
  el("a", { href, download: stem + file.suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
  return file;
}

// A button that is busy until `action` ends. `report` then shows what that gave, or why it failed.
export function taskButton(attributes, label, report, action) {
  const button = el("button", {
    ...attributes,
    onclick: async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      fill(report, await action().catch((failure) => errorLine(failure.message)));
      button.ariaBusy = null;
    },
  }, label);
  return button;
}
