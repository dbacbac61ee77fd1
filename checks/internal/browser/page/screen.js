/* global getComputedStyle, select, Map, Set, Promise, WeakMap, apply, listen, realFrame, realTimeout, wrap, track, stir, beforeQuiet, PICTURED */
/* exported screen */

// What the person sees: the visible elements and their text, through shadow roots open or closed.
const screen = (() => {
  const ELEMENT_LIMIT = 20_000;
  const PLACE_DEPTH = 4;
  const REDRAWN_LIMIT = 50;
  const UNSEEN = new Set(['SCRIPT', 'STYLE', 'NOSCRIPT', 'TEMPLATE', 'HEAD', 'svg']);
  const WATCHED = { subtree: true, childList: true, attributes: true, characterData: true };

  const { getAttribute } = Element.prototype;
  const shadows = new WeakMap();
  const roots = [document];
  const clickable = new WeakMap();
  const submitting = new WeakMap();
  let redrawn = new Map();
  let version = 0;
  let animated = -1;
  let awaitsAnimations = false;

  // Some events are sent only with the next real frame, which a hidden document may never get.
  const nextFrame = (target, type) => track(new Promise(resolve => {
    if (target) listen(target, type, resolve, { once: true });
    realFrame(resolve);
    realTimeout(resolve, 250);
  }));

  const observer = new MutationObserver(records => {
    version++;
    stir();
    for (const { target, attributeName } of records) {
      if (redrawn.size < REDRAWN_LIMIT && target.nodeType === Node.ELEMENT_NODE) redrawn.set(target, attributeName ?? '');
      if (attributeName === 'open' && target.localName === 'dialog' && !target.open) nextFrame(target, 'close');
    }
  });

  function watch(root) {
    observer.observe(root, WATCHED);
    listen(root, 'beforetoggle', () => version++, true);
    // DevTools does not tell a form that opens a window from a script that does.
    listen(root, 'formdata', () => globalThis.__webmcpCheckSend?.('{"submitted":true}'), true);
  }
  watch(document);

  wrap(Element.prototype, 'attachShadow', (original, host, args) => {
    const root = apply(original, host, args);
    shadows.set(host, root);
    roots.push(root);
    watch(root);
    return root;
  });
  wrap(EventTarget.prototype, 'addEventListener', (original, target, args) => {
    if (target && ['click', 'pointerup', 'pointerdown', 'mousedown'].includes(args[0])) clickable.set(target, [...screen.listenersOf(target).slice(-3), args[1]]);
    if (args[0] === 'submit' && target instanceof HTMLFormElement) submitting.set(target, [...screen.submitListenersOf(target).slice(-3), args[1]]);
    awaitsAnimations ||= args[0] === 'transitionend' || args[0] === 'animationend';
    return apply(original, target ?? globalThis, args);
  });
  wrap(Element.prototype, 'animate', (original, self, args) => {
    version++;
    awaitsAnimations = true;
    return apply(original, self, args);
  });
  // A real view transition takes pictures of the page, and swallows clicks until it has ended.
  wrap(Document.prototype, 'startViewTransition', (_original, _self, [given]) => {
    const update = given?.update ?? given;
    const done = track(Promise.resolve().then(() => typeof update === 'function' && update()).then(() => {}));
    return { updateCallbackDone: done, ready: done, finished: done, types: new Set(given?.types), skipTransition() {}, waitUntil() {} };
  });
  // Nobody sees what WebGL draws on the screen, and without a graphics card it takes seconds.
  for (const owner of [globalThis.WebGLRenderingContext?.prototype, globalThis.WebGL2RenderingContext?.prototype]) {
    for (const name of PICTURED ? [] : ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
      wrap(owner, name, (original, gl, args) => gl.getParameter(gl.FRAMEBUFFER_BINDING) ? apply(original, gl, args) : undefined);
    }
  }

  // CSS animations run on real time, so they are brought to their end.
  beforeQuiet.push(() => {
    if (animated === version) return;
    animated = version;
    const running = roots.flatMap(root => root.getAnimations())
      .filter(animation => animation.playState === 'running' && animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime));
    for (const animation of running) animation.finish();
    if (running.length && awaitsAnimations) nextFrame();
  });

  const shadowOf = element => shadows.get(element) ?? element.shadowRoot;
  const parentOf = node => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const isVisible = element => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const tidy = text => text.replace(/\s+/g, ' ').trim();

  function childrenOf(element) {
    const assigned = element.localName === 'slot' ? element.assignedNodes() : [];
    return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
  }

  // Calls onElement(element) and onText(text, element) for what is visible under root, in order.
  function walk(root, onElement, onText) {
    let budget = ELEMENT_LIMIT;
    const visit = (element, parentVisible) => {
      if (UNSEEN.has(element.nodeName) || budget-- <= 0) return;
      let visible = isVisible(element);
      if (visible) {
        onElement?.(element);
      } else {
        const { display, opacity } = getComputedStyle(element);
        if (display === 'none' || opacity === '0') return;
        visible = display === 'contents' && parentVisible;
      }
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(child, visible);
        else if (child.nodeType === Node.TEXT_NODE && visible && onText && /\S/.test(child.data)) onText(tidy(child.data), element);
      }
    };
    if (root) visit(root, true);
  }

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
    walk,
    parentOf,
    isVisible,
    version: () => version,
    hasListener: element => clickable.has(element),
    listenersOf: element => clickable.get(element) ?? [],
    submitListenersOf: form => submitting.get(form) ?? [],
    find: selector => roots.flatMap(root => select(root, selector)),

    linesOf(root) {
      const lines = [];
      walk(root, null, text => lines.push(text));
      return lines;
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
      walk(document.body, element => typeof element.value === 'string' && element.value && note(element.value, element), note);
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

    // The page's text, by place.
    text() {
      const places = new Map();
      const known = new Map();
      walk(document.body, null, (text, element) => {
        const place = placeOf(element, known).join(' ');
        if (!places.has(place)) places.set(place, []);
        places.get(place).push(text.slice(0, 500).toWellFormed());
      });
      return places;
    },
  };
})();
