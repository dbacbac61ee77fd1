/* exported keysOf, listOf, getComputedStyle, select, Map, Set, WeakMap, WeakSet, Promise, Proxy, URL, apply, defineProperty, describeProperty, prototypeOf,
   stringify, listen, realTimeout, clearRealTimeout, realFrame, realNow, sourceOf, isWindow, wrap, wrapGetter */

// Pages replace and delete built-ins, so the checker keeps the ones that it saw first.
const { Map, Set, WeakMap, WeakSet, Promise, Proxy, URL } = globalThis;
const { apply } = Reflect;
const { keys: keysOf, defineProperty, getOwnPropertyDescriptor: describeProperty, getPrototypeOf: prototypeOf } = Object;
const { stringify } = JSON;
const listOf = Array.from.bind(Array);
const { addEventListener } = EventTarget.prototype;
const { toString: functionSource } = Function.prototype;
const listen = (target, type, listener, options) => apply(addEventListener, target, [type, listener, options]);
const realTimeout = setTimeout.bind(globalThis);
const clearRealTimeout = clearTimeout.bind(globalThis);
const realFrame = globalThis.requestAnimationFrame?.bind(globalThis);
const realNow = performance.now.bind(performance);
const sourceOf = callable => apply(functionSource, callable, []);
const isWindow = typeof document !== 'undefined';
const getComputedStyle = globalThis.getComputedStyle?.bind(globalThis);
const finders = new Map(isWindow ? [[1, Element], [9, Document], [11, DocumentFragment]].map(([type, { prototype }]) => [type, prototype.querySelectorAll]) : []);
const select = (root, selector) => [...apply(finders.get(root.nodeType), root, [selector])];

// Puts around(original, this, arguments) in the place of a method, where the method exists.
function wrap(owner, name, around) {
  const original = owner?.[name];
  if (typeof original === 'function') owner[name] = new Proxy(original, { apply: around });
}

function wrapGetter(owner, name, around) {
  const descriptor = owner && describeProperty(owner, name);
  if (descriptor?.get) defineProperty(owner, name, { get: new Proxy(descriptor.get, { apply: around }) });
}

// Each console message would cross the DevTools pipe with a preview of its arguments.
for (const method of ['log', 'info', 'debug', 'warn', 'error', 'trace', 'table', 'dir']) console[method] = () => {};
// Frameworks in development make one of these for each element, and the debugger keeps a stack for it.
delete console.createTask;
