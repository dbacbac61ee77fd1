/* global Promise, Set, apply, listen, realTimeout, clearRealTimeout, realNow, wrap, isWindow */
/* exported stir, track, trackEvent, quiet, stirred, endless, stalled, revived, beforeQuiet */

// Work that the page has begun and the browser has yet to finish. Page time stands still while there is any.

const PATIENCE_MS = 3000;
const BUSY_MS = 500;

const unfinished = new Set();
// Addresses that never answer (long polls): those that Go has learnt of, and those found here.
const endless = new Set();
const stalled = [];
const revived = [];
const beforeQuiet = [];
const sleepers = new Set();
let stirs = 0;

function stir() {
  stirs++;
  for (const wake of sleepers) wake();
}

// Resolves to whether anything happened within the time.
function stirred(ms) {
  return new Promise(resolve => {
    const wake = (happened = true) => {
      sleepers.delete(wake);
      clearRealTimeout(timer);
      resolve(happened);
    };
    const timer = realTimeout(wake, ms, false);
    sleepers.add(wake);
  });
}

function begun(address) {
  const work = { address, since: realNow() };
  if (!endless.has(address)) unfinished.add(work);
  return () => {
    unfinished.delete(work);
    if (realNow() - work.since < BUSY_MS && endless.delete(address)) revived.push(address);
    stir();
  };
}

async function track(promise, address) {
  const finished = begun(address);
  try {
    return await promise;
  } finally {
    finished();
  }
}

function trackEvent(target, types, address) {
  const finished = begun(address);
  for (const type of types) listen(target, type, finished, { once: true });
  return target;
}

const { port1: inbox, port2: outbox } = new MessageChannel();
const post = outbox.postMessage.bind(outbox);
const turns = [];
inbox.onmessage = () => turns.shift()();
const nextTask = () => new Promise(resolve => {
  turns.push(resolve);
  post(0);
});

// Resolves when nothing is unfinished and two turns of the event loop have passed without a stir.
async function quiet() {
  let busySince = realNow();
  const started = busySince;
  for (let calm = 0; calm < 2 && realNow() - busySince < BUSY_MS;) {
    const seen = stirs;
    await nextTask();
    for (const hook of beforeQuiet) hook();
    calm = seen === stirs ? calm + 1 : 0;
    const [oldest] = unfinished;
    if (!oldest) continue;
    calm = 0;
    const left = Math.min(oldest.since, started) + PATIENCE_MS - realNow();
    if (left > 0) {
      await stirred(left);
      busySince = realNow();
      continue;
    }
    unfinished.delete(oldest);
    if (oldest.address && realNow() - oldest.since >= PATIENCE_MS) {
      endless.add(oldest.address);
      stalled.push(oldest.address);
    }
  }
}

const promising = [
  [globalThis.SubtleCrypto?.prototype, 'digest encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey'],
  [Blob.prototype, 'text arrayBuffer bytes'],
  [globalThis.CacheStorage?.prototype, 'open match has delete keys'],
  [globalThis.Cache?.prototype, 'match matchAll add addAll put delete keys'],
  [globalThis.CookieStore?.prototype, 'get getAll set delete'],
  [globalThis.ServiceWorkerContainer?.prototype, 'register getRegistration getRegistrations'],
  [globalThis.WebAssembly, 'compile compileStreaming instantiate instantiateStreaming'],
];
for (const [owner, names] of promising) {
  for (const name of names.split(' ')) wrap(owner, name, (original, self, args) => track(apply(original, self, args)));
}

for (const name of ['open', 'deleteDatabase']) {
  wrap(IDBFactory.prototype, name, (original, self, args) => trackEvent(apply(original, self, args), ['success', 'error', 'blocked']));
}
wrap(IDBDatabase.prototype, 'transaction', (original, self, args) => trackEvent(apply(original, self, args), ['complete', 'abort']));
for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
  wrap(FileReader.prototype, name, (original, self, args) => {
    apply(original, self, args);
    trackEvent(self, ['loadend']);
  });
}

// Schedulers such as React's go on through messages. A window's own postMessage is left alone: wrapped, it would
// name the wrong window as the sender.
for (const owner of [MessagePort.prototype, globalThis.Worker?.prototype, !isWindow && globalThis, isWindow && globalThis.ServiceWorker?.prototype]) {
  wrap(owner || undefined, 'postMessage', (original, self, args) => {
    stir();
    return apply(original, self ?? globalThis, args);
  });
}
