// Browser storage, which a private window or a frame may refuse. The page works without it.
function kept(storage) {
  return {
    get(key) {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false; // refused or full
      }
    },
  };
}

export const store = kept("localStorage");
export const tabStore = kept("sessionStorage");

// Attached files are too large for those. They are held here, and in IndexedDB to outlive a reload.
const held = new Map();
let database;

async function inDatabase(mode, work) {
  const result = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
  try {
    database ??= result(
      Object.assign(indexedDB.open("campaign-kit"), { onupgradeneeded: ({ target }) => target.result.createObjectStore("files") }),
    );
    return await result(work((await database).transaction("files", mode).objectStore("files")));
  } catch {
    return undefined;
  }
}

export const fileStore = {
  get: async (key) => held.get(key) ?? inDatabase("readonly", (files) => files.get(key)),
  set(key, value) {
    if (held.has(key)) return;
    held.set(key, value);
    inDatabase("readwrite", (files) => files.put(value, key));
  },
  async sweep(prefix, wanted) {
    for (const key of new Set([...held.keys(), ...((await inDatabase("readonly", (files) => files.getAllKeys())) ?? [])])) {
      if (!key.startsWith(prefix) || wanted(key)) continue;
      held.delete(key);
      inDatabase("readwrite", (files) => files.delete(key));
    }
  },
};
