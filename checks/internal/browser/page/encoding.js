/* global Map, Set, keysOf, listOf, defineProperty, isPlain */
/* exported encoding */

// Playwright's encoding of the keys and values in IndexedDB that JSON cannot hold.
//
// Version 1.66 writes a container as ["o", "n", 1], and a reference counts the containers from 1. Version 1.60 writes
// it as {"o": [{"k": "n", "v": 1}], "id": 1}. Both write the rest as {"d": "2026-01-01T00:00:00.000Z"} and the like.
const encoding = (() => {
  const CONSTANTS = new Map([['undefined', undefined], ['null', null], ['NaN', NaN], ['Infinity', Infinity], ['-Infinity', -Infinity], ['-0', -0]]);
  const TYPED_ARRAYS = new Map(Object.entries({
    i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array, ui32: Uint32Array,
    f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
  }));
  const bufferOf = base64 => Uint8Array.fromBase64(base64).buffer;
  const LEAVES = new Map(Object.entries({
    v: name => CONSTANTS.get(name),
    d: time => new Date(time ?? NaN),
    bi: digits => BigInt(digits),
    r: ({ p, f }) => new RegExp(p, f),
    e: ({ n, m, s }) => Object.assign(new Error(m), { name: n, stack: s }),
    ta: ({ b, k }) => new (TYPED_ARRAYS.get(k))(bufferOf(b)),
    ab: ({ b }) => bufferOf(b),
  }));

  function decode(encoded, containers = new Map()) {
    if (typeof encoded !== 'object' || encoded === null) return encoded;
    if (Array.isArray(encoded)) return fill(encoded[0], encoded.slice(1), containers.size + 1, containers);
    if (encoded.a) return fill('a', encoded.a, encoded.id, containers);
    if (encoded.o) return fill('o', encoded.o.flatMap(({ k, v }) => [k, v]), encoded.id, containers);
    if (containers.has(encoded.ref)) return containers.get(encoded.ref);
    const [tag] = keysOf(encoded);
    if (!LEAVES.has(tag)) throw new TypeError('a value is in an unknown encoding');
    return LEAVES.get(tag)(encoded[tag]);
  }

  function fill(tag, parts, id, containers) {
    const container = { a: [], o: {}, m: new Map(), s: new Set() }[tag];
    if (!container) throw new TypeError('a value is in an unknown encoding');
    containers.set(id, container);
    for (let index = 0; index < parts.length;) {
      const next = () => decode(parts[index++], containers);
      if (tag === 'a') container.push(next());
      else if (tag === 's') container.add(next());
      else if (tag === 'm') container.set(next(), next());
      else defineProperty(container, next(), { value: next(), enumerable: true, writable: true, configurable: true });
    }
    return container;
  }

  // Throws for what has no encoding, such as a Blob or a CryptoKey, and for a value that holds itself.
  function encode(value) {
    for (const [name, constant] of CONSTANTS) if (Object.is(value, constant)) return { v: name };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return value;
    if (Array.isArray(value)) return ['a', ...listOf(value, encode)];
    if (isPlain(value)) return ['o', ...keysOf(value).flatMap(key => [key, encode(value[key])])];
    if (value instanceof Map) return ['m', ...listOf(value).flat().map(encode)];
    if (value instanceof Set) return ['s', ...listOf(value, encode)];
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof ArrayBuffer) return { ab: { b: new Uint8Array(value).toBase64() } };
    for (const [k, kind] of TYPED_ARRAYS) {
      if (value instanceof kind) return { ta: { k, b: new Uint8Array(value.buffer, value.byteOffset, value.byteLength).toBase64() } };
    }
    throw new TypeError('the value has no encoding');
  }

  return { decode, encode };
})();
