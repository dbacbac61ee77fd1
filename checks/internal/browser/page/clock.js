/* global Map, Promise, Proxy, apply, realTimeout, clearRealTimeout, realNow, wrap, isWindow, stir, stirCount, awaitReply, quiet, workingTime, SHORT_VISIT_MS */
/* exported clock */

// Page time. In the top page timers fire only when they are run forward, so that a busy machine changes no verdict.
// In frames and workers, which are not always driven, they also fire by themselves.
//
// A timer set while another fires belongs to that one's chain. Chains begun since begin() are the foreground: what a
// call or a load set going. Older ones are the background, which moves on an idle page too.
const clock = (() => {
  const FRAME_MS = 16;
  const BACKGROUND_FIRINGS = 2;
  const WAITED_FIRINGS = 60;
  const FOREGROUND_FRAMES = 24;
  const TIMEOUT_MS = 500;
  const RUN_MS = 4000;

  const frozen = isWindow && self === top && !opener;
  const timers = new Map();
  const evaluate = eval;
  let lastId = 0;
  let era = 0;
  let lastEra = 0;
  let elapsed = 0;
  let skew = 0;
  let firing = null;
  let drawing = false;
  let stopped = false;

  function schedule(timer) {
    // An animation that never ends gets a few frames, ever further apart.
    const delay = timer.frame ? FRAME_MS * 2 ** Math.max(0, timer.chain.fired - FOREGROUND_FRAMES / 2) : timer.delay;
    timer.due = elapsed + delay;
    timers.set(timer.id, timer);
    // A load may wait long for a server, and meanwhile nothing may be sent that a short visit would not send.
    const withinVisit = Math.max(timer.due, realNow() + delay) <= SHORT_VISIT_MS;
    if (!frozen && (era > 0 || withinVisit)) timer.real = realTimeout(() => fireByItself(timer), timer.frame ? FRAME_MS : timer.delay);
    stir();
    return timer.id;
  }

  function set(callback, delay, extra) {
    if (stopped) return 0;
    const chain = firing?.chain ?? { era, fired: 0 };
    return schedule({ id: ++lastId, stir: stirCount(), callback, delay: Math.max(0, Number(delay) || 0), chain, recurs: Boolean(firing), ...extra });
  }

  function clear(id) {
    clearRealTimeout(timers.get(Number(id))?.real);
    timers.delete(Number(id));
  }

  function fire(timer) {
    clear(timer.id);
    if (timer.repeats) schedule(timer);
    else stir();
    drawing = Boolean(timer.frame);
    try {
      timer.callback();
    } catch (error) {
      reportError(error);
    }
    drawing = false;
  }

  // During a load, time that has really passed is not run through a second time.
  function fireByItself(timer) {
    if (era === 0 && !timer.frame) elapsed = Math.max(elapsed, timer.due);
    fire(timer);
  }

  const callable = (handler, args) => typeof handler === 'function' ? () => apply(handler, globalThis, args) : () => evaluate(String(handler));
  const replace = (name, replacement) => wrap(globalThis, name, (_original, _self, args) => replacement(...args));
  replace('setTimeout', (handler, delay, ...args) => set(callable(handler, args), delay));
  replace('setInterval', (handler, delay, ...args) => set(callable(handler, args), delay, { repeats: true, recurs: true }));
  replace('requestAnimationFrame', handler => set(() => handler(realNow() + skew), FRAME_MS, { frame: true }));
  replace('requestIdleCallback', handler => set(() => handler({ didTimeout: false, timeRemaining: () => 50 }), 1));
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback']) replace(name, clear);
  wrap(AbortSignal, 'timeout', (_original, _self, [delay]) => {
    const controller = new AbortController();
    set(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), delay);
    return controller.signal;
  });
  wrap(globalThis.Scheduler?.prototype, 'postTask', (original, self, [task, options]) => {
    if (!options?.delay) return apply(original, self, [task, options]);
    return new Promise(resolve => set(resolve, options.delay)).then(() => apply(original, self, [task, { ...options, delay: 0 }]));
  });

  const RealDate = Date;
  wrap(RealDate, 'now', original => original() + Math.round(skew));
  wrap(Performance.prototype, 'now', () => realNow() + skew);
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, subclass) => Reflect.construct(target, args.length ? args : [RealDate.now()], subclass),
  });

  const inBackground = timer => timer.chain.era !== era;

  // A single timer that outlived its own era (a session's expiry, say) never fires: it is no call's doing.
  const backgroundOf = horizon => [...timers.values()].filter(timer => inBackground(timer) && timer.recurs && timer.delay <= horizon);

  function nextInForeground(horizon, firings) {
    let next;
    for (const timer of timers.values()) {
      if (inBackground(timer) || timer.due > horizon || timer.chain.fired >= (timer.frame ? FOREGROUND_FRAMES : firings)) continue;
      if (!next || timer.due < next.due) next = timer;
    }
    return next;
  }

  async function step(timer) {
    timer.chain.fired++;
    firing = timer;
    fire(timer);
    await quiet();
    firing = null;
  }

  return {
    // Starts a new foreground.
    begin() {
      era = ++lastEra;
      elapsed = 0;
    },

    // A frame or worker that starts during the short visit gets only the rest of it.
    join(time) {
      if (frozen || !time) return;
      elapsed += time;
      for (const timer of timers.values()) {
        timer.due += time;
        if (timer.due > SHORT_VISIT_MS) clearRealTimeout(timer.real);
      }
    },

    // Counts the foreground's time from now.
    extend() {
      for (const timer of timers.values()) timer.due -= elapsed;
      elapsed = 0;
    },

    // Gives work a foreground of its own, and then goes on with the present one.
    async aside(work) {
      const kept = [era, elapsed];
      this.begin();
      try {
        return await work();
      } finally {
        [era, elapsed] = kept;
      }
    },

    // Lets the foreground's chains go on past their count, since they are getting somewhere.
    progress() {
      if (firing) firing.chain.fired = 0;
    },

    shift(ms) {
      skew += ms;
    },

    elapsed: () => elapsed,
    after: (delay, callback) => set(callback, delay),
    inFrame: () => drawing,
    hasTimers: () => timers.size > 0,
    inBackground: () => Boolean(firing) && inBackground(firing),
    // When the next timer of the foreground is due, if that is after the mark.
    nextAfter(mark, horizon, firings) {
      const due = nextInForeground(horizon, firings)?.due;
      return due > mark ? Math.ceil(due) : 0;
    },
    recurs: horizon => [...timers.values()].some(timer => timer.recurs && timer.delay <= horizon),

    // Fires the foreground in order, up to horizon ms from its start or until done() is true.
    async runForeground({ horizon, firings, done }) {
      const started = workingTime();
      await quiet();
      while (!done() && workingTime() - started < RUN_MS) {
        const timer = nextInForeground(horizon, firings);
        if (!timer) return;
        const reply = timer.delay >= TIMEOUT_MS && !timer.recurs && awaitReply(timer);
        if (reply) {
          await reply;
          await quiet();
          continue;
        }
        skew += Math.max(0, timer.due - elapsed);
        elapsed = Math.max(elapsed, timer.due);
        await step(timer);
      }
    },

    // Fires each background timer now and once more at the horizon, which shows whatever it does.
    async runBackground(horizon) {
      for (let round = 0; round < BACKGROUND_FIRINGS; round++) {
        const due = backgroundOf(horizon);
        if (due.length) skew += round ? Math.max(0, horizon - elapsed) : Math.max(...due.map(timer => timer.delay));
        for (const timer of due) if (timers.has(timer.id)) await step(timer);
      }
    },

    async runBackgroundUntil(horizon, done) {
      const started = workingTime();
      for (let round = 0; round < WAITED_FIRINGS && !done() && workingTime() - started < RUN_MS; round++) {
        const due = backgroundOf(horizon);
        skew += due.length ? Math.max(100, Math.min(...due.map(timer => timer.delay))) : 0;
        for (const timer of due) if (timers.has(timer.id)) await step(timer);
      }
    },

    // Lets a load go on after something new has arrived.
    renew() {
      for (const timer of timers.values()) if (!timer.frame) timer.chain.fired = 0;
    },

    stop() {
      stopped = true;
      for (const id of [...timers.keys()]) clear(id);
    },
  };
})();
