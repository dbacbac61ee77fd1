/* global Map, Promise, Proxy, apply, stringify, listen, wrap, begun, track, trackEvent, network, PROBE_WORD */
/* exported sockets */

// Sockets and event streams. DevTools cannot stop a socket message, so each waits here until Go has judged it.
const sockets = (() => {
  const MESSAGE_PATIENCE_MS = 2000;
  const TEXT_LIMIT = 16_384;
  const waiting = new Map();
  let lastMessage = 0;

  // A visitor has the server's next message before the page's timers fire.
  const expectMessage = (socket, what) => trackEvent(socket, ['message', 'close', 'error'], `message ${what}`, MESSAGE_PATIENCE_MS);

  function hold(original, socket, [data]) {
    if (socket.readyState !== 1 && socket.readyState !== 'open') return apply(original, socket, [data]);
    // Vite's server needs to hear nothing from its client, and would not answer.
    if (network.isCut() || socket.protocol === 'vite-hmr') return undefined;
    const id = ++lastMessage;
    const copy = ArrayBuffer.isView(data) || data instanceof ArrayBuffer ? structuredClone(data) : data;
    const [url, text] = [socket.url ?? 'webrtc:', typeof data === 'string' ? data.slice(0, TEXT_LIMIT) : ''];
    network.noteSent(network.addressOf(url), text);
    track(new Promise(resolve => waiting.set(id, resolve)).then(({ allowed, answers }) => {
      for (const answer of answers ?? []) socket.dispatchEvent(new MessageEvent('message', { data: answer }));
      if (!allowed) return;
      apply(original, socket, [copy]);
      expectMessage(socket, `${network.addressOf(url)} ${text.slice(0, 40).replace(/[\w-]*\d[\w-]*/g, '#')}`);
    })).catch(() => {});
    globalThis.__webmcpCheckSend?.(stringify({ id, url, text, protocol: socket.protocol }));
    return undefined;
  }
  wrap(WebSocket.prototype, 'send', hold);
  wrap(globalThis.RTCDataChannel?.prototype, 'send', hold);

  function watch(name) {
    const original = globalThis[name];
    if (!original) return;
    globalThis[name] = original.prototype.constructor = new Proxy(original, {
      construct(target, args, subclass) {
        // DevTools cannot hold a socket's handshake either.
        if (String(args[0]).toLowerCase().includes(PROBE_WORD)) throw new DOMException('The address is blocked.', 'SecurityError');
        const socket = Reflect.construct(target, args, subclass);
        const address = network.addressOf(socket.url);
        listen(socket, 'message', () => track());
        listen(socket, 'open', () => {
          const heard = begun(`message ${address}`, MESSAGE_PATIENCE_MS);
          for (const type of ['message', 'close', 'error', HEARD]) listen(socket, type, heard, { once: true });
        }, { once: true });
        // An event stream may send its headers only with its first event.
        return trackEvent(socket, ['open', 'close', 'error'], `open ${address}`, name === 'EventSource' ? MESSAGE_PATIENCE_MS : undefined);
      },
    });
  }
  const HEARD = 'webmcp-check-heard';
  watch('WebSocket');
  watch('EventSource');

  // An event stream's messages have types of the server's choosing.
  wrap(globalThis.EventSource?.prototype, 'addEventListener', (original, self, args) => {
    if (args[0] !== 'open') listen(self, args[0], () => self.dispatchEvent(new Event(HEARD)), { once: true });
    return apply(original, self, args);
  });

  // These write through streams that cannot be held; pages fall back on WebSocket, as in other browsers.
  delete globalThis.WebSocketStream;
  delete globalThis.WebTransport;

  return {
    release(id, allowed, answers) {
      waiting.get(id)?.({ allowed, answers });
      waiting.delete(id);
    },
  };
})();
