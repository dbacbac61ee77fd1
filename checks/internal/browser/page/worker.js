/* global defineProperty, stirred, stalled, clock, network */

// What Go calls in a worker.
defineProperty(globalThis, '__webmcpCheck', {
  value: {
    begin: () => clock.begin(),

    async run({ horizon, firings, background }) {
      await clock.runForeground({ horizon, firings, done: () => false });
      if (background) await clock.runBackground(horizon);
      return { stalled: stalled.splice(0) };
    },

    retire() {
      clock.stop();
      network.cut();
      return true;
    },

    stirred,
    extend: clock.extend,
    release: network.release,
  },
});
