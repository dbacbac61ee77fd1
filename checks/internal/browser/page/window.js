/* global Map, defineProperty, listen, serialize, stir, stirred, stalled, revived, endless, clock, network, sockets, tools, legacy, screen,
   choices, hands, storage, databases, memory, facts, holdsInert, refusesTools, INERT_TAG */

// What Go calls in a document.

const GRACE_MS = 1500;
const reported = new Map();
const replaceState = history.replaceState.bind(history);
let retired = false;
let markedAt = -1;
let injected = false;
let reading = false;
let answersBefore = 0;

// These listeners come before the page's own, so a document that is thrown away gets no last word.
for (const type of ['beforeunload', 'pagehide', 'unload', 'visibilitychange', 'freeze']) {
  listen(globalThis, type, event => retired && event.stopImmediatePropagation(), true);
}

listen(globalThis, 'message', stir);

// Returns the stores that differ from the last report, with null for those that are gone.
function news(stores) {
  const changed = [];
  for (const [key, text] of stores) if (reported.get(key) !== text) changed.push({ key: key.toWellFormed(), text: text.toWellFormed() });
  for (const key of reported.keys()) if (!stores.has(key)) changed.push({ key: key.toWellFormed(), text: null });
  reported.clear();
  for (const [key, text] of stores) reported.set(key, text);
  return changed;
}

defineProperty(globalThis, '__webmcpCheck', {
  value: {
    configure({ mode, addresses, items, databases: saved }) {
      legacy.use(mode);
      for (const address of addresses ?? []) endless.add(address);
      storage.seed(items ?? []);
      databases.seed(saved ?? []);
    },

    begin(withScreen) {
      clock.begin();
      answersBefore = tools.answers();
      injected = false;
      network.begin();
      screen.begin();
      if (withScreen) choices.mark();
      markedAt = screen.version();
    },

    // Runs page time forward to the mark, and says when the next timer short of the horizon is due. With watch it
    // stops a moment after new choices appear, and returns them.
    async run({ mark, horizon, firings, background, renew, watch, tool }) {
      if (renew) clock.renew();
      let checked = markedAt;
      let appeared = false;
      const done = () => {
        if (watch && checked !== screen.version()) appeared = choices.any();
        checked = screen.version();
        return appeared;
      };
      await clock.runForeground({ horizon: mark, firings, done });
      const next = appeared ? 0 : clock.nextAfter(mark, horizon, firings);
      if (next) return { next, stalled: stalled.splice(0), revived: revived.splice(0) };
      if (appeared) {
        await clock.runForeground({ horizon: clock.elapsed() + GRACE_MS, firings, done: () => false });
      } else if (background && !(watch && tools.formOf(tool)?.matches(':tool-form-active'))) {
        await clock.runBackground(horizon);
        await clock.runForeground({ horizon, firings, done });
        // The call may wait for a loop that was already running, such as a game's.
        if (watch) await clock.runBackgroundUntil(horizon, () => !tools.busy() || done());
      }
      const look = watch && (markedAt !== screen.version() || tools.busy() || tools.formOf(tool) || choices.filled().length > 0);
      return {
        interrupted: appeared,
        timed: clock.hasTimers(),
        answered: tools.answers() > answersBefore,
        registering: tools.registering(),
        panels: look ? choices.panels(tool) : [],
        stalled: stalled.splice(0),
        revived: revived.splice(0),
      };
    },

    // Takes the choices on the screen as no question.
    overlook() {
      choices.mark();
      markedAt = screen.version();
    },

    async snapshot(withStorage, horizon) {
      const stores = new Map([...memory.read(), ...withStorage ? await storage.read() : [], ...screen.text()]);
      stores.set('layout fields', serialize(screen.fields()));
      const unread = [...stores.keys()].filter(key => stores.get(key) === null);
      for (const key of unread) stores.delete(key);
      return {
        url: location.href,
        news: news(stores),
        unread,
        restless: clock.recurs(horizon),
        busy: tools.busy(),
        awaited: tools.awaited(),
        byTimer: network.byTimer(),
        bodies: network.bodies(),
        redrawn: screen.redrawn(),
        injected,
      };
    },

    async read(calls, horizon) {
      reading = true;
      const outputs = await screen.aside(() => tools.read(calls, horizon));
      reading = false;
      return outputs;
    },

    watchMarkup() {
      if (customElements.get(INERT_TAG)) return;
      customElements.define(INERT_TAG, class extends HTMLElement {
        connectedCallback() {
          injected ||= !reading;
        }
      });
    },

    retire(next) {
      retired = true;
      clock.stop();
      network.cut();
      storage.clearSession();
      if (self !== top) return true;
      self.name = '';
      if (!next?.startsWith(`${location.origin}/`)) return false;
      // Going to a fragment of the same address would not load anything.
      const elsewhere = next.includes('#') ? next.replace(/#.*/, next.split('#')[0].includes('?') ? '&' : '?') : undefined;
      // The entry's state would be handed to the next document.
      if (elsewhere || history.state !== null) replaceState(null, '', elsewhere);
      return true;
    },

    stirred,
    join: clock.join,
    extend: clock.extend,
    facts,
    refusesTools,
    holdsInert,
    release: sockets.release,
    reread: network.reread,
    items: storage.items,
    savedDatabases: databases.saved,
    refusedDatabases: databases.refusals,
    boxes: screen.boxes,
    takeThis: memory.takeThis,
    foreign: network.foreign,
    describe: tools.describe,
    executeOf: tools.executeOf,
    codeOf: tools.codeOf,
    fieldOf: tools.fieldOf,
    expectAbort: tools.expectAbort,
    lastOutput: tools.lastOutput,
    follow: memory.follow,
    absorb: memory.absorb,
    ...hands,
  },
});
