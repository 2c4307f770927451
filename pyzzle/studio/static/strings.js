// Each module keeps its own English and Japanese.
//   const t = strings({en: {found: "{count} words"}, ja: {found: "{count}語"}});
//   t("found", {count: 3})
// An entry may also be a function of the values. Changing the language reloads the page, so keep state in saved.js.
import { shared } from "./saved.js";

const [choice, save] = shared("language", { language: navigator.language.startsWith("ja") ? "ja" : "en" });

export const language = choice.language === "ja" ? "ja" : "en";

export function switchLanguage() {
  choice.language = language === "ja" ? "en" : "ja";
  save();
  location.reload();
}

export const strings = (tables) => (key, values = {}) => {
  const entry = tables[language][key] ?? tables.en[key] ?? key;
  if (typeof entry === "function") return entry(values);
  return entry.replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(language) ?? "");
};

// An English entry for a number of things.
export const counted = (noun) => ({ count }) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// The server gives a message as {en, ja}, so one that is stored follows a change of language. Plain text stays as it is.
export const shown = (message) => message[language] ?? message;
