/* global Promise, Set, apply, listen, realFrame, realTimeout, wrap, track, stir, stirCount, beforeQuiet, screen, PICTURED */
/* exported motion */

// Animations and drawing, which run on real time and which nobody watches.
const motion = (() => {
  let animated = -1;
  let awaitsAnimations = false;

  // Some events are sent only with the next real frame, which a hidden document may never get.
  const nextFrame = (target, type) => track(new Promise(resolve => {
    if (target) listen(target, type, resolve, { once: true });
    realFrame(resolve);
    realTimeout(resolve, 250);
  }));

  wrap(Element.prototype, 'animate', (original, self, args) => {
    screen.touch();
    stir();
    awaitsAnimations = true;
    return apply(original, self, args);
  });

  // A real view transition takes pictures of the page, and swallows clicks until it has ended.
  wrap(Document.prototype, 'startViewTransition', (_original, _self, [given]) => {
    const update = given?.update ?? given;
    const done = track(Promise.resolve().then(() => typeof update === 'function' && update()).then(() => {}));
    return { updateCallbackDone: done, ready: done, finished: done, types: new Set(given?.types), skipTransition() {}, waitUntil() {} };
  });

  // Without a graphics card, drawing a WebGL scene on the screen takes seconds. What is drawn into a buffer may be data.
  wrap(HTMLCanvasElement.prototype, 'getContext', (original, self, args) => {
    const gl = apply(original, self, args);
    for (const name of gl?.drawArrays && !PICTURED && !Object.hasOwn(gl, 'clear') ? ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'] : []) {
      wrap(gl, name, (draw, _gl, given) => gl.getParameter(gl.FRAMEBUFFER_BINDING) ? apply(draw, gl, given) : undefined);
    }
    return gl;
  });

  // Animations stand still until they are brought to their end.
  beforeQuiet.push(() => {
    if (animated === stirCount()) return;
    animated = stirCount();
    const running = screen.animations()
      .filter(animation => animation.playState === 'running' && animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime));
    for (const animation of running) animation.finish();
    if (running.length) stir();
    if (running.length && awaitsAnimations) nextFrame();
  });

  return {
    nextFrame,
    // Takes note of a type of event that the page listens for.
    heed(type) {
      awaitsAnimations ||= type === 'transitionend' || type === 'animationend';
    },
  };
})();
