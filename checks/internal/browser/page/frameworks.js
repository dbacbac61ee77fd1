/* global Set, isPlain */
/* exported frameworks */

// What is known of frameworks' insides: where each keeps the site's own data, and what is only its bookkeeping.
const frameworks = (() => {
  const nothing = () => undefined;
  const signalOf = callable => callable[Object.getOwnPropertySymbols(callable).find(symbol => symbol.description === 'SIGNAL')];

  // The first adapter whose members an object has gives the data in it.
  const ADAPTERS = [
    { name: 'Vue ref', has: ['__v_isRef'], data: ref => ref.fn ? undefined : unwrap(ref._object ? ref._object[ref._key] : ref._rawValue) },
    { name: 'Vue application', has: ['_component'], data: nothing },
    { name: 'Vue component', has: ['subTree'], data: nothing },
    { name: 'Vue node', has: ['__v_isVNode'], data: nothing },
    { name: 'Vue router', has: ['currentRoute', 'resolve'], data: nothing },
    { name: 'React state', has: ['lastRenderedReducer'], data: queue => unwrap(queue.lastRenderedState) },
    { name: 'React fiber', has: ['memoizedState', 'stateNode'], data: nothing },
    { name: 'React Router', has: ['historyAction', 'matches'], data: nothing },
    { name: 'Next.js router', has: ['canonicalUrl', 'tree'], data: nothing },
    { name: 'Next.js action queue', has: ['pending', 'last', 'dispatch', 'action'], data: nothing },
    { name: 'Svelte state', has: ['reactions', 'v'], data: source => source.v },
    { name: 'Preact signal', has: ['brand', 'peek'], data: signal => signal.peek() },
    { name: 'Angular injector', has: ['_ngOnDestroyHooks'], data: nothing },
    { name: 'Angular view', has: ['_lView'], data: nothing },
    { name: 'Angular template', has: ['directiveRegistry'], data: nothing },
    { name: 'Angular zone', has: ['_zoneDelegate'], data: nothing },
    { name: 'Angular router', has: ['navigateByUrl', 'routerState'], data: nothing },
    { name: 'RxJS subject', has: ['currentObservers', 'next'], data: subject => subject._value },
    { name: 'TanStack Query client', has: ['getQueryCache'], data: nothing },
    { name: 'TanStack Query observer', has: ['getCurrentResult'], data: nothing },
    { name: 'TanStack Query result', has: ['fetchStatus', 'refetch'], data: nothing },
    { name: 'TanStack Query mutation', has: ['mutateAsync', 'isPending'], data: nothing },
    { name: 'RTK Query cache', has: ['queries', 'mutations', 'provided'], data: nothing },
    { name: 'Apollo client', has: ['readQuery', 'writeQuery'], data: nothing },
    { name: 'SWR cache entry', has: ['_k', 'isValidating'], data: nothing },
    { name: 'Zod schema', has: ['safeParse', 'parse'], data: nothing },
    { name: 'tool hook', has: ['isExecuting', 'lastResult'], data: nothing },
  ];

  const MARKS = new Set(ADAPTERS.map(({ has }) => has[0]));

  function unwrap(value) {
    if (Object(value) !== value) return value;
    if (typeof value === 'function') {
      const signal = signalOf(value);
      return signal && !signal.computation ? signal.value : value;
    }
    // Vue's reactive objects are proxies, which have this member without listing it.
    const raw = value.__v_raw;
    if (raw && !value.__v_isRef) return raw;
    // Most objects are a site's plain records, and have none of the members.
    if (Array.isArray(value) || (isPlain(value) && !Object.getOwnPropertyNames(value).some(key => MARKS.has(key)))) return value;
    const adapter = ADAPTERS.find(({ has }) => has[0] in value && has.every(key => key in value));
    return adapter ? adapter.data(value) : value;
  }

  return {
    unwrap,
    propsOf: element => element[Object.keys(element).find(key => key.startsWith('__reactProps'))],
    isInternal: key => /^(?:__|\$\$|_react|_owner$|_store$|_debug)/.test(key),
    // React's setter leads to its state through its bound arguments, and to all of React through its target.
    isStateSetter: boundArguments => boundArguments.some(value => Object(value) === value && 'lastRenderedReducer' in value),
  };
})();
