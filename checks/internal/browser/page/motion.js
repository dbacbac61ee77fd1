/* global Promise, Set, WeakSet, apply, defineProperty, listen, realFrame, realTimeout, wrap, track, stirCount, beforeQuiet, clock, screen, PICTURED */
/* exported motion */

// Animations and drawing, which run on real time and which nobody watches.
const motion = (() => {
  const COUNTDOWN_MS = 2000;
  const DRAWINGS = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
  const counting = new WeakSet();
  let animated = -1;
  let listens = false;

  // The window is smaller than the layout in it.
  for (const [outer, inner] of [['outerWidth', 'width'], ['outerHeight', 'height']]) {
    defineProperty(globalThis, outer, { value: globalThis.screen[inner], writable: true, configurable: true, enumerable: true });
  }

  // Some events are sent only with the next real frame, which a hidden document may never get.
  const nextFrame = (target, type) => track(new Promise(resolve => {
    if (target) listen(target, type, resolve, { once: true });
    realFrame(resolve);
    realTimeout(resolve, 250);
  }));

  wrap(Element.prototype, 'animate', (original, self, args) => {
    screen.touch();
    listens = true;
    return apply(original, self, args);
  });

  // A real view transition takes pictures of the page, and swallows clicks until it has ended.
  wrap(Document.prototype, 'startViewTransition', (_original, _self, [given]) => {
    const update = given?.update ?? given;
    const done = track(Promise.resolve().then(() => typeof update === 'function' && update()).then(() => {}));
    return { updateCallbackDone: done, ready: done, finished: done, types: new Set(given?.types), skipTransition() {}, waitUntil() {} };
  });

  // Without a graphics card, a WebGL scene takes seconds to draw. What a render loop puts on the screen is left out,
  // unless the page reads it back.
  wrap(HTMLCanvasElement.prototype, 'getContext', (original, self, args) => {
    const gl = apply(original, self, args);
    if (!gl?.drawArrays || PICTURED || Object.hasOwn(gl, 'clear')) return gl;
    let isRead = gl.getContextAttributes()?.preserveDrawingBuffer;
    wrap(gl, 'readPixels', (read, _gl, given) => {
      isRead = true;
      return apply(read, gl, given);
    });
    const isUnseen = () => !isRead && clock.inFrame() && !gl.getParameter(gl.FRAMEBUFFER_BINDING);
    for (const name of DRAWINGS) wrap(gl, name, (draw, _gl, given) => isUnseen() ? undefined : apply(draw, gl, given));
    return gl;
  });

  const isHandled = element => Boolean(element) && Boolean(element.ontransitionend || element.onanimationend || isHandled(screen.parentOf(element)));
  const isAwaited = animation => listens || isHandled(animation.effect.target);
  const lengthOf = animation => animation.playState === 'running' && animation.playbackRate ? animation.effect?.getComputedTiming().endTime : undefined;

  function finish(animations) {
    for (const animation of animations) animation.finish();
    if (animations.length) screen.touch();
    if (animations.some(isAwaited)) nextFrame();
  }

  // Animations stand still until they are brought to their end: at once or, for a countdown, by the page's clock.
  beforeQuiet.push(() => {
    if (animated === stirCount()) return;
    animated = stirCount();
    const running = screen.animations().filter(animation => !counting.has(animation) && Number.isFinite(lengthOf(animation)));
    for (const animation of running.filter(one => lengthOf(one) > COUNTDOWN_MS && isAwaited(one))) {
      counting.add(animation);
      clock.after(lengthOf(animation), () => counting.delete(animation) && lengthOf(animation) && finish([animation]));
    }
    finish(running.filter(animation => !counting.has(animation)));
  });

  return {
    nextFrame,
    // Takes note of a type of event that the page listens for.
    heed(type) {
      listens ||= type === 'transitionend' || type === 'animationend';
    },
  };
})();
