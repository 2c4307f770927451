// The files that the user chose, so that a list can be read in another way, or a picture printed, after a reload.
// They are in the browser's cache storage, which has far more room than the storage behind saved.js.

const MOST_KEPT = 20;

const inMemory = new Map();
const LISTS = "pyzzle-studio";
const addressOf = (id) => `/originals/${id}`;

// Gives the id that finds the file. Each `shelf` keeps its latest files.
export async function keepOriginal(file, shelf = LISTS) {
  // A chosen file can no longer be read once it has changed on disk.
  const id = crypto.randomUUID(), content = new Blob([await file.arrayBuffer()]);
  inMemory.set(id, content);
  try {
    const cache = await caches.open(shelf);
    await cache.put(addressOf(id), new Response(content));
    for (const old of (await cache.keys()).slice(0, -MOST_KEPT)) await cache.delete(old);
  } catch {
    // The file's words are kept anyway, and the user is asked for it again if it is needed.
  }
  return id;
}

// Undefined if the browser has let the file go.
export const original = async (id, shelf = LISTS) =>
  inMemory.get(id) ?? caches.open(shelf).then(async (cache) => (await cache.match(addressOf(id)))?.blob()).catch(() => undefined);
