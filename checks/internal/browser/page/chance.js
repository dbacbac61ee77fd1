/* global wrap, SEEDED */

// Random ids and orders that are the same on every load make two runs give the same report.
(() => {
  let state;

  function next() {
    // A page that loads again, with what it stored, must not draw the same ids a second time.
    state ??= storedLength();
    state = (state + 0x9E3779B9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85EBCA6B);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xC2B2AE35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  function storedLength() {
    try {
      return Object.values(localStorage).join().length * 0x10001;
    } catch {
      return 0;
    }
  }

  if (!SEEDED) return;
  wrap(Math, 'random', next);
  wrap(Crypto.prototype, 'randomUUID', () => 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(next() * 16).toString(16)));
})();
