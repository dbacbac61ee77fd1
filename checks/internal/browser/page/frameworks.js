/* exported frameworks */

// What is known of frameworks' insides: where each keeps the site's own data, and what is only its bookkeeping.
const frameworks = (() => {
  const has = (...keys) => object => keys.every(key => key in object);
  const nothing = () => undefined;
  const signalOf = callable => callable[Object.getOwnPropertySymbols(callable).find(symbol => symbol.description === 'SIGNAL')];

  // The first adapter that knows an object gives the data in it.
  const ADAPTERS = [
    { name: 'Vue ref', knows: ref => ref.__v_isRef, data: ref => ref.fn ? undefined : unwrap(ref._object ? ref._object[ref._key] : ref._rawValue) },
    { name: 'Vue reactive', knows: proxy => proxy.__v_raw, data: proxy => proxy.__v_raw },
    { name: 'Vue application', knows: has('_component'), data: nothing },
    { name: 'Vue component', knows: has('subTree'), data: nothing },
    { name: 'Vue node', knows: has('__v_isVNode'), data: nothing },
    { name: 'Vue router', knows: has('currentRoute', 'resolve'), data: nothing },
    { name: 'React state', knows: has('lastRenderedReducer'), data: queue => unwrap(queue.lastRenderedState) },
    { name: 'React fiber', knows: has('memoizedState', 'stateNode'), data: nothing },
    { name: 'React Router', knows: has('historyAction', 'matches'), data: nothing },
    { name: 'Next.js router', knows: has('canonicalUrl', 'tree'), data: nothing },
    { name: 'Next.js action queue', knows: has('pending', 'last', 'dispatch', 'action'), data: nothing },
    { name: 'Svelte state', knows: has('reactions', 'v'), data: source => source.v },
    { name: 'Preact signal', knows: has('brand', 'peek'), data: signal => signal.peek() },
    { name: 'Angular injector', knows: has('_ngOnDestroyHooks'), data: nothing },
    { name: 'Angular view', knows: object => '_lView' in object || 'directiveRegistry' in object, data: nothing },
    { name: 'Angular zone', knows: has('_zoneDelegate'), data: nothing },
    { name: 'Angular router', knows: has('navigateByUrl', 'routerState'), data: nothing },
    { name: 'RxJS subject', knows: has('currentObservers', 'next'), data: subject => subject._value },
    { name: 'TanStack Query client', knows: has('getQueryCache'), data: nothing },
    { name: 'TanStack Query observer', knows: object => 'getCurrentResult' in object || 'fetchStatus' in object && 'refetch' in object, data: nothing },
    { name: 'TanStack Query mutation', knows: has('mutateAsync', 'isPending'), data: nothing },
    { name: 'RTK Query cache', knows: has('queries', 'mutations', 'provided'), data: nothing },
    { name: 'Apollo client', knows: has('readQuery', 'writeQuery'), data: nothing },
    { name: 'SWR cache entry', knows: has('_k', 'isValidating'), data: nothing },
    { name: 'Zod schema', knows: has('safeParse', 'parse'), data: nothing },
    { name: 'tool hook', knows: has('isExecuting', 'lastResult'), data: nothing },
  ];

  function unwrap(value) {
    if (Object(value) !== value) return value;
    if (typeof value === 'function') {
      const signal = signalOf(value);
      return signal && !signal.computation ? signal.value : value;
    }
    if (Array.isArray(value)) return value.__v_raw ?? value;
    const adapter = ADAPTERS.find(({ knows }) => knows(value));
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
