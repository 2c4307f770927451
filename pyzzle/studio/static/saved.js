// State that survives a reload.
//   const [state, save] = saved("rack", {letters: ""});
// Change `state`, then call `save()`, which returns false if the browser has no room.

export function saved(name, defaults) {
  const key = `pyzzle-studio:${name}`;
  const state = structuredClone(defaults);
  try {
    Object.assign(state, JSON.parse(localStorage.getItem(key)));
  } catch {
    // Storage is switched off or damaged, so the defaults stand.
  }
  function save() {
    try {
      localStorage.setItem(key, JSON.stringify(state));
      return true;
    } catch {
      return false;
    }
  }
  return [state, save];
}
