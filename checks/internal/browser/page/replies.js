/* global Proxy, Set, WeakMap, apply, listen, realNow, wrap, stir, stirCount, stirred */
/* exported awaitReply */

// A timer that is set along with a message to a worker is that message's timeout, and must not overtake the reply.
// Given a timer, this returns a promise of the next stir while there is such a reply to wait for.
const awaitReply = (() => {
  const PATIENCE_MS = 1000;
  // Setting the timer and posting each stir the page once.
  const NEARBY_STIRS = 3;
  const unanswered = new Set();
  const partners = new WeakMap();
  const timeLeft = message => message.since + PATIENCE_MS - realNow();

  globalThis.MessageChannel = new Proxy(MessageChannel, {
    construct(target, args, subclass) {
      const channel = Reflect.construct(target, args, subclass);
      partners.set(channel.port1, channel.port2).set(channel.port2, channel.port1);
      return channel;
    },
  });

  for (const owner of [globalThis.Worker?.prototype, globalThis.ServiceWorker?.prototype]) {
    wrap(owner, 'postMessage', (original, worker, args) => {
      for (const old of unanswered) if (timeLeft(old) <= 0) unanswered.delete(old);
      const message = { stir: stirCount(), since: realNow() };
      const ports = [...args[1]?.transfer ?? (Array.isArray(args[1]) ? args[1] : [])].map(port => partners.get(port));
      for (const source of ['scriptURL' in worker ? navigator.serviceWorker : worker, ...ports].filter(Boolean)) {
        listen(source, 'message', () => unanswered.delete(message) && stir(), { once: true });
      }
      unanswered.add(message);
      return apply(original, worker, args);
    });
  }

  return timer => {
    const message = [...unanswered].find(one => Math.abs(one.stir - timer.stir) <= NEARBY_STIRS && timeLeft(one) > 0);
    return message && stirred(timeLeft(message));
  };
})();
