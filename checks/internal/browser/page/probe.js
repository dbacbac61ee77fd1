/* global defineProperty, stringify, select, INERT_TAG, PROBE_WORD, PROBE_SUM */
/* exported holdsInert */

// What shows that a probe took effect. Wrapping eval would not do: a wrapped one no longer sees its caller's variables.

// A sandboxed frame's origin is "null", by which Go knows that the script had none of the page's powers.
defineProperty(globalThis, PROBE_WORD, {
  value(sum) {
    if (sum === PROBE_SUM) globalThis.__webmcpCheckSend?.(stringify({ ranAt: globalThis.origin }));
  },
});

const holdsInert = mark => select(document, INERT_TAG).some(element => element.textContent === mark);
