/* global frameworks, Map, Promise, Proxy, apply, describeProperty, stringify, select, listen, realTimeout, realNow, wrap, track, stir, stirred, clock, network, chance, screen, OUTPUT_LIMIT, CANARIES */
/* exported tools */

// The page's tools as it passed them: raw hints, refusals and exposedTo show nowhere else.
const tools = (() => {
  const PATIENCE_MS = 1000;
  const LATER_MS = 125_000;
  const StackMark = Error;
  const registered = new Map();
  const refused = [];
  let last = {};
  let awaited = [];
  let calls = 0;
  let promised = 0;
  let answers = 0;
  const { getTools: nativeGetTools, registerTool: nativeRegister } = globalThis.ModelContext?.prototype ?? {};
  const findContext = describeProperty(Document.prototype, 'modelContext')?.get;
  // Not before it is needed: asked for while a frame's document is being committed, it may never answer.
  const modelContext = () => apply(findContext, document, []);
  const getTools = () => apply(nativeGetTools, modelContext(), []);

  // Keeps a flood out of the DevTools pipe, but not the canaries in it.
  function bounded(text) {
    if (text.length <= OUTPUT_LIMIT) return text;
    const beyond = CANARIES.filter(canary => text.includes(canary, OUTPUT_LIMIT - canary.length));
    return [text.slice(0, OUTPUT_LIMIT).toWellFormed(), ...beyond].join(' ');
  }

  const textOf = output => typeof output === 'string' ? output : stringify(output) ?? '';

  async function execute(entry, args) {
    calls++;
    stir();
    const call = last = { signal: args[1]?.signal, output: null };
    try {
      const output = await apply(entry.run, undefined, args);
      const text = textOf(output);
      call.output = bounded(text);
      return text.length > OUTPUT_LIMIT ? call.output : output;
    } catch (error) {
      const text = String(error?.message ?? error);
      throw text.length > OUTPUT_LIMIT ? new StackMark(bounded(text)) : error;
    } finally {
      answers++;
      awaited = network.consumed();
      stir();
    }
  }

  async function register(original, self, [definition, options, legacy]) {
    const own = definition?.execute;
    const entry = { definition, options, execute: own, run: legacy?.run ?? own, schema: schemaOf(definition), legacy: Boolean(legacy), mark: new StackMark() };
    const watched = typeof own === 'function' ? (...args) => execute(entry, args) : own;
    const passed = definition && new Proxy({}, { get: (_, key) => key === 'execute' ? watched : definition[key] });
    clock.progress();
    try {
      const result = await track(apply(original, self, [passed, options]));
      registered.set(String(definition.name), entry);
      return result;
    } catch (error) {
      if (!options?.signal?.aborted) refused.push({ ...entry, refusal: { name: String(error?.name), message: String(error?.message) } });
      throw error;
    }
  }
  wrap(globalThis.ModelContext?.prototype, 'registerTool', (original, self, args) => register(original, self, args.slice(0, 2)));

  // The spec has this method, and not every browser does.
  if (globalThis.ModelContext) {
    globalThis.ModelContext.prototype.waitForToolsUntil ??= () => {};
    wrap(globalThis.ModelContext.prototype, 'waitForToolsUntil', (original, self, args) => {
      promised++;
      Promise.resolve(args[0]).catch(() => {}).then(() => {
        promised--;
        stir();
      });
      return apply(original, self, args);
    });
  }

  function membersOf(object) {
    const members = [];
    for (const name in Object(object) === object ? object : {}) {
      if (name in Object.prototype) continue;
      members.push({ name, type: object[name] === null ? 'null' : typeof object[name], truthy: Boolean(object[name]) });
    }
    return members;
  }

  function schemaOf(definition, member = 'inputSchema') {
    try {
      return stringify(definition[member]) ?? '';
    } catch {
      return '';
    }
  }

  const codeOf = execute => typeof execute === 'function' ? String(execute).slice(0, 2000).toWellFormed() : '';

  function describe({ definition, options, execute: own, schema, legacy, mark, refusal }) {
    const { name = '', title = '', description = '', annotations } = definition ?? {};
    return {
      name: String(name),
      title: String(title),
      description: String(description),
      schema,
      // A validator's own object, such as Zod's, is no JSON Schema: a library that takes one converts it.
      outputSchema: definition?.outputSchema?.['~standard'] ? '' : schemaOf(definition, 'outputSchema'),
      members: membersOf(definition),
      annotations: membersOf(annotations),
      exposedTo: Array.isArray(options?.exposedTo) ? options.exposedTo.map(String) : [],
      source: codeOf(own),
      stack: String(mark.stack),
      legacy,
      refusal,
    };
  }

  const formOf = name => screen.find('form[toolname]').find(form => form.getAttribute('toolname') === name);

  // Chromium's schema does not say what a control's type demands of its value.
  function withFormats(schema, form) {
    const FORMATS = { email: 'email', url: 'uri', tel: 'tel', password: 'password' };
    const typed = typeof schema === 'string' ? JSON.parse(schema) : structuredClone(schema);
    for (const { name, type } of form ? select(form, 'input') : []) {
      const property = typed?.properties?.[name];
      if (property && FORMATS[type]) property.format ??= FORMATS[type];
    }
    return typed;
  }

  async function describeForm(name, listed) {
    const form = formOf(name);
    const denial = form?.getAttribute('toolautosubmit')?.match(/^(?:false|0|no|off|null|undefined)$/i);
    const tool = (await listed).find(candidate => candidate.name === name);
    return {
      name,
      title: tool?.title ?? '',
      description: tool?.description ?? '',
      schema: stringify(withFormats(tool?.inputSchema, form)) ?? '',
      // A control named "method" or "action" hides the form's own member.
      form: form && {
        autoSubmit: form.hasAttribute('toolautosubmit'),
        method: (form.getAttribute('method') ?? 'get').toUpperCase(),
        action: form.getAttribute('action') ?? '',
        issues: denial && [{ kind: 'AutoSubmitDenied', field: denial[0] }],
      },
    };
  }

  return {
    registerLegacy: (definition, options, run) => register(nativeRegister, modelContext(), [definition, options, { run }]),
    executeOf: name => registered.get(name)?.execute,
    // The functions that a call of a tool starts in: a form has its handlers for that.
    entriesOf(name) {
      const form = registered.get(name) ? null : formOf(name);
      const entries = form ? [form.onsubmit, frameworks.propsOf(form)?.onSubmit, ...screen.submitListenersOf(form)] : [registered.get(name)?.execute];
      return entries.filter(entry => typeof entry === 'function');
    },
    codeOf: name => codeOf(registered.get(name)?.execute),
    answers: () => answers,
    busy: () => calls > answers,
    registering: () => promised > 0,
    awaited: () => calls > answers ? network.consumed() : awaited,
    lastOutput: () => last.output,

    expectAbort() {
      const { signal } = last;
      if (!signal || signal.aborted || calls === answers) return;
      track(new Promise(resolve => {
        listen(signal, 'abort', resolve);
        realTimeout(resolve, PATIENCE_MS);
      }));
    },

    formOf,

    // Names a control of the named form. It is '' for the form itself, and null for any other node.
    fieldOf(name, node) {
      if (node === formOf(name)) return '';
      return node.form === formOf(name) ? node.name || node.id || node.localName : null;
    },

    // Describes the named tools, which the browser has accepted, and then those that it refused.
    async describe(named) {
      const listed = named.some(({ form }) => form) && getTools();
      const accepted = named.map(({ name, form }) => form || !registered.has(name) ? describeForm(name, listed || getTools()) : describe(registered.get(name)));
      return [...await Promise.all(accepted), ...refused.map(describe)];
    },

    // Calls witnesses in turn, without the round trips of the DevTools domain. One that does not answer gives null.
    async read(calls, horizon) {
      const outputs = calls.map(() => null);
      let finished = false;
      const { signal } = new AbortController();
      const reading = async () => {
        for (const [index, { Name: name, Input: input, Later: later }] of calls.entries()) {
          try {
            chance.pin();
            if (later) clock.shift(LATER_MS);
            if (registered.has(name)) outputs[index] = bounded(textOf(await apply(registered.get(name).run, undefined, [input, { signal }])));
          } catch (error) {
            outputs[index] = stringify({ error: bounded(String(error?.message)) });
          }
          if (later) clock.shift(-LATER_MS);
        }
        finished = true;
        stir();
      };
      await clock.aside(async () => {
        const started = realNow();
        reading();
        do await clock.runForeground({ horizon, firings: Infinity, done: () => finished });
        while (!finished && realNow() - started < 3 * PATIENCE_MS && await stirred(PATIENCE_MS));
      });
      chance.release();
      return [...outputs];
    },
  };
})();
