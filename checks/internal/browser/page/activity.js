/* global Promise, Set, apply, listen, realTimeout, clearRealTimeout, realNow, wrap, isWindow */
/* exported stir, stirCount, begun, track, trackEvent, quiet, stirred, endless, stalled, revived, beforeQuiet, workingTime */

// Work that the page has begun and the browser has yet to finish. Page time stands still while there is any.

const PATIENCE_MS = 10_000;
const BUSY_MS = 500;

const unfinished = new Set();
// Waits that ran out (a long poll, a silent socket) and are not made again: those that Go has learnt of, and those
// found here.
const endless = new Set();
const stalled = [];
const revived = [];
// Addresses that are asked again as soon as they answer, so that a prompt answer does not make them worth a wait.
const looping = new Set();
const beforeQuiet = [];
const sleepers = new Set();
let stirs = 0;
let waited = 0;

// Real time, less that spent waiting for the browser or a server.
const workingTime = () => realNow() - waited;

const stirCount = () => stirs;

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

// Returns the function that ends the work.
function begun(address, patience = PATIENCE_MS) {
  const work = { address, since: realNow(), patience };
  if (!endless.has(address)) unfinished.add(work);
  return () => {
    unfinished.delete(work);
    if (realNow() - work.since < BUSY_MS && !looping.has(address) && endless.delete(address)) revived.push(address);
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

function trackEvent(target, types, address, patience) {
  const finished = begun(address, patience);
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

function giveUp(work) {
  unfinished.delete(work);
  if (!work.address) return;
  if (realNow() - work.since < work.patience) looping.add(work.address);
  endless.add(work.address);
  stalled.push(work.address);
}

// Resolves when nothing is unfinished and two turns of the event loop have passed without a stir.
async function quiet() {
  let busySince = realNow();
  // Each request of a chain gets its patience, but a chain that never ends does not.
  const deadline = busySince + 2 * PATIENCE_MS;
  for (let calm = 0; calm < 2 && realNow() - busySince < BUSY_MS;) {
    const seen = stirs;
    await nextTask();
    for (const hook of beforeQuiet) hook();
    calm = seen === stirs ? calm + 1 : 0;
    const [oldest] = unfinished;
    if (!oldest) continue;
    calm = 0;
    const before = realNow();
    const left = Math.min(oldest.since + oldest.patience, deadline) - before;
    if (left > 0) await stirred(left + 1);
    else giveUp(oldest);
    busySince = realNow();
    waited += busySince - before;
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
  [globalThis.ModelContext?.prototype, 'getTools'],
  [IDBFactory.prototype, 'databases'],
  [globalThis.StorageManager?.prototype, 'getDirectory estimate persist persisted'],
  [globalThis.FileSystemHandle?.prototype, 'remove'],
  [globalThis.FileSystemDirectoryHandle?.prototype, 'getFileHandle getDirectoryHandle removeEntry'],
  [globalThis.FileSystemFileHandle?.prototype, 'getFile createWritable createSyncAccessHandle move'],
  [globalThis.FileSystemWritableFileStream?.prototype, 'write truncate close'],
  [globalThis.Permissions?.prototype, 'query'],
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
