/* global keysOf, Map, Set, WeakMap, WeakSet, describeProperty, prototypeOf, stringify, frameworks, MEMORY_LIMIT, COUNT_KEY */
/* exported serialize, isPlain, digest, shorten */

const isPlain = object => prototypeOf(object) === null || prototypeOf(object) === Object.prototype;

// FNV-1a, of a text or of bytes.
function digest(data) {
  let hash = 0x811C9DC5;
  const isText = typeof data === 'string';
  for (let index = 0; index < data.length; index++) hash = Math.imul(hash ^ (isText ? data.charCodeAt(index) : data[index]), 0x01000193);
  return (hash >>> 0).toString(36);
}

const shorten = (text, limit) => text.length > limit ? `${text.slice(0, limit)}… ${digest(text)}` : text;

// Writes the data in a value as JSON without running its getters or toJSON. It returns undefined for what holds no
// data. In a value past MEMORY_LIMIT each long list is written as its count and a digest, and past a hundred times
// that the result is null, since a cut that moves would look like a change.
//
// guide.keysOf(instance) chooses the members of class instances, guide.hiddenIn(object) gives private fields and weak
// entries, guide.skips(object) leaves one out, and guide.meet(callable, key) is told of functions.
const serialize = (() => {
  const DEPTH_LIMIT = 9;
  const TEXT_LIMIT = 2000;
  const LONG_LIST = 200;
  // Past a few class instances, one inside another, lies a library's machinery.
  const INSTANCE_LIMIT = 3;
  const isInstance = object => !isPlain(object) && !Array.isArray(object) && !(object instanceof Map);
  const tooLarge = {};
  const { toString: tagOf } = Object.prototype;

  function writer(guide, summarize) {
    const above = new Set();
    let budget = summarize ? 100 * MEMORY_LIMIT : MEMORY_LIMIT;

    const summed = (count, text) => summarize && count > LONG_LIST ? `{${stringify(COUNT_KEY)}:${count},"digest":"${digest(text)}"}` : text;
    const list = values => summed(values.length, `[${values.map(value => write(value) ?? 'null').join()}]`);

    function record(entries) {
      const members = [];
      for (const [key, value] of entries) {
        const text = write(value, key);
        if (text !== undefined) members.push(`${stringify(String(key))}:${text}`);
      }
      return summed(members.length, `{${members.join()}}`);
    }

    function contents(object) {
      if (Array.isArray(object) || object instanceof Set) return list([...object]);
      if (ArrayBuffer.isView(object)) return object.length <= 256 ? stringify(object.join()) : undefined;
      if (object instanceof Map) return list([...object].map(([id, value]) => ({ id, value })));
      if (object instanceof WeakMap || object instanceof WeakSet) return guide && record(guide.hiddenIn(object));
      const tag = tagOf.call(object);
      if (tag === '[object Date]') return stringify(object);
      if (tag !== '[object Object]' && tag !== '[object Module]') return undefined;
      if (guide?.skips(object) || (!isPlain(object) && [...above].filter(isInstance).length > INSTANCE_LIMIT)) return undefined;
      const keys = isPlain(object) || !guide ? keysOf(object) : guide.keysOf(object);
      const entries = keys.filter(key => !frameworks.isInternal(key)).map(key => {
        const { value, get } = describeProperty(object, key);
        if (get) guide?.meet(get, key);
        return [key, value];
      });
      return record([...entries, ...guide?.hiddenIn(object) ?? []]);
    }

    function write(wrapped, key) {
      if (budget-- <= 0) throw tooLarge;
      try {
        const value = frameworks.unwrap(wrapped);
        if (typeof value === 'function') return guide?.meet(value, key);
        if (typeof value === 'string') return stringify(shorten(value, TEXT_LIMIT));
        if (typeof value === 'bigint') return String(value);
        if (Object(value) !== value) return stringify(value);
        if (above.has(value) || above.size >= DEPTH_LIMIT) return undefined;
        above.add(value);
        try {
          return contents(value);
        } finally {
          above.delete(value);
        }
      } catch (error) {
        // Revoked proxies and windows of other origins throw when they are looked at.
        if (error === tooLarge) throw error;
        return undefined;
      }
    }
    return write;
  }

  // What was too large once is not walked again to no end.
  const hopeless = new WeakSet();

  return (root, guide) => {
    for (const summarize of hopeless.has(root) ? [] : [false, true]) {
      try {
        return writer(guide, summarize)(root);
      } catch {
        // The next way may do.
      }
    }
    if (Object(root) === root) hopeless.add(root);
    return null;
  };
})();
