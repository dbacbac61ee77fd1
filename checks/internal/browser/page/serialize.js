/* global keysOf, Map, Set, describeProperty, prototypeOf, stringify, MEMORY_LIMIT */
/* exported serialize, isPlain */

const isPlain = object => prototypeOf(object) === null || prototypeOf(object) === Object.prototype;

// Writes the data in a value as JSON without running its getters or toJSON. It returns undefined for what holds no
// data, and null when the value is past the limit, since a cut that moves would look like a change.
//
// guide.keysOf(instance) chooses the members of class instances, guide.privateOf(instance) gives their private
// fields, guide.skips(object) leaves one out, and guide.meet(callable, key) is told of functions.
const serialize = (() => {
  const DEPTH_LIMIT = 9;
  // Past a few class instances, one inside another, lies a library's machinery.
  const INSTANCE_LIMIT = 3;
  const isInstance = object => !isPlain(object) && !Array.isArray(object) && !(object instanceof Map);
  const INTERNAL = /^(?:__|\$\$|_react|_owner$|_store$|_debug)/;
  // Members that mark Angular's injectors, views and zones, and Vue's applications, components, nodes and routers.
  const MACHINERY = ['_ngOnDestroyHooks', '_lView', '_zoneDelegate', 'directiveRegistry', '_component', 'subTree', '__v_isVNode', 'currentRoute'];
  const tooLarge = {};
  const { toString: tagOf } = Object.prototype;

  // Frameworks keep a value inside bookkeeping that moves with every read.
  function unwrap(value) {
    if (typeof value === 'function') {
      const signal = Object.getOwnPropertySymbols(value).find(symbol => symbol.description === 'SIGNAL');
      return signal && !value[signal].computation ? value[signal].value : value;
    }
    if (value.__v_isRef) return value.fn ? undefined : unwrapped(value._object ? value._object[value._key] : value._rawValue);
    if ('lastRenderedReducer' in value) return value.lastRenderedState;
    if (('memoizedState' in value && 'stateNode' in value) || MACHINERY.some(key => key in value)) return undefined;
    if ('reactions' in value && 'v' in value) return value.v;
    return value.__v_raw ?? value;
  }

  const unwrapped = value => Object(value) === value ? unwrap(value) : value;

  return (root, guide) => {
    const above = new Set();
    let budget = MEMORY_LIMIT;

    const list = values => `[${values.map(value => write(value) ?? 'null').join()}]`;

    function record(entries) {
      const members = [];
      for (const [key, value] of entries) {
        const text = write(value, key);
        if (text !== undefined) members.push(`${stringify(String(key))}:${text}`);
      }
      return `{${members.join()}}`;
    }

    function contents(object) {
      if (Array.isArray(object) || object instanceof Set) return list([...object]);
      if (ArrayBuffer.isView(object)) return object.length <= 256 ? stringify(object.join()) : undefined;
      if (object instanceof Map) return list([...object].map(([id, value]) => ({ id, value })));
      const tag = tagOf.call(object);
      if (tag === '[object Date]') return stringify(object);
      if (tag !== '[object Object]' && tag !== '[object Module]') return undefined;
      if (guide?.skips(object) || (!isPlain(object) && [...above].filter(isInstance).length > INSTANCE_LIMIT)) return undefined;
      const keys = isPlain(object) || !guide ? keysOf(object) : guide.keysOf(object);
      const entries = keys.filter(key => !INTERNAL.test(key)).map(key => {
        const { value, get } = describeProperty(object, key);
        if (get) guide?.meet(get, key);
        return [key, value];
      });
      return record([...entries, ...guide?.privateOf(object) ?? []]);
    }

    function write(wrapped, key) {
      if (budget-- <= 0) throw tooLarge;
      try {
        const value = unwrapped(wrapped);
        if (typeof value === 'function') return guide?.meet(value, key);
        if (typeof value === 'string') return stringify(value.slice(0, 2000));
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

    try {
      return write(root);
    } catch {
      return null;
    }
  };
})();
