// State that survives a reload and the closing of the browser, and that no other browser tab overwrites.
//   const [state, save] = saved("rack", {letters: ""});
// Change `state`, then call `save()`, which returns false if the browser has no room.
//
// Names that start alike, as "crossword" and "crossword-file" do, are parts of one draft, which belongs to one tab.
// A tab without a draft takes over the latest one whose tab is closed. If there is none, it shows the latest of all,
// and makes its own copy at the first change. So there are never more drafts than tabs that were open at once.
// A tab that is visiting another page looks closed, so each also keeps its draft in its session, to come back to.

const PREFIX = "pyzzle-studio:";
const TAB_KEY = `${PREFIX}tab`, OWNERS_KEY = `${PREFIX}owners`;
const RELOAD_MS = 1000;

// Storage may be switched off, damaged or full.
function attempt(action, fallback) {
  try {
    return action() ?? fallback;
  } catch {
    return fallback;
  }
}

const store = (key, text) => attempt(() => (localStorage.setItem(key, text), true), false);

// For each subject, its drafts as {number, tab}, the last one changed first.
const owners = () => attempt(() => JSON.parse(localStorage.getItem(OWNERS_KEY)), {});

// The browser releases a lock when its page goes, even in a crash.
const hold = (name, options = {}) => new Promise((granted, refused) => {
  navigator.locks.request(name, options, () => new Promise(() => granted(name))).catch(refused);
});

async function identify() {
  const fresh = () => hold(crypto.randomUUID()), earlier = sessionStorage.getItem(TAB_KEY);
  // A duplicated tab inherits the name of one that is still open.
  const name = await (earlier ? hold(earlier, { signal: AbortSignal.timeout(RELOAD_MS) }).catch(fresh) : fresh());
  sessionStorage.setItem(TAB_KEY, name);
  const known = Object.values(owners()).flat().map((draft) => draft.tab);
  const { held } = await navigator.locks.query();
  return [name, known.filter((other) => !held.some((lock) => lock.name === other))];
}

export const [tab, closedTabs] = await identify().catch(() => ["only", []]);
const isOwn = (draft) => draft.tab === tab;
const isLeft = (draft) => !draft.tab || closedTabs.includes(draft.tab);

// The first draft has plain keys, and may have been stored with no owner.
const draftsOf = (subject) => owners()[subject] ?? [{ number: 0 }];
const keyOf = (name, { number }) => PREFIX + name + (number ? `#${number}` : "");
const subjectOf = (name) => name.split("-")[0];
const record = (subject, drafts) => store(OWNERS_KEY, JSON.stringify({ ...owners(), [subject]: drafts }));

// The text of each part of a draft, by its name.
function partsIn(storage, subject, draft) {
  const names = attempt(() => Object.keys(storage()), []).map((key) => key.slice(PREFIX.length).split("#")[0]);
  return new Map(names.filter((name) => subjectOf(name) === subject)
    .map((name) => [name, storage().getItem(keyOf(name, draft))]).filter(([, text]) => text));
}

const keepInSession = (name, text) => attempt(() => {
  sessionStorage.removeItem(PREFIX + name); // If there is no room, no part is better than an old one.
  sessionStorage.setItem(PREFIX + name, text);
});

// The parts of the draft that this tab starts from.
function openDraft(subject) {
  const drafts = draftsOf(subject), inSession = partsIn(() => sessionStorage, subject, {});
  if (inSession.size && !drafts.some(isOwn) && drafts.some((draft) => draft.tab)) {
    write(subject, inSession);
    return inSession;
  }
  const draft = drafts.find(isOwn) ?? drafts.find(isLeft) ?? drafts[0], parts = partsIn(() => localStorage, subject, draft);
  if (isLeft(draft)) record(subject, drafts.map((other) => (other === draft ? { ...draft, tab } : other)));
  if (isLeft(draft) || isOwn(draft)) for (const part of parts) keepInSession(...part);
  return parts;
}

function write(name, parts) {
  const subject = subjectOf(name), drafts = draftsOf(subject), own = drafts.find(isOwn);
  const draft = own ?? { number: drafts.length, tab };
  const changed = own ? [name] : [...parts.keys()];
  for (const part of changed) keepInSession(part, parts.get(part));
  if (!record(subject, [draft, ...drafts.filter((other) => other !== own)])) return false;
  return changed.map((part) => store(keyOf(part, draft), parts.get(part))).every(Boolean);
}

const opened = {};

// `upgraded` brings a state that an earlier release stored up to date.
export function saved(name, defaults, upgraded = (state) => state) {
  const parts = opened[subjectOf(name)] ??= openDraft(subjectOf(name));
  const state = upgraded(Object.assign(structuredClone(defaults), attempt(() => JSON.parse(parts.get(name)))));
  let kept = JSON.stringify(state);
  function save() {
    const text = JSON.stringify(state);
    if (text !== kept) kept = write(name, parts.set(name, text)) ? text : null;
    return kept !== null;
  }
  return [state, save];
}

// Whether a further tab would open with work that a closed tab left.
export const hasLeftDraft = (subject) =>
  draftsOf(subject).some((draft) => isLeft(draft) && attempt(() => localStorage.getItem(keyOf(subject, draft))));

// As `saved`, for what is the user's rather than one tab's. When another tab has changed it, `follow` is called with
// what is stored now and what was stored before, and brings the state up to date.
export function shared(name, defaults, follow = () => {}) {
  const key = PREFIX + name, read = () => attempt(() => localStorage.getItem(key), null);
  const parse = (text) => ({ ...structuredClone(defaults), ...attempt(() => JSON.parse(text)) });
  let known = read();
  const state = parse(known);
  function catchUp() {
    const before = known;
    known = read();
    if (known && known !== before) follow(parse(known), parse(before));
  }
  function save() {
    const text = JSON.stringify(state), kept = store(key, text);
    if (kept) known = text;
    return kept;
  }
  // A page that the back button brings out of the browser's cache has missed the events.
  for (const type of ["storage", "pageshow"]) addEventListener(type, catchUp);
  return [state, save];
}
