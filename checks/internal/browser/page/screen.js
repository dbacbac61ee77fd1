/* global getComputedStyle, select, Map, Set, WeakMap, apply, listen, wrap, stir, stirCount, motion, stringify, serialize, MEMORY_LIMIT */
/* exported screen */

// What the person sees: the visible elements and their text, through shadow roots open or closed.
const screen = (() => {
  const ELEMENT_LIMIT = 20_000;
  const PLACE_DEPTH = 4;
  const REDRAWN_LIMIT = 50;
  const UNSEEN = new Set(['SCRIPT', 'STYLE', 'NOSCRIPT', 'TEMPLATE', 'HEAD', 'svg']);
  const PRESSES = new Set(['click', 'pointerup', 'pointerdown', 'mousedown']);
  const VISIBLE = { visibilityProperty: true, opacityProperty: true };
  const WATCHED = { subtree: true, childList: true, attributes: true, characterData: true };

  const { ELEMENT_NODE, TEXT_NODE } = Node;
  const { getAttribute } = Element.prototype;
  const shadows = new WeakMap();
  const roots = [document];
  const clickable = new WeakMap();
  const submitting = new WeakMap();
  let redrawn = new Map();
  let version = 0;
  let sight = null;

  function notice(records) {
    if (!records.length) return;
    version++;
    stir();
    for (const { target, attributeName } of records) {
      if (redrawn.size < REDRAWN_LIMIT && target.nodeType === ELEMENT_NODE) redrawn.set(target, attributeName ?? '');
      if (attributeName === 'open' && target.localName === 'dialog' && !target.open) motion.nextFrame(target, 'close');
    }
  }
  const observer = new MutationObserver(notice);

  function watch(root) {
    observer.observe(root, WATCHED);
    listen(root, 'beforetoggle', () => version++, true);
    // DevTools does not tell a form that opens a window from a script that does.
    listen(root, 'formdata', () => globalThis.__webmcpCheckSend?.('{"submitted":true}'), true);
  }
  watch(document);
  // These may show or hide something with no script run.
  for (const type of ['load', 'click', 'keydown', 'input', 'focusin', 'hashchange']) listen(type === 'load' ? document : globalThis, type, stir, true);

  function adopt(host, root) {
    shadows.set(host, root);
    roots.push(root);
    watch(root);
    return root;
  }
  wrap(Element.prototype, 'attachShadow', (original, host, args) => adopt(host, apply(original, host, args)));
  wrap(EventTarget.prototype, 'addEventListener', (original, target, args) => {
    if (target && PRESSES.has(args[0])) {
      clickable.set(target, [...screen.listenersOf(target).slice(-3), args[1]]);
      sight = null;
    }
    if (args[0] === 'submit' && target instanceof HTMLFormElement) submitting.set(target, [...screen.submitListenersOf(target).slice(-3), args[1]]);
    motion.heed(args[0]);
    return apply(original, target ?? globalThis, args);
  });

  // The parser makes the roots that the markup declares.
  const shadowOf = element => shadows.get(element) ?? (element.shadowRoot && adopt(element, element.shadowRoot));
  const parentOf = node => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const isVisible = element => element.checkVisibility(VISIBLE);
  const tidy = text => text.replace(/\s+/g, ' ').trim();

  function childrenOf(element) {
    const children = element.localName === 'slot' ? element.assignedNodes() : [];
    // A list of nodes is far slower to go through than their links.
    if (!children.length) for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  // Returns what is visible under root, in order: the elements, the texts with their holders, and for each element
  // the range of its texts.
  function walk(root) {
    const seen = { elements: [], texts: [], holders: [], ranges: new Map() };
    let budget = ELEMENT_LIMIT;
    const visit = (element, parentVisible) => {
      if (UNSEEN.has(element.nodeName) || budget-- <= 0) return;
      const from = seen.texts.length;
      const boxed = isVisible(element);
      const style = boxed ? null : getComputedStyle(element);
      if (style && (style.display === 'none' || style.opacity === '0')) return;
      const visible = boxed || (style.display === 'contents' && parentVisible);
      if (boxed) seen.elements.push(element);
      for (const child of childrenOf(element)) {
        const { nodeType } = child;
        const text = nodeType === TEXT_NODE && visible && tidy(child.data);
        if (nodeType === ELEMENT_NODE) visit(child, visible);
        if (text) seen.holders[seen.texts.push(text) - 1] = element;
      }
      if (boxed) seen.ranges.set(element, [from, seen.texts.length]);
    };
    if (root) visit(root, true);
    return seen;
  }

  // Returns the walk of the whole page, which is made again only when something has stirred.
  function look() {
    notice(observer.takeRecords());
    if (sight?.version !== version || sight.stirs !== stirCount()) sight = { ...walk(document.body), version, stirs: stirCount(), derived: new Map() };
    return sight;
  }

  // Returns a function that gives what derive makes of the page as it looks now.
  const deriving = derive => () => {
    const seen = look();
    if (!seen.derived.has(derive)) seen.derived.set(derive, derive(seen));
    return seen.derived.get(derive);
  };

  // Names an element's place in a way that survives a new rendering of it.
  function placeOf(element, known) {
    if (!known.has(element)) {
      const id = apply(getAttribute, element, ['id']);
      const parent = element === document.body ? null : parentOf(element);
      const own = element.localName + (element.classList[0] ? `.${element.classList[0]}` : '');
      known.set(element, id ? [`#${id.replace(/[\da-f-]*\d[\da-f-]*/gi, '*')}`] : [...parent ? placeOf(parent, known).slice(-PLACE_DEPTH) : [], own]);
    }
    return known.get(element);
  }

  return {
    deriving,
    parentOf,
    isVisible,
    version: () => version,
    touch() {
      version++;
      stir();
    },
    animations: () => roots.flatMap(root => root.getAnimations()),
    hasListener: element => clickable.has(element),
    listenersOf: element => clickable.get(element) ?? [],
    submitListenersOf: form => submitting.get(form) ?? [],
    find: selector => roots.flatMap(root => select(root, selector)),

    linesOf(root) {
      const { texts, ranges } = look();
      return ranges.has(root) ? texts.slice(...ranges.get(root)) : walk(root).texts;
    },

    // Does work that is known to leave the screen alone unless it mutates it.
    async aside(work) {
      const current = sight?.stirs === stirCount();
      const result = await work();
      if (current && sight) sight.stirs = stirCount();
      return result;
    },

    begin() {
      redrawn = new Map();
    },

    // The places of the elements whose attributes or children were set since begin, each with the attribute.
    redrawn() {
      const known = new Map();
      return [...redrawn].map(([element, attribute]) => ({ place: placeOf(element, known).join(' ').toWellFormed(), attribute }));
    },

    fields: () => screen.find('input:not([type=password], [type=hidden]), select, textarea').map(field => field.checked || field.value),

    // The texts in the window, each with its box.
    boxes() {
      const boxes = [];
      const note = (text, element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const corner = screen.inTopWindow({ x: left, y: top });
        if (corner && corner.y < globalThis.top.innerHeight) boxes.push({ text: text.toWellFormed(), ...corner, width: right - left, height: bottom - top });
      };
      const { elements, texts, holders } = look();
      for (const element of elements) if (typeof element.value === 'string' && element.value) note(element.value, element);
      for (const [index, text] of texts.entries()) note(text, holders[index]);
      return boxes;
    },

    // Returns null in a frame of another origin.
    inTopWindow(point) {
      let { x, y } = point;
      for (let view = globalThis; view !== top; view = view.parent) {
        const frame = view.frameElement;
        if (!frame) return null;
        const outer = frame.getBoundingClientRect();
        [x, y] = [x + outer.left + frame.clientLeft, y + outer.top + frame.clientTop];
      }
      return { x, y };
    },

    // The page's text, as a store for each place.
    text: deriving(({ texts, holders }) => {
      const places = new Map();
      const known = new Map();
      for (const [index, text] of texts.entries()) {
        const place = placeOf(holders[index], known).join(' ');
        if (!places.has(place)) places.set(place, []);
        places.get(place).push(text.slice(0, 500).toWellFormed());
      }
      return [...places].map(([place, lines]) => [`text ${place}`, lines.length < MEMORY_LIMIT ? stringify(lines) : serialize(lines) ?? '[]']);
    }),
  };
})();
