// The tabs. `#rack` in the address shows <section id="panel-rack">, which tabs/rack.js fills on its first
// showing through its export `mount(root)`. A tab that is not showing has `root.hidden` set.
import { el, errorLine } from "./dom.js";
import { language, strings, switchLanguage } from "./strings.js";

const t = strings({
  en: { crossword: "Crossword", wordle: "Wordle", rack: "Rack", matchsticks: "Matchsticks" },
  ja: { crossword: "スケルトン", wordle: "Wordle", rack: "単語さがし", matchsticks: "マッチ棒" },
});

const tabs = ["crossword", "wordle", "rack", "matchsticks"].map((name, index) => ({
  name,
  button: el("button", {
    id: `tab-${name}`, role: "tab", "aria-controls": `panel-${name}`,
    onclick: () => choose(index), onkeydown: (event) => step(event, index),
  }, t(name)),
  panel: el("section", { id: `panel-${name}`, role: "tabpanel", "aria-labelledby": `tab-${name}` }),
}));

function choose(index) {
  history.replaceState(null, "", `#${tabs.at(index).name}`);
  tabs.at(index).button.focus();
  show();
}

function step(event, index) {
  const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey) return;
  event.preventDefault();
  choose(next);
}

function show() {
  const current = tabs.find(({ name }) => location.hash === `#${name}`) ?? tabs[0];
  for (const tab of tabs) {
    tab.panel.hidden = tab !== current;
    tab.button.tabIndex = tab === current ? 0 : -1;
    tab.button.setAttribute("aria-selected", tab === current);
  }
  current.mounted ??= import(`./tabs/${current.name}.js`).then(({ mount }) => mount(current.panel)).catch((error) => {
    current.panel.append(errorLine(error.message));
    throw error;
  });
}

document.documentElement.lang = language;
document.querySelector("#tabs").append(...tabs.map((tab) => tab.button));
document.querySelector("main").append(...tabs.map((tab) => tab.panel));
Object.assign(document.querySelector("#language"), {
  textContent: language === "ja" ? "English" : "日本語", lang: language === "ja" ? "en" : "ja", onclick: switchLanguage,
});
addEventListener("hashchange", show);
show();
