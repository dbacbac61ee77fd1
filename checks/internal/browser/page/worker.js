/* global defineProperty, stirred, stalled, endless, clock, network, sockets */

// What Go calls in a worker.
defineProperty(globalThis, '__webmcpCheck', {
  value: {
    configure({ addresses, stayed }) {
      clock.join(stayed);
      for (const address of addresses ?? []) endless.add(address);
    },

    begin: () => clock.begin(),

    async run({ mark, horizon, firings, background }) {
      await clock.runForeground({ horizon: mark, firings, done: () => false });
      const next = clock.nextAfter(mark, horizon, firings);
      if (background && !next) await clock.runBackground(horizon);
      return { next, timed: true, stalled: stalled.splice(0) };
    },

    retire() {
      clock.stop();
      network.cut();
      return true;
    },

    stirred,
    extend: clock.extend,
    release: sockets.release,
  },
});
