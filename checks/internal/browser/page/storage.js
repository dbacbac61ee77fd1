/* global Map, Promise, apply, stringify, wrap, serialize, digest, shorten */
/* exported storage */

// What the page keeps in the browser, but for cookies, which Go reads with the HttpOnly ones.
const storage = (() => {
  const RECORD_LIMIT = 200_000;
  const VALUE_LIMIT = 1 << 18;
  const FILE_LIMIT = 500;
  const DIGESTED_BYTES = 32 << 20;

  function area(name) {
    try {
      return globalThis[name];
    } catch {
      // A sandboxed document has none.
      return null;
    }
  }
  const factory = area('indexedDB');
  // Asking for databases and files costs more than all the rest of a snapshot, and most pages have none.
  const used = { databases: false, files: false };
  for (const [owner, name, kinds] of [
    [IDBFactory.prototype, 'open', { databases: true }],
    [globalThis.StorageManager?.prototype, 'getDirectory', { files: true }],
    [Worker.prototype, 'postMessage', { databases: true, files: true }],
  ]) {
    wrap(owner, name, (original, self, args) => {
      Object.assign(used, kinds);
      return apply(original, self, args);
    });
  }
  const { key: keyAt, getItem, setItem, clear } = Storage.prototype;
  const answer = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = () => reject(request.error);
  });

  // A long text is compared by the counts and digests of its lists, if it is JSON.
  function bounded(text) {
    if (text.length <= VALUE_LIMIT) return text;
    try {
      return serialize(JSON.parse(text)) ?? shorten(text, 100);
    } catch {
      return shorten(text, 100);
    }
  }

  async function readDatabase(name, into) {
    const database = await answer(factory.open(name));
    try {
      for (const table of database.objectStoreNames) {
        const store = database.transaction(table).objectStore(table);
        const [keys, values] = await Promise.all([answer(store.getAllKeys(null, RECORD_LIMIT)), answer(store.getAll(null, RECORD_LIMIT))]);
        const rows = keys.map((key, index) => ({ id: String(key), value: values[index] }));
        into.set(`IndexedDB ${name}.${table}`, rows.length < RECORD_LIMIT ? serialize(rows) : null);
      }
    } finally {
      database.close();
    }
  }

  async function contentsOf(handle) {
    const file = await handle.getFile();
    if (file.size > DIGESTED_BYTES) return `${file.size} bytes`;
    const bytes = new Uint8Array(await file.arrayBuffer());
    return bytes.includes(0) ? `${file.size} bytes, ${digest(bytes)}` : bounded(new TextDecoder().decode(bytes));
  }

  async function listFiles(folder, prefix, files) {
    for await (const [name, handle] of folder) {
      if (files.length >= FILE_LIMIT) break;
      if (handle.kind === 'directory') await listFiles(handle, `${prefix}${name}/`, files);
      else files.push({ id: prefix + name, contents: await contentsOf(handle).catch(() => '') });
    }
    return files;
  }

  function* itemsOf(name) {
    const items = area(name);
    for (let index = 0; index < (items?.length ?? 0); index++) {
      const key = keyAt.call(items, index);
      yield { origin: location.origin, area: name, key, value: getItem.call(items, key) };
    }
  }
  const items = () => [...itemsOf('localStorage'), ...itemsOf('sessionStorage')];

  return {
    items,

    // Returns "CHANNEL store" -> text, or null for a store that is too large.
    async read() {
      const stores = new Map(items().map(item => [`${item.area} ${item.key}`, bounded(item.value)]));
      const databases = used.databases ? await factory?.databases().catch(() => []) : [];
      for (const { name } of databases ?? []) await readDatabase(name, stores).catch(() => {});
      const files = used.files && await navigator.storage?.getDirectory().then(root => listFiles(root, '', [])).catch(() => null);
      if (files) stores.set('file system', files.length < FILE_LIMIT ? stringify(files.sort((a, b) => a.id < b.id ? -1 : 1)) : null);
      return stores;
    },

    seed(items) {
      for (const { origin, area: name, key, value } of items) {
        const target = origin === location.origin && area(name);
        if (target && getItem.call(target, key) === null) setItem.call(target, key, value);
      }
    },

    clearSession() {
      const items = area('sessionStorage');
      if (items) clear.call(items);
    },
  };
})();
