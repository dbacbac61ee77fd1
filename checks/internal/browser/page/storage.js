/* global Map, Promise, apply, stringify, wrap, serialize */
/* exported storage */

// What the page keeps in the browser, but for cookies, which Go reads with the HttpOnly ones.
const storage = (() => {
  const RECORD_LIMIT = 2000;
  const VALUE_LIMIT = 1 << 20;

  function area(name) {
    try {
      return globalThis[name];
    } catch {
      // A sandboxed document has none.
      return null;
    }
  }
  const factory = area('indexedDB');
  // Asking for the databases costs more than all the rest of a snapshot, and most pages have none.
  let mayHaveDatabases = false;
  for (const [owner, name] of [[IDBFactory.prototype, 'open'], [Worker.prototype, 'postMessage']]) {
    wrap(owner, name, (original, self, args) => {
      mayHaveDatabases = true;
      return apply(original, self, args);
    });
  }
  const { key: keyAt, getItem, setItem, clear } = Storage.prototype;
  const answer = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = () => reject(request.error);
  });

  async function readDatabase(name, into) {
    const database = await answer(factory.open(name));
    try {
      for (const table of database.objectStoreNames) {
        const store = database.transaction(table).objectStore(table);
        const [keys, values] = await Promise.all([answer(store.getAllKeys(null, RECORD_LIMIT)), answer(store.getAll(null, RECORD_LIMIT))]);
        into.set(`IndexedDB ${name}.${table}`, `[${keys.map((key, index) => `{"id":${stringify(String(key))},"value":${serialize(values[index]) ?? null}}`).join()}]`);
      }
    } finally {
      database.close();
    }
  }

  return {
    // Returns "CHANNEL store" -> text.
    async read() {
      const stores = new Map();
      for (const name of ['localStorage', 'sessionStorage']) {
        const items = area(name);
        for (let index = 0; index < (items?.length ?? 0); index++) {
          const key = keyAt.call(items, index);
          stores.set(`${name} ${key}`, getItem.call(items, key).slice(0, VALUE_LIMIT));
        }
      }
      const databases = mayHaveDatabases ? await factory?.databases().catch(() => []) : [];
      for (const { name } of databases ?? []) await readDatabase(name, stores).catch(() => {});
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
