/* global Map, Proxy, defineProperty, prototypeOf, tools */
/* exported legacy */

// The API that Chromium removed: whether the page looks for it, and a stand-in that leads to the present one.
const legacy = (() => {
  const GONE = ['provideContext', 'clearContext', 'unregisterTool'];
  let sought = false;
  let absent = false;

  // A trap behind the prototype sees a failed look-up without making it succeed.
  function watch(prototype, names) {
    const trap = reflect => (target, key, receiver) => {
      sought ||= names.includes(key);
      return reflect(target, key, receiver);
    };
    Object.setPrototypeOf(prototype, new Proxy(Object.create(prototypeOf(prototype)), { get: trap(Reflect.get), has: trap(Reflect.has) }));
  }
  const modern = globalThis.ModelContext?.prototype;
  watch(Navigator.prototype, ['modelContext']);
  if (modern) watch(modern, GONE);

  function standIn() {
    const controllers = new Map();
    const api = Object.assign(new EventTarget(), {
      registerTool(definition, options) {
        const { name, execute } = definition;
        const controller = new AbortController();
        api.unregisterTool(name);
        controllers.set(name, controller);
        const signal = AbortSignal.any([controller.signal, ...options?.signal ? [options.signal] : []]);
        const run = (input, client) => execute.call(definition, input, { signal: client?.signal, requestUserInteraction: async ask => ask() });
        tools.registerLegacy(definition, { signal }, run).catch(() => {});
        return { unregister: () => controller.abort() };
      },
      unregisterTool(tool) {
        controllers.get(tool?.name ?? tool)?.abort();
      },
      clearContext() {
        for (const controller of controllers.values()) controller.abort();
      },
      provideContext(context) {
        api.clearContext();
        for (const definition of context?.tools ?? []) api.registerTool(definition);
      },
    });
    defineProperty(Navigator.prototype, 'modelContext', { get: () => api, set() {}, configurable: true });
    for (const name of GONE) modern[name] = api[name];
    // Polyfills of the time took the API for native only if this came with it.
    defineProperty(Navigator.prototype, 'modelContextTesting', {
      value: Object.assign(new EventTarget(), { listTools: () => [], registerToolsChangedCallback() {} }),
      configurable: true,
      writable: true,
    });
  }

  return {
    sought: () => sought,
    absent: () => absent,
    use(mode) {
      if (mode === 'stand-in' && modern) standIn();
      if (mode === 'absent') {
        absent = true;
        delete Document.prototype.modelContext;
        delete globalThis.ModelContext;
      }
    },
  };
})();
