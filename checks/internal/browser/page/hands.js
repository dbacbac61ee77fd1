/* global Map, Set, describeProperty, prototypeOf, select, listen, quiet, clock, screen, choices */
/* exported hands */

// The page's side of playing the person: Go sends the real input events to the point that is found here.
const hands = (() => {
  const SAMPLES = {
    email: 'test@example.com', tel: '5550100123', url: 'https://example.com/', number: '1', password: 'Test-1234-test', time: '12:00',
  };
  const CONTROL_LIMIT = 150;
  const UNPRESSED = 'a[href]:not([href="#"], [href^="javascript:"]), :disabled, [aria-disabled=true], [aria-selected=true]';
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
    return (field.type === 'email' && dictated?.includes('@') ? dictated : SAMPLES[field.type]) ?? dictated ?? 'Test';
  }

  // A question may want a box ticked or a word typed before its button works. Each guess at the word is tried
  // until one does, and else the first stays.
  async function complete(panel, dictated) {
    const locked = select(panel, 'button, input, [role=button]').filter(choices.isDisabled);
    const stressed = select(panel, 'strong, b, code, kbd, em, mark').flatMap(screen.linesOf);
    const typed = [];
    for (const field of choices.fieldsOf(panel)) {
      if (field.matches('[type=checkbox], [type=radio]')) {
        if (!field.checked && (field.type === 'checkbox' || field.validity.valueMissing)) field.click();
      } else if (!field.value && field.type !== 'file') {
        typed.push(field);
      }
    }
    for (const box of select(panel, '[role=checkbox][aria-checked=false], [role=switch][aria-checked=false]')) box.click();
    const guesses = [...new Set([...dictated.slice(0, 1), ...stressed, ...typed.map(field => field.placeholder), ...dictated])].filter(Boolean);
    for (const guess of [...locked.length && typed.length ? guesses : [], guesses[0]]) {
      for (const field of typed) type(field, sampleFor(field, guess));
      await quiet();
      if (locked.some(control => !choices.isDisabled(control))) return;
    }
  }

  // Returns the element's middle in the top window, or null where a pointer cannot reach it.
  function aim(element) {
    aimed = element;
    landed = false;
    if (!element.isConnected) return null;
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    const box = element.getBoundingClientRect();
    const point = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    const hit = element.getRootNode().elementFromPoint(point.x, point.y);
    return element.contains(hit) || element.getRootNode().host?.contains(hit) ? screen.inTopWindow(point) : null;
  }

  // The page's controls that are no links, by their words: a badge's number comes and goes.
  function controls() {
    const labelled = new Map();
    const pressable = [...choices.controls(), ...screen.find('[role=tab], summary').filter(screen.isVisible)];
    for (const control of pressable.filter(one => !one.matches(UNPRESSED)).slice(0, CONTROL_LIMIT)) {
      const name = choices.nameOf(control);
      const label = (/\p{L}/u.test(name) ? name.replace(/\(?\d+\)?/g, '') : name).trim().slice(0, 60).toWellFormed() || `<${control.localName}#${control.id}>`;
      if (!labelled.has(label)) labelled.set(label, control);
    }
    return labelled;
  }

  const first = selector => screen.find(selector).find(screen.isVisible);

  return {
    async complete(id, dictated) {
      const { panel } = choices.offered(id);
      if (!panel.matches(':tool-form-active')) await complete(panel, dictated ?? []);
    },

    async aimAtChoice(id, horizon) {
      const { control } = choices.offered(id);
      await clock.runForeground({ horizon, firings: 100, done: () => !choices.isDisabled(control) });
      choices.mark();
      clock.extend();
      return aim(control);
    },

    // Returns a corner of the window at which a click presses nothing.
    aimAtBackdrop() {
      aimed = null;
      const corners = [[4, 4], [innerWidth - 4, innerHeight - 4], [4, innerHeight - 4]];
      const [x, y] = corners.find(corner => {
        const hit = document.elementFromPoint(...corner);
        return hit && !hit.closest('a, button, input, select, textarea, [role=button]');
      }) ?? [];
      return x ? screen.inTopWindow({ x, y }) : null;
    },

    controls: () => [...controls()].map(([label, control]) => ({
      label,
      navigates: control.matches(':is(nav, [role=navigation], [role=tablist], [role=menu], [role=menubar]) *, [role=tab]'),
      opens: control.matches('summary, [aria-haspopup], [aria-expanded=false], [popovertarget]'),
    })),

    // Returns false when there is no such control.
    aimAtControl(label) {
      const control = controls().get(label);
      return control ? aim(control) : false;
    },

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
    isPassword: selector => first(selector).type === 'password',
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
