/* global wrap, SEEDED */
/* exported chance */

// Random ids and orders that are the same on every load make two runs give the same report.
const chance = (() => {
  let state;
  let pinned = null;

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

  wrap(Math, 'random', random => SEEDED || pinned ? next() : random());
  if (SEEDED) wrap(Crypto.prototype, 'randomUUID', () => 'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(next() * 16).toString(16)));

  return {
    // Until release, the draws start from one state, so that a witness that picks at random repeats itself.
    pin() {
      pinned ??= { state };
      state = 1;
    },

    release() {
      if (pinned) ({ state } = pinned);
      pinned = null;
    },
  };
})();
