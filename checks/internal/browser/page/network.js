/* global Map, Set, WeakMap, Promise, Proxy, URL, apply, stringify, listen, wrap, wrapGetter, track, trackEvent */
/* exported network */

// What DevTools does not see of the network: socket messages, and which answers the page reads.
const network = (() => {
  const BODY_LIMIT = 200_000;
  const BODIES = 20;

  const waiting = new Map();
  const requested = new WeakMap();
  const consumed = new Set();
  const foreign = new Map();
  let lastMessage = 0;
  let cut = false;

  function addressOf(input) {
    const url = URL.parse(input?.url ?? input, globalThis.document?.baseURI ?? location.href);
    return url ? url.origin + url.pathname : '';
  }

  function noteRead(address, body) {
    consumed.add(address);
    if (body === undefined || foreign.size >= BODIES || !address?.startsWith('http') || address.startsWith(`${location.origin}/`)) return;
    foreign.set(address, (typeof body === 'string' ? body : stringify(body) ?? '').slice(0, BODY_LIMIT));
  }

  wrap(globalThis, 'fetch', (original, _self, args) => {
    if (cut) return new Promise(() => {});
    const address = addressOf(args[0]);
    return track(apply(original, globalThis, args), address).then(response => {
      requested.set(response, address);
      return response;
    });
  });
  const { arrayBuffer, clone } = Response.prototype;
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData']) {
    wrap(Response.prototype, name, async (original, self, args) => {
      const address = requested.get(self) ?? addressOf(self.url);
      const body = await track(apply(original, self, args), address);
      noteRead(address, name === 'json' || name === 'text' ? body : undefined);
      return body;
    });
  }
  wrapGetter(Response.prototype, 'body', (original, self) => {
    const address = requested.get(self);
    requested.delete(self);
    if (address && !self.bodyUsed && !self.headers.get('content-type')?.includes('event-stream')) {
      noteRead(address);
      track(apply(arrayBuffer, apply(clone, self, []), []), address).catch(() => {});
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
  wrap(globalThis.Navigator?.prototype, 'sendBeacon', (original, self, args) => cut || apply(original, self, args));

  // A deferred request would leave with the document, when nobody is looking.
  wrap(globalThis, 'fetchLater', (_original, _self, args) => {
    fetch(...args).catch(() => {});
    return { activated: true };
  });

  // Each message waits for Go, which holds the one policy on what may leave.
  function hold(original, socket, [data]) {
    if (socket.readyState !== 1 && socket.readyState !== 'open') return apply(original, socket, [data]);
    if (cut) return undefined;
    const id = ++lastMessage;
    const copy = ArrayBuffer.isView(data) || data instanceof ArrayBuffer ? structuredClone(data) : data;
    track(new Promise(resolve => waiting.set(id, resolve))).then(allowed => allowed && apply(original, socket, [copy])).catch(() => {});
    globalThis.__webmcpCheckSend?.(stringify({ id, url: socket.url ?? 'webrtc:', text: typeof data === 'string' ? data.slice(0, 4096) : '' }));
    return undefined;
  }
  wrap(WebSocket.prototype, 'send', hold);
  wrap(globalThis.RTCDataChannel?.prototype, 'send', hold);
  globalThis.WebSocket = WebSocket.prototype.constructor = new Proxy(WebSocket, {
    construct(target, args, subclass) {
      const socket = Reflect.construct(target, args, subclass);
      listen(socket, 'message', () => track());
      return trackEvent(socket, ['open', 'close'], addressOf(socket.url));
    },
  });
  // These write through streams that cannot be held; pages fall back on WebSocket, as in other browsers.
  delete globalThis.WebSocketStream;
  delete globalThis.WebTransport;

  return {
    release(id, allowed) {
      waiting.get(id)?.(allowed);
      waiting.delete(id);
    },
    consumed: () => [...consumed].filter(Boolean),
    foreign: () => [...foreign].map(([url, body]) => ({ url, body })),
    cut() {
      cut = true;
    },
  };
})();
