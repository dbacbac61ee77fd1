/* global Map, Set, WeakMap, Promise, URL, apply, stringify, wrap, wrapGetter, begun, track, trackEvent, clock */
/* exported network */

// What DevTools does not see of requests: which answers the page reads, and which timers send them.
const network = (() => {
  const BODY_LIMIT = 500_000;
  const BODIES = 20;
  const KEY_LENGTH = 200;
  const FIRST_EVENT_MS = 2000;

  const realFetch = fetch.bind(globalThis);
  const { arrayBuffer, clone, text: readText } = Response.prototype;
  const requested = new WeakMap();
  const foreign = new Map();
  // These start anew with each call.
  let consumed = new Set();
  let bodies = [];
  let senders = new Map();
  let cut = false;

  function addressOf(input) {
    const url = URL.parse(input?.url ?? input, globalThis.document?.baseURI ?? location.href);
    return url ? `${url.protocol}//${url.host}${url.pathname}` : '';
  }

  // A stream's head comes at once, and its body never ends.
  const bodyOf = address => address && `${address}#body`;

  function noteSent(address, body) {
    const key = `${address} ${typeof body === 'string' ? body.slice(0, KEY_LENGTH) : ''}`.toWellFormed();
    senders.set(key, (senders.get(key) ?? true) && clock.inBackground());
  }

  function noteRead(address, body) {
    consumed.add(address);
    if (body === undefined || !address?.startsWith('http')) return;
    const isForeign = !address.startsWith(`${location.origin}/`) && foreign.size < BODIES;
    if (!isForeign && bodies.length >= BODIES) return;
    const text = (typeof body === 'string' ? body : stringify(body) ?? '').slice(0, BODY_LIMIT).toWellFormed();
    if (bodies.length < BODIES && !bodies.includes(text)) bodies.push(text);
    if (isForeign) foreign.set(address, text);
  }

  wrap(globalThis, 'fetch', (original, _self, args) => {
    if (cut) return new Promise(() => {});
    const address = addressOf(args[0]);
    noteSent(address, args[1]?.body);
    return track(apply(original, globalThis, args), address).then(response => {
      requested.set(response, address);
      return response;
    });
  });
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData']) {
    wrap(Response.prototype, name, async (original, self, args) => {
      const address = requested.get(self) ?? addressOf(self.url);
      consumed.add(address);
      const body = await track(apply(original, self, args), bodyOf(address));
      noteRead(address, name === 'json' || name === 'text' ? body : undefined);
      return body;
    });
  }
  for (const name of ['ok', 'status']) {
    wrapGetter(Response.prototype, name, (original, self) => {
      consumed.add(requested.get(self));
      return apply(original, self, []);
    });
  }
  const { get: streamOf } = Object.getOwnPropertyDescriptor(Response.prototype, 'body');
  wrapGetter(Response.prototype, 'body', (original, self) => {
    const address = requested.get(self);
    requested.delete(self);
    if (address && !self.bodyUsed) {
      noteRead(address);
      const copy = apply(clone, self, []);
      const reader = self.headers.get('content-type')?.includes('event-stream') && apply(streamOf, copy, [])?.getReader();
      if (reader) reader.read().finally(begun(`message ${address}`, FIRST_EVENT_MS)).then(() => reader.cancel()).catch(() => {});
      else track(apply(arrayBuffer, copy, []), bodyOf(address)).then(bytes => noteRead(address, new TextDecoder().decode(bytes)), () => {});
    }
    return apply(original, self, []);
  });

  const request = globalThis.XMLHttpRequest?.prototype;
  wrap(request, 'open', (original, self, args) => {
    requested.set(self, addressOf(args[1]));
    return apply(original, self, args);
  });
  wrap(request, 'send', (original, self, args) => {
    if (cut) return;
    noteSent(requested.get(self), args[0]);
    apply(original, self, args);
    if (self.readyState !== self.DONE) trackEvent(self, ['loadend'], requested.get(self));
  });
  for (const name of ['response', 'responseText']) {
    wrapGetter(request, name, (original, self) => {
      const body = apply(original, self, []);
      noteRead(requested.get(self), body);
      return body;
    });
  }
  wrap(globalThis.Navigator?.prototype, 'sendBeacon', (original, self, args) => {
    noteSent(addressOf(args[0]), args[1]);
    return cut || apply(original, self, args);
  });

  // A deferred request would leave with the document, when nobody is looking.
  wrap(globalThis, 'fetchLater', (_original, _self, args) => {
    fetch(...args).catch(() => {});
    return { activated: true };
  });

  return {
    addressOf,
    noteSent,
    begin() {
      [consumed, bodies, senders] = [new Set(), [], new Map()];
    },
    consumed: () => [...consumed].filter(Boolean),
    // What only the page's own timers have sent, each as its address and the start of its body.
    byTimer: () => [...senders].filter(([, timer]) => timer).map(([key]) => key),
    bodies: () => bodies,
    foreign: () => [...foreign].map(([url, body]) => ({ url, body })),

    // Asks the page's own reads again, unseen by the page. One that fails gives null.
    reread: reads => Promise.all(reads.map(async ({ url, method, headers, body }) => {
      try {
        const response = await realFetch(url, { method, headers, body: body || undefined, credentials: 'include', cache: 'no-store' });
        return response.ok ? (await apply(readText, response, [])).slice(0, BODY_LIMIT).toWellFormed() : null;
      } catch {
        return null;
      }
    })),

    isCut: () => cut,
    cut() {
      cut = true;
    },
  };
})();
