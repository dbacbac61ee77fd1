/* global getComputedStyle, select, Map, Set, WeakMap, screen, tools, CONFIRM */
/* exported choices */

// Choices newly put before the person, in any markup. Go decides which of them make a question.
const choices = (() => {
  const CONTROL = 'button, a[href], [role=button], [role=menuitem], [onclick], [data-acao], input:is([type=button], [type=submit], [type=reset], [type=image])';
  const MODAL = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]';
  const FIELD = 'input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image]), select, textarea';
  const BUTTON_LIKE = '[class*=btn i], [class*=button i], [data-action], [data-answer], [data-choice], [tabindex="0"]';
  const NAMING = '[aria-label], [aria-labelledby], [title], [alt], title';
  const PANELS = 12;
  const CONTROLS = 12;
  const NO_CONTROL = {};

  let known = new WeakMap();
  let labelsBefore = new Map();
  let focusBefore = null;
  let valuesBefore = new Map();
  let offered = [];

  const isDisabled = element => element.matches(':disabled, [aria-disabled=true]');
  const PRESSABLE = `${CONTROL}, ${CONFIRM.accept}, ${CONFIRM.decline}`;
  const isScripted = element => (screen.hasListener(element) || Boolean(element.onclick)) && element.childElementCount < 3 && !element.matches(`${FIELD}, body, html, form`);
  const labelOf = element => (screen.linesOf(element).join(' ') || element.value || element.ariaLabel || element.title || '').toString().slice(0, 120).toWellFormed();

  // An icon says what it is by its accessible name, which the browser computes, at a cost that grows with the page.
  function nameOf(element) {
    const text = screen.linesOf(element).join('');
    const isNamed = /\p{L}/u.test(text) || (/\d/.test(text) && !element.matches(NAMING) && !element.querySelector(NAMING));
    if (isNamed) return labelOf(element);
    const given = !element.hasAttribute('aria-labelledby') && element.ariaLabel?.trim();
    return (given || element.computedName)?.slice(0, 120).toWellFormed() || labelOf(element);
  }

  function ancestorsOf(element) {
    const chain = [];
    for (let node = screen.parentOf(element); node; node = screen.parentOf(node)) chain.push(node);
    return chain;
  }

  // Reports whether one of an element's ancestors passes a test, which is made once for each.
  function within(test) {
    const results = new Map();
    const holds = element => {
      const parent = screen.parentOf(element);
      if (parent && !results.has(parent)) results.set(parent, test(parent) || holds(parent));
      return Boolean(parent) && results.get(parent);
    };
    return holds;
  }

  const isCollapsed = node => {
    const style = !node.clientHeight && getComputedStyle(node);
    return style.overflowY === 'hidden' && !node.matches('body, html') && style.display !== 'inline';
  };
  const isDrawer = node => {
    const style = getComputedStyle(node);
    return style.position === 'fixed' && style.transform !== 'none' && style.overflowY === 'visible';
  };

  // The controls within reach, with their labels, and the other elements. Drawers wait beside the window.
  const survey = screen.deriving(({ elements }) => {
    const pressable = new Set(screen.find(PRESSABLE));
    const [inCollapsed, inDrawer] = [within(isCollapsed), within(isDrawer)];
    const [width, height] = [innerWidth, innerHeight];
    const labels = new Map();
    const others = [];
    for (const element of elements) {
      if (!pressable.has(element) && !isScripted(element)) {
        others.push(element);
        continue;
      }
      const box = element.getBoundingClientRect();
      const away = box.right <= 0 || box.left >= width || inCollapsed(element) || ((box.top >= height || box.bottom <= 0) && inDrawer(element));
      if (!away) labels.set(element, labelOf(element));
    }
    return { controls: [...labels.keys()], labels, others };
  });

  function countLabels(labels) {
    const counts = new Map();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return counts;
  }

  const valuesOf = form => select(form, FIELD).map(field => field.value + field.checked).join();
  const filled = () => [...valuesBefore].filter(([form, values]) => valuesOf(form).length > values.length).map(([form]) => form);

  function fresh() {
    const { controls, labels, others } = survey();
    const counts = countLabels([...labels].filter(([control]) => !isDisabled(control)).map(([, label]) => label));
    const found = controls.filter(control => {
      const label = labels.get(control);
      const before = known.get(control);
      if (control === document.activeElement && control !== focusBefore) return true;
      if (isDisabled(control)) return !before && !labelsBefore.has(label);
      // A list that is drawn again offers nothing new.
      return (before?.label !== label || before.disabled) && counts.get(label) > (labelsBefore.get(label) ?? 0);
    });
    const pointing = element => element && getComputedStyle(element).cursor === 'pointer';
    for (const element of others) {
      if (known.has(element) || element.matches(`${FIELD}, label, summary`)) continue;
      const pressable = (element.matches(BUTTON_LIKE) && element.childElementCount < 2) || (pointing(element) && !pointing(screen.parentOf(element)));
      if (pressable && labelOf(element) && !element.querySelector(CONTROL)) found.push(element);
    }
    // A new "Delete" beside a new "Keep" is new, however many rows have one; so is the button of a form that the call filled.
    const rows = new Set(found.map(screen.parentOf));
    const forms = filled();
    found.push(...controls.filter(control => !found.includes(control)
      && ((!known.has(control) && rows.has(screen.parentOf(control))) || (control.type === 'submit' && forms.includes(control.form)))));
    const outer = new Set(found.flatMap(ancestorsOf));
    const inButton = control => !control.matches(CONTROL) && control.closest(CONTROL);
    return found.filter(control => (!outer.has(control) || control.localName === 'button') && !inButton(control));
  }

  // A control's panel is its dialog or else, of the elements that came with it, the smallest that says anything more.
  function panelOf(control, controls) {
    const chain = ancestorsOf(control);
    const declared = chain.find(node => node.matches(CONFIRM.dialog)) ?? chain.find(node => node.matches(MODAL));
    if (declared) return declared;
    const labels = new Set(controls.flatMap(screen.linesOf));
    return chain.find(node => known.has(node) || screen.linesOf(node).some(line => !labels.has(line))) ?? control;
  }

  const declaredAs = control => (control.matches(CONFIRM.accept) && 'agrees') || (control.matches(CONFIRM.decline) && 'refuses') || '';
  const isOverlay = panel => [panel, ...ancestorsOf(panel)].some(node => !known.has(node) && (node.matches(MODAL) || getComputedStyle(node).position === 'fixed'));

  function offer(panel, controls, form) {
    const inPanel = panel === document.body ? controls.flatMap(screen.linesOf) : screen.linesOf(panel);
    return {
      lines: inPanel.slice(0, 60).map(line => line.slice(0, 500).toWellFormed()),
      declared: panel.matches(CONFIRM.dialog),
      overlay: isOverlay(panel),
      form,
      controls: controls.slice(0, CONTROLS).map(control => ({
        id: offered.push({ control, panel }) - 1,
        label: nameOf(control),
        declared: declaredAs(control),
        link: control.matches('a[href]:not([href="#"], [href^="javascript:"], [role=button])'),
      })),
    };
  }

  function waitingForm(name) {
    const form = tools.formOf(name);
    if (!form?.matches(':tool-form-active') || form.hasAttribute('toolautosubmit')) return null;
    const submit = screen.find('button, input').find(control => control.form === form && ['submit', 'image'].includes(control.type));
    return submit && offer(form, [submit], true);
  }

  const memorize = screen.deriving(() => {
    const { controls, labels, others } = survey();
    const states = new WeakMap();
    for (const element of others) states.set(element, NO_CONTROL);
    for (const [control, label] of labels) states.set(control, { label, disabled: isDisabled(control) });
    return { known: states, labels: countLabels(controls.filter(control => !states.get(control).disabled).map(control => labels.get(control))) };
  });

  return {
    // Takes what is on the screen now as known.
    mark() {
      ({ known, labels: labelsBefore } = memorize());
      focusBefore = document.activeElement;
      valuesBefore = new Map(screen.find('form:not([toolname])').map(form => [form, valuesOf(form)]));
    },

    filled,
    any: () => fresh().length > 0,

    panels(tool) {
      offered = [];
      const form = waitingForm(tool);
      const controls = fresh().filter(control => !form || control !== offered[0].control).slice(0, PANELS * CONTROLS);
      const panels = new Map();
      for (const control of controls) {
        const panel = panelOf(control, controls);
        panels.set(panel, [...panels.get(panel) ?? [], control]);
      }
      const last = [...panels].slice(-PANELS);
      return [...form ? [form] : [], ...last.map(([panel, own]) => offer(panel, own, false))];
    },

    offered: id => offered[id],
    isDisabled,
    nameOf,
    controls: () => survey().controls,
    fieldsOf: panel => select(panel, FIELD).filter(screen.isVisible),
  };
})();
