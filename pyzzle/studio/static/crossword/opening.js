// Opening a saved puzzle, which takes the place of the list, the settings and the puzzle in one step.
import { api } from "../api.js";
import { ownTitle } from "./facts.js";
import { remember } from "./history.js";
import { offered } from "./offered.js";
import { NO_UPLOAD, form, result, upload } from "./state.js";

const OPENED = "painted-opened";

function frameOf(puzzle, { mode, width, height, shape }) {
  const cells = puzzle.rows.map((row) => row.map((letter) => letter !== null)), isShaped = cells.flat().includes(false);
  const [least, most] = offered.sides, limited = mode === "fit" && Math.min(width, height) < most;
  const size = mode === "fit" && !limited ? [cells[0].length, cells.length] : [width, height];
  return {
    mode, limited, width: Math.max(least, size[0]), height: Math.max(least, size[1]),
    shape: shape ?? (isShaped ? OPENED : "rectangle"), mask: isShaped ? cells : null,
    drawings: isShaped && !shape ? { ...form.drawings, [OPENED]: cells } : form.drawings,
  };
}

function marksOf({ words }, pins, { include, banned }) {
  const marked = (spellings, kind) => words.filter((word) => spellings.includes(word.spelling)).map((word) => ({ ...word, kind }));
  return [...marked(pins, "pin"), ...marked(include, "include"), ...banned.map((spelling) => ({ spelling, kind: "ban" }))];
}

// Sets the form to make another like it. `details` are what the book knows of the puzzle besides its file.
export async function openPuzzle(file, details) {
  const { puzzle, entries, credit, pins, settings, fold_kana: foldKana, folding } = await api("crossword/open", file);
  const source = settings.bundled ? "bundled" : "entries";
  const rarer = offered.rarer.filter(({ name, default: usual }) => settings[name] !== usual).map(({ name }) => [name, settings[name]]);
  const reading = Object.entries(settings.reading).filter(([, value]) => value !== null && value !== false);
  result.puzzle = { ...puzzle, ...details, source };
  Object.assign(upload, NO_UPLOAD, { name: file.name, entries, credit, folding });
  Object.assign(form, frameOf(puzzle, settings), {
    source, bundled: settings.bundled ?? form.bundled, readings: { ...form.readings, entries: {}, [source]: Object.fromEntries(reading) },
    foldKana, clues: { ...form.clues, entries: {} },
    name: ownTitle(result.puzzle).slice(0, offered.text_length), keyword: puzzle.keyword ?? "", kind: settings.kind,
    symmetry: settings.symmetry ?? "", fillIn: settings.fill_in, lattice: settings.lattice,
    level: String(settings.level ?? ""), seconds: String(settings.seconds ?? ""),
    filler: settings.filler ?? "", maxFiller: String(settings.max_filler ?? ""),
    rarer: Object.fromEntries(rarer), marks: marksOf(puzzle, pins, settings),
  });
  remember("opened");
}
