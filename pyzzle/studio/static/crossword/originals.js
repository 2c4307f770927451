// The files that lists were read from, so that one can be read in another way after a reload.
// They are in the browser's cache storage, which has far more room than the storage behind saved.js.

const MOST_KEPT = 20;

const inMemory = new Map();
const shelf = () => caches.open("pyzzle-studio");
const addressOf = (id) => `/originals/${id}`;

// Gives the id that finds the file.
export async function keepOriginal(file) {
  // A chosen file can no longer be read once it has changed on disk.
  const id = crypto.randomUUID(), content = new Blob([await file.arrayBuffer()]);
  inMemory.set(id, content);
  try {
    const cache = await shelf();
    await cache.put(addressOf(id), new Response(content));
    for (const old of (await cache.keys()).slice(0, -MOST_KEPT)) await cache.delete(old);
  } catch {
    // The file's words are kept anyway, and the user is asked for it again if it is needed.
  }
  return id;
}

// Undefined if the browser has let the file go.
export const original = async (id) =>
  inMemory.get(id) ?? shelf().then(async (cache) => (await cache.match(addressOf(id)))?.blob()).catch(() => undefined);
