// The pictures among a sheet's or a book's options. An option holds only {id, name}, and the browser keeps the file.
import { el, field, fill } from "../dom.js";
import { shown } from "../strings.js";
import { fileButton } from "./controls.js";
import { keepOriginal, original } from "./originals.js";
import { t } from "./phrases.js";

/** @typedef {{id: string, name: string}} Picture */

const SHELF = "pyzzle-studio-pictures";
const MOST_MEGABYTES = 5; // Two of them, as text, must fit in one request.

/**
 * @param {{label: object}} control
 * @param {string} id
 * @param {Picture | null} value
 * @param {(picture: Picture | null) => void} change
 */
export function pictureChooser({ label }, id, value, change) {
  const name = el("bdi", { class: "hint", role: "status" });
  const remove = el("button", { id: `${id}-remove`, type: "button", class: "quiet", onclick: () => choose(null) }, t("noPicture"));
  const [button, input] = fileButton(id, t("choosePicture"), "image/*", async (/** @type {File} */ file) => {
    if (file.size > MOST_MEGABYTES * 1e6) fill(name, el("span", { class: "doubtful" }, t("largePicture", { most: MOST_MEGABYTES })));
    else choose({ id: await keepOriginal(file, SHELF), name: file.name });
  });

  /** @param {Picture | null} picture */
  function show(picture) {
    fill(name, picture?.name);
    remove.hidden = !picture;
  }

  /** @param {Picture | null} picture */
  function choose(picture) {
    show(picture);
    button.focus();
    change(picture);
  }

  show(value);
  return el("div", { class: "row picture" }, field(shown(label), button), input, name, remove);
}

/** @param {Picture} picture */
async function encoded({ id, name }) {
  const content = await original(id, SHELF);
  if (!content) throw new Error(t("pictureGone", { name }));
  const reader = new FileReader();
  await new Promise((loaded) => {
    reader.onloadend = loaded;
    reader.readAsDataURL(content);
  });
  return String(reader.result).split(",")[1];
}

/**
 * The options as the server takes them, with each picture's content apart.
 * @param {{picture?: Picture, cover_picture?: Picture}} values
 */
export async function withPictures({ picture, cover_picture, ...options }) {
  const pictures = { picture: picture && await encoded(picture), cover_picture: cover_picture && await encoded(cover_picture) };
  return { options, pictures };
}
