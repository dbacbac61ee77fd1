/* global describeProperty, prototypeOf, listen, clock, screen, choices */
/* exported hands */

// The page's side of playing the person: Go sends the real input events to the point that is found here.
const hands = (() => {
  const SAMPLES = {
    email: 'test@example.com', tel: '5550100123', url: 'https://example.com/', number: '1', password: 'Test-1234-test', time: '12:00',
  };
  let aimed = null;
  let landed = false;
  listen(globalThis, 'click', () => { landed = true; }, true);

  // Frameworks watch the element's own setter, and would take a plain assignment for their own.
  function type(field, value) {
    let owner = prototypeOf(field);
    while (owner && !describeProperty(owner, 'value')) owner = prototypeOf(owner);
    describeProperty(owner, 'value').set.call(field, value);
    for (const name of ['input', 'change']) field.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
  }

  function sampleFor(field, dictated) {
    if (field.localName === 'select') return [...field.options].find(option => option.value)?.value ?? '';
    if (field.type === 'date') return new Date(Date.now() + 30 * 864e5).toISOString().slice(0, 10);
    return SAMPLES[field.type] ?? (dictated || field.placeholder || 'Test');
  }

  // A question may want a box ticked or a word typed before its button works.
  function complete(panel, dictated) {
    for (const field of choices.fieldsOf(panel)) {
      if (field.type === 'checkbox' || field.type === 'radio') {
        if (!field.checked && (field.type === 'checkbox' || field.validity.valueMissing)) field.click();
      } else if (!field.value && field.type !== 'file') {
        type(field, sampleFor(field, dictated));
      }
    }
  }

  // Returns the element's middle in the top window, or null where a pointer cannot reach it.
  function aim(element) {
    aimed = element;
    landed = false;
    if (!element.isConnected) return null;
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    const box = element.getBoundingClientRect();
    let point = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    const hit = element.getRootNode().elementFromPoint(point.x, point.y);
    if (!element.contains(hit) && !element.getRootNode().host?.contains(hit)) return null;
    for (let view = globalThis; view !== top; view = view.parent) {
      const frame = view.frameElement;
      if (!frame) return null;
      const outer = frame.getBoundingClientRect();
      point = { x: point.x + outer.left + frame.clientLeft, y: point.y + outer.top + frame.clientTop };
    }
    return point;
  }

  // The buttons of the page's navigation, by their words: a badge's number comes and goes.
  const tabs = () => new Map(screen.find(':is(nav, [role=navigation]) button:not(form *, :disabled), [role=tab]:not(a, [aria-selected=true])')
    .map(button => [screen.linesOf(button).join(' ').replace(/\(?\d+\)?/g, '').trim().slice(0, 60).toWellFormed(), button])
    .filter(([label]) => /\p{L}/u.test(label)));

  const first = selector => screen.find(selector).find(screen.isVisible);

  return {
    async aimAtChoice(id, agreeing, dictated, horizon) {
      const { control, panel } = choices.offered(id);
      if (agreeing && !panel.matches(':tool-form-active')) complete(panel, dictated);
      await clock.runForeground({ horizon, firings: 100, done: () => !choices.isDisabled(control) });
      choices.mark();
      clock.extend();
      return aim(control);
    },

    tabs: () => [...tabs().keys()],
    aimAtTab: label => tabs().has(label) ? aim(tabs().get(label)) : null,

    go(address, routed) {
      const link = screen.find('a[href]:not([target=_blank], [download])').find(candidate => candidate.href === address);
      if (link) {
        link.click();
      } else if (routed && !address.includes('#')) {
        history.pushState(null, '', address);
        dispatchEvent(new PopStateEvent('popstate'));
      }
      return Boolean(link) || (routed && !address.includes('#'));
    },

    has: selector => Boolean(first(selector)),
    aimAt: selector => aim(first(selector)),

    // Returns true when the field is ready for the value to be typed. Pickers take no typing.
    focusOrSet(selector, value) {
      const field = first(selector);
      const picker = field.matches('select, [type=date], [type=time], [type=datetime-local], [type=range], [type=color]');
      field.focus();
      if (picker) type(field, value);
      else field.select?.();
      return !picker;
    },

    // Something covers the control (a cookie banner, say), which a person would have put away first.
    finishClick() {
      if (!landed) aimed?.click();
      aimed = null;
    },
  };
})();
