/* global Promise, apply, stringify, listOf, wrap, encoding */
/* exported databases */

// The IndexedDB that a visitor starts with, and that a sign-in leaves for later visitors.
const databases = (() => {
  const RECORD_LIMIT = 20_000;
  const TEXT_LIMIT = 16 << 20;
  const seedings = [];

  const answer = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = () => reject(request.error);
  });

  const pathOf = ({ keyPath, keyPathArray }) => keyPathArray ?? keyPath;
  const savedPath = ({ keyPath }) => Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath };

  function createStore(database, saved) {
    const store = database.createObjectStore(saved.name, { keyPath: pathOf(saved), autoIncrement: saved.autoIncrement });
    for (const index of saved.indexes ?? []) store.createIndex(index.name, pathOf(index), { unique: index.unique, multiEntry: index.multiEntry });
    for (const { key, keyEncoded, value = null, valueEncoded } of saved.records ?? []) {
      store.add(valueEncoded === undefined ? value : encoding.decode(valueEncoded), key ?? encoding.decode(keyEncoded));
    }
  }

  // Resolves to why the browser refused the database, if it did. Requests to open one are served in order, so the page
  // finds it whole. Another document of the origin may have made it already.
  const create = ({ name, version, stores }) => new Promise(resolve => {
    const opening = indexedDB.open(name, version || 1);
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onerror = () => resolve();
    opening.onupgradeneeded = ({ oldVersion }) => {
      const { result: database, transaction } = opening;
      if (oldVersion) return transaction.abort();
      const refuse = (store, error) => resolve(`the store "${store}" of "${name}": ${error.message}`);
      transaction.onerror = ({ target }) => refuse(target.source.name, target.error);
      for (const store of stores ?? []) {
        try {
          createStore(database, store);
        } catch (error) {
          refuse(store.name, error);
          return transaction.abort();
        }
      }
      return undefined;
    };
  }).catch(error => `"${name}": ${error.message}`);

  // This list does not wait its turn.
  wrap(IDBFactory.prototype, 'databases', async (original, self, args) => {
    await Promise.all(seedings);
    return apply(original, self, args);
  });

  async function saveStore(store) {
    const indexes = listOf(store.indexNames, name => store.index(name))
      .map(index => ({ name: index.name, ...savedPath(index), unique: index.unique, multiEntry: index.multiEntry }));
    const [keys, values] = await Promise.all([answer(store.getAllKeys(null, RECORD_LIMIT + 1)), answer(store.getAll(null, RECORD_LIMIT + 1))]);
    if (keys.length > RECORD_LIMIT) throw new RangeError('too many records');
    const records = keys.map((key, index) => ({
      keyEncoded: store.keyPath === null ? encoding.encode(key) : undefined,
      valueEncoded: encoding.encode(values[index]),
    }));
    return { name: store.name, ...savedPath(store), autoIncrement: store.autoIncrement, indexes, records };
  }

  async function save({ name }) {
    const database = await answer(indexedDB.open(name));
    try {
      const stores = await Promise.all(listOf(database.objectStoreNames, table => saveStore(database.transaction(table).objectStore(table))));
      return stringify(stores).length > TEXT_LIMIT ? null : { origin: location.origin, name, version: database.version, stores };
    } finally {
      database.close();
    }
  }

  return {
    seed(saved) {
      // A sandboxed document has its address's location, and no storage.
      for (const database of saved) if (database.origin === globalThis.origin) seedings.push(create(database));
    },

    refusals: async () => (await Promise.all(seedings)).filter(Boolean),

    // A database that cannot be carried whole is left for the page to make again.
    async saved() {
      const listed = globalThis.origin === 'null' ? [] : await indexedDB.databases();
      return (await Promise.all(listed.map(entry => save(entry).catch(() => null)))).filter(Boolean);
    },
  };
})();
