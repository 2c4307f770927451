// The page of `Puzzle.explore`. Python holds all the state: a control sends a message, and a new `view` comes back.
// This file and those it imports are joined into one module, so each import stays on one line and no name is used twice.
import { drawBoard } from "../../studio/static/crossword/board.js";
import { el, errorLine, fill, svg } from "../../studio/static/dom.js";
import { drawPlot } from "./plot.js";

/**
 * @typedef {{spelling: string, ori: number, i: number, j: number, length: number}} PlacedWord
 * @typedef {{rows: (string | null)[][], words: PlacedWord[], mirrored: boolean, pins?: string[]}} Grid
 * @typedef {{word: string, candidates: string[], count: number, lack: string, isPinned: boolean, isStarter: boolean, letters: [string, boolean][]}} Chosen
 * @typedef {object} ExplorerView
 * @property {string} name
 * @property {Grid} board
 * @property {"unique" | "ambiguous" | "undecided"} status
 * @property {number | null} stars
 * @property {{step: number, now: number, steps: number, epoch: number}} history `now` is the puzzle's own step.
 * @property {{steps: number, step: number | null, text?: string, word?: string} | null} solution
 * @property {Chosen | null} chosen
 * @property {"preparing" | "running" | "stopping" | null} search
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string[]} notes
 * @property {string} error
 * @typedef {{view: ExplorerView, plot: import("./plot.js").Plot, styles: string}} Traits
 * @typedef {object} WidgetModel
 * @property {<Name extends keyof Traits>(name: Name) => Traits[Name]} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(message: unknown[]) => void} send
 * @typedef {(...message: unknown[]) => void} Send
 * @typedef {{node: HTMLElement, update: (view: ExplorerView) => void}} Part
 */

const POLL_MS = 250;
const STATUSES = { unique: "one solution", ambiguous: "several solutions", undecided: "not proven to have one solution" };
const PHASES = {
  preparing: "Preparing. The first search compiles, for up to half a minute.",
  running: "Searching. This is the best grid so far.",
  stopping: "Stopping…",
};
// JupyterLab, VS Code and Colab, whose themes need not be the system's.
const DARK_PAGE = `[data-jp-theme-light=false], [data-vscode-theme-kind=vscode-dark],
  [data-vscode-theme-kind=vscode-high-contrast], html[theme=dark]`;

/** @param {ExplorerView} view */
const isPresent = ({ history, search }) => history.step === history.now && !search;
/** @param {ExplorerView} view */
const isEditable = (view) => isPresent(view) && (view.solution?.step ?? null) === null;

/**
 * A disabled button would drop the focus, and the next key would be a command to the notebook. So this one only looks it.
 * @param {string} label
 * @param {() => void} press
 */
function button(label, press) {
  const node = el("button", { onclick: () => node.ariaDisabled === "true" || press() }, label);
  return node;
}

/** @param {HTMLElement} node @param {unknown} isEnabled */
function enable(node, isEnabled) {
  node.ariaDisabled = String(!isEnabled);
}

/**
 * A screen reader announces each change, so text that is the same is left alone.
 * @param {HTMLElement} node
 * @param {string} text
 */
function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} label @param {(position: number) => void} move */
function slider(label, move) {
  const input = el("input", { type: "range", min: 0, "aria-label": label, oninput: () => move(input.valueAsNumber) });
  const place = el("span", { class: "hint" });
  return {
    node: el("div", {}, el("div", { class: "row spread" }, el("h3", {}, label), place), input),
    /** @param {number} value @param {number} max @param {string} text @param {boolean} isOff */
    show(value, max, text, isOff) {
      Object.assign(input, { max, ariaValueText: text, disabled: isOff });
      if (!input.closest("[aria-busy=true]")) input.value = value; // Otherwise the hand is ahead of the answer.
      say(place, text);
    },
  };
}

/**
 * Number the rows and columns from 1, as the worked solution does.
 * @param {SVGSVGElement} drawing
 * @param {Grid} grid
 */
function withRulers(drawing, { rows, mirrored }) {
  const { x, y, width, height } = drawing.viewBox.baseVal;
  const columns = rows[0].length;
  const cell = (width + 2 * x) / columns;
  /** @param {number} index @param {number} across @param {number} down */
  const number = (index, across, down) => svg("text", { class: "ruler", x: across * cell, y: down * cell }, index + 1);
  drawing.setAttribute("viewBox", `${x - cell * 0.7} ${y - cell * 0.6} ${width + cell * 0.7} ${height + cell * 0.6}`);
  drawing.append(
    ...rows.map((_, i) => number(i, -0.4, i + 0.5)),
    ...rows[0].map((_, j) => number(j, mirrored ? columns - j - 0.5 : j + 0.5, -0.35)),
  );
  return drawing;
}

/** @param {Send} send @returns {Part} */
function headingPart(send) {
  const [title, facts] = [el("h2", { dir: "auto" }), el("span", { class: "hint facts" })];
  const mend = button("Make unique", () => send("edit", "make_unique"));
  const [undo, redo] = [button("Undo", () => send("undo")), button("Redo", () => send("redo"))];
  return {
    node: el("header", { class: "row" }, title, facts, mend, undo, redo),
    update(view) {
      const { rows, words } = view.board;
      const isJudged = isPresent(view) && words.length > 0;
      const size = [`${rows[0].length}×${rows.length}`, `${words.length} ${words.length === 1 ? "word" : "words"}`];
      const verdict = isJudged ? [STATUSES[view.status], "★".repeat(view.stars ?? 0)] : [];
      say(title, view.name);
      say(facts, [...size, ...verdict].filter(Boolean).join(" · "));
      mend.hidden = !isJudged || view.status === "unique";
      enable(undo, view.canUndo && !view.search);
      enable(redo, view.canRedo && !view.search);
    },
  };
}

/** @param {Send} send @returns {Part} */
function gridPart(send) {
  const node = el("div", { class: "frame" });
  let drawn = "";
  return {
    node,
    update(view) {
      const { board } = view;
      const spelling = isPresent(view) && (view.chosen?.word ?? view.solution?.word);
      const wanted = JSON.stringify([board, spelling, isEditable(view)]);
      if (wanted === drawn) return; // A cell that is replaced under a pressed mouse button gets no click.
      drawn = wanted;
      const options = {
        label: "Grid",
        chosen: board.words.find((word) => word.spelling === spelling),
        marks: board.pins?.map((pinned) => ({ spelling: pinned, kind: "pin" })),
        choose: isEditable(view) && ((/** @type {PlacedWord} */ word) => send("choose", word.spelling)),
      };
      node.classList.toggle("editable", isEditable(view));
      fill(node, withRulers(drawBoard(board, /** @type {{}} */ (options)), board));
    },
  };
}

/** @param {Send} send @param {WidgetModel} model @returns {Part} */
function historyPart(send, model) {
  const steps = slider("History", (step) => send("walk", step));
  const plot = el("div", { class: "plot" });
  const away = el("div", { class: "row" },
    button("Continue from here", () => send("go_back")),
    button("Return", () => send("walk", model.get("view").history.now)),
    el("span", { class: "hint" }, "Looking changes nothing. If you continue from here, the next edit or search replaces the later steps."));
  return {
    node: el("section", {}, steps.node, plot, away),
    update({ history: { step, now, steps: count, epoch }, search }) {
      steps.show(step, count, `step ${step} of ${count}, epoch ${epoch}`, Boolean(search));
      away.hidden = step === now;
      fill(plot, drawPlot(model.get("plot"), search ? Infinity : epoch, (picked) => search || send("walk_to_epoch", picked)));
    },
  };
}

/** @param {Send} send @returns {Part} */
function solutionPart(send) {
  let count = 0;
  // The last position, after every step, is the answer.
  const steps = slider("Worked solution", (step) => send("explain", step > count ? null : step));
  const reason = el("p", { class: "reason", "aria-live": "polite" });
  return {
    node: el("section", {}, steps.node, reason),
    update({ solution, search, status }) {
      count = solution?.steps ?? 0;
      const step = solution?.step ?? null;
      const lack = status === "unique" ? "this puzzle has none" : "needs exactly one solution";
      const place = step === null ? "the answer" : step ? `step ${step} of ${count}` : "the problem";
      steps.show(step ?? count + 1, count + 1, solution ? place : lack, !solution || Boolean(search));
      say(reason, solution?.text ?? "");
    },
  };
}

/** @param {Send} send @returns {Part} */
function wordPart(send) {
  /** @type {Chosen | null} */
  let word = null;
  let [listed, offered] = ["", ""];
  /** @param {string} name @param {string[]} more */
  const edit = (name, ...more) => word && send("edit", name, word.word, ...more);
  const words = el("select", { "aria-label": "Word", onchange: () => send("choose", words.value || null) });
  const pin = button("Pin", () => edit(word?.isPinned ? "unpin" : "pin"));
  const starter = button("Starter word", () => edit(word?.isStarter ? "ungive" : "give"));
  const letters = el("div", { class: "row", role: "group", "aria-label": "Starter letters" });
  const drop = button("Drop", () => edit("drop"));
  const candidates = el("div", { class: "row candidates", role: "group", "aria-label": "Candidates" });
  const typed = el("input", { dir: "auto", placeholder: "Your own word", "aria-label": "Your own word" });
  // Enter clicks the button too. A sandboxed output may not be allowed to submit a form.
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    if (typed.value) edit("replace", typed.value);
  };
  const form = el("form", { class: "row" }, typed, el("button", { onclick }, "Replace"));
  return {
    node: el("section", {}, el("div", { class: "row" }, words, pin, starter, drop), letters, candidates, form),
    update(view) {
      if (view.chosen?.word !== word?.word) typed.value = "";
      word = view.chosen;
      words.disabled = !isEditable(view);
      const spellings = view.board.words.map(({ spelling }) => spelling).sort((a, b) => a.localeCompare(b));
      if (listed !== JSON.stringify(spellings)) {
        listed = JSON.stringify(spellings);
        fill(words, new Option("Click a word", ""), spellings.map((spelling) => new Option(spelling, spelling)));
      }
      if (!words.closest("[aria-busy=true]")) words.value = word?.word ?? "";
      for (const control of [pin, starter, drop]) enable(control, word);
      pin.ariaPressed = String(Boolean(word?.isPinned));
      starter.ariaPressed = String(Boolean(word?.isStarter));
      starter.hidden = Boolean(word?.letters.length);
      letters.hidden = !starter.hidden;
      candidates.hidden = form.hidden = !word;
      if (!word || offered === JSON.stringify(word)) return;
      offered = JSON.stringify(word);
      fill(letters, el("span", { class: "hint" }, "Starter letters"), word.letters.map(([letter, isGiven]) =>
        Object.assign(button(letter, () => edit(isGiven ? "ungive_letter" : "give_letter", letter)), { ariaPressed: String(isGiven) })));
      const more = word.count - word.candidates.length;
      fill(candidates,
        el("span", { class: "hint" }, word.count ? "Replace with" : word.lack),
        word.candidates.map((other) => button(other, () => edit("replace", other))),
        more > 0 && el("span", { class: "hint" }, `and ${more} more`));
    },
  };
}

/** @param {Send} send @returns {Part} */
function searchPart(send) {
  let isRunning = false;
  const seconds = el("input", { type: "number", min: 1, value: 10 });
  const optimizer = el("select", { "aria-label": "Optimizer" }, new Option("anneal"), new Option("local_search"));
  const start = button("Search", () => (isRunning ? send("stop") : send("search", Number(seconds.value), optimizer.value)));
  const phase = el("p", { class: "hint", role: "status" });
  start.className = "primary";
  return {
    node: el("section", {}, el("div", { class: "row" }, start, el("label", {}, seconds, " seconds"), optimizer), phase),
    update(view) {
      isRunning = Boolean(view.search);
      say(start, isRunning ? "Stop" : "Search");
      say(phase, view.search ? PHASES[view.search] : "");
      enable(start, isRunning || isPresent(view));
    },
  };
}

/** @returns {Part} */
function messagePart() {
  const [error, notes] = [errorLine(), el("p", { class: "note", role: "status" })];
  return {
    node: el("div", { class: "messages" }, error, notes),
    update(view) {
      say(error, view.error);
      say(notes, view.notes.join("\n"));
    },
  };
}

/**
 * Send one message at a time. Of the positions that a slider passes meanwhile, only the last is sent.
 * @param {WidgetModel} model
 * @param {(isBusy: boolean) => void} report
 * @returns {Send}
 */
function sender(model, report) {
  /** @type {unknown[][]} */
  const queue = [];
  model.on("msg:custom", () => {
    queue.shift();
    if (queue.length) model.send(queue[0]);
    else report(false);
  });
  return (...message) => {
    const isPassing = ["walk", "walk_to_epoch", "explain", "choose", "poll"].includes(String(message[0]));
    if (isPassing && queue.length > 1 && queue.at(-1)?.[0] === message[0]) queue.pop();
    if (queue.push(message) === 1) model.send(message);
    report(true);
  };
}

/** @param {{model: WidgetModel, el: HTMLElement}} widget */
function show({ model, el: container }) {
  // The shadow root keeps our styles and the notebook's apart. The attribute turns off JupyterLab's one-key commands.
  const host = el("div", { class: "pyzzle-explorer", "data-lm-suppress-shortcuts": "true" });
  const shadow = host.attachShadow({ mode: "open" });
  const card = el("div", { class: "card", tabindex: -1, role: "group", "aria-label": "Puzzle explorer" });
  const send = sender(model, (isBusy) => {
    card.ariaBusy = String(isBusy && !model.get("view").search);
    if (!isBusy) draw();
  });
  const [heading, grid, messages] = [headingPart(send), gridPart(send), messagePart()];
  const controls = [historyPart(send, model), solutionPart(send), wordPart(send), searchPart(send)];

  function draw() {
    const focused = shadow.activeElement;
    for (const part of [heading, grid, messages, ...controls]) part.update(model.get("view"));
    if (focused && (!focused.isConnected || focused.matches(":disabled, [hidden], [hidden] *"))) {
      card.focus({ preventScroll: true });
    }
  }

  const followTheme = () => host.style.setProperty("color-scheme", document.querySelector(DARK_PAGE) ? "dark" : "light");
  const themes = new MutationObserver(followTheme);
  for (const node of [document.documentElement, document.body]) themes.observe(node, { attributes: true });
  followTheme();

  fill(card, heading.node,
    el("div", { class: "columns" }, grid.node, el("div", { class: "controls" }, controls.map((part) => part.node), messages.node)),
    el("p", { class: "hint waiting" }, "Waiting for the kernel…"));
  fill(shadow, el("style", {}, model.get("styles")), card);
  // Other notebooks too would take a typed letter or an arrow for a command, since they cannot see what has the focus.
  host.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!event.ctrlKey && !event.metaKey && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
  });
  container.append(host);
  model.on("change:view", draw);
  draw();

  // Colab delivers only what the kernel sends in answer, so the page asks how a search is going.
  const polling = setInterval(() => model.get("view").search && send("poll"), POLL_MS);
  return () => {
    clearInterval(polling);
    themes.disconnect();
  };
}

export default { render: show };
