/* global keysOf, listOf, Map, Set, WeakMap, WeakSet, describeProperty, prototypeOf, namesOf, serialize, isPlain, frameworks, tools */
/* exported memory */

// The data that a tool's execute can reach. Only DevTools can open a closure, a private field or a WeakMap, so this is
// a dialogue: wanted() names functions and objects, Go opens them, and absorb() takes what was inside.
//
// A variable counts if a followed function names it, and a method is followed if one names it. That keeps the walk
// to the tool's own code in a bundle of thousands of functions.
const memory = (() => {
  const SUBJECT_LIMIT = 40;
  const ALWAYS_REOPENED = 8;
  const TEXT_LIMIT = 4 << 20;
  const WEAK_LIMIT = 50;
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));

  let followed = [];
  let subjects = [];
  let opened = new Map();
  let mentioned = new Set();
  // The values that have been searched for functions, and the members that were passed over in them.
  let searched = new Set();
  let unmentioned = new Set();
  let batch = [];
  let exploring = false;
  // The `this` of each arrow function, and the keys that each weak collection had when it was first opened.
  const selves = new Map();
  let weakKeys = new Map();

  function want(subject) {
    if (!exploring || subjects.includes(subject) || subjects.length >= SUBJECT_LIMIT) return;
    subjects.push(subject);
    if (typeof subject === 'function') for (const name of namesOf(subject).all) mentioned.add(name);
  }

  function isMentioned(key) {
    if (exploring && !mentioned.has(key)) unmentioned.add(key);
    return mentioned.has(key);
  }

  const guide = {
    meet(callable, key) {
      if (exploring && (key === undefined || isMentioned(key)) && !namesOf(callable).isClass) want(callable);
    },
    keysOf(instance) {
      for (let owner = prototypeOf(instance); exploring && owner && owner !== Object.prototype; owner = prototypeOf(owner)) {
        for (const key of Object.getOwnPropertyNames(owner)) {
          const { value, get } = describeProperty(owner, key);
          const member = value ?? get;
          if (typeof member !== 'function') continue;
          if (key !== 'constructor') guide.meet(member, key);
          else if (namesOf(member).hasPrivate) want(instance);
        }
      }
      return keysOf(instance).filter(isMentioned);
    },
    // A registry of tools leads to the code of all the others.
    skips: object => typeof object.name === 'string' && !followed.includes(object.name) && 'description' in object && Boolean(tools.executeOf(object.name)),
    hiddenIn(object) {
      if (object instanceof WeakMap || object instanceof WeakSet) want(object);
      return opened.get(object)?.fields ?? [];
    },
  };

  // Later entries are left out: libraries fill such collections with whatever they have been shown.
  function weakEntries(collection, entries) {
    const pairs = listOf(entries, entry => 'key' in entry ? [entry.key, entry.value] : [entry.value, true]);
    if (!weakKeys.has(collection)) weakKeys.set(collection, pairs.length > WEAK_LIMIT ? [] : pairs.map(([key]) => key));
    const keys = weakKeys.get(collection);
    return pairs.filter(([key]) => keys.includes(key)).map(([key, value]) => [`entry${keys.indexOf(key)}`, value]);
  }

  function* variablesOf(callable) {
    const { scopes = [], fields = [] } = opened.get(callable) ?? {};
    yield* fields;
    if (selves.get(callable)) yield ['this', selves.get(callable)];
    for (const name of namesOf(callable).free) {
      const scope = scopes.find(candidate => candidate === globalThis ? !builtIn.has(name) && describeProperty(candidate, name) : describeProperty(candidate, name));
      if (scope) yield [name, describeProperty(scope, name).value];
    }
    // window.state names a global as a member.
    if (!namesOf(callable).free.has('window') && !namesOf(callable).free.has('globalThis')) return;
    for (const name of namesOf(callable).all) if (!builtIn.has(name) && describeProperty(globalThis, name)) yield [name, describeProperty(globalThis, name).value];
  }

  function read() {
    const stores = new Map();
    const values = new Map();
    let size = 0;
    const keep = (name, value, split) => {
      const text = size < TEXT_LIMIT ? serialize(value, guide) : null;
      if (text !== null) {
        size += text?.length ?? 0;
        if (text !== undefined) stores.set(`memory ${name}`, text);
      } else if (split && size < TEXT_LIMIT && isPlain(value)) {
        for (const key of keysOf(value)) keep(`${name}.${key}`, describeProperty(value, key).value, false);
      } else {
        stores.set(`memory ${name}`, null);
      }
    };
    for (const [index, subject] of [...subjects].entries()) {
      for (const [name, value] of typeof subject === 'function' && opened.has(subject) ? variablesOf(subject) : []) {
        if (exploring && searched.has(value)) continue;
        if (exploring) searched.add(value);
        if (values.has(name) && Object.is(values.get(name), value)) continue;
        keep(values.has(name) ? `${name}~${index}` : name, value, true);
        if (!values.has(name)) values.set(name, value);
      }
    }
    return stores;
  }

  // DevTools shows the `this` of an arrow function only while it runs, so Go starts each and stops it at once.
  const lacksThis = (subject, index) => typeof subject === 'function' && namesOf(subject).borrowsThis && !selves.has(subject) ? [index] : [];

  // Returns the subjects that are yet to be opened or, once there are none, the positions of those to keep opening.
  function wanted() {
    batch = subjects.filter(subject => !opened.has(subject));
    exploring &&= batch.length > 0;
    if (exploring) return Object.assign(batch, { lacking: batch.flatMap(lacksThis).join() });
    batch = subjects.filter(mayGoStale);
    return batch.map(subject => subjects.indexOf(subject)).join();
  }

  // DevTools gives a copy of a closure's variables, which is costly in a bundle. The objects in it stay live, so
  // only a function whose variables may be assigned, or an instance with private fields, is opened again.
  function mayGoStale(subject, index) {
    const { scopes } = opened.get(subject) ?? {};
    if (typeof subject !== 'function' || !scopes?.length) return Boolean(scopes) && typeof subject !== 'function';
    const variables = [...variablesOf(subject)].filter(([, value]) => typeof value !== 'function').map(([name]) => name);
    return variables.length > 0 && (index < ALWAYS_REOPENED || subjects.some(other => typeof other === 'function'
      && namesOf(other).assigned.some(name => variables.includes(name))));
  }

  return {
    // Starts over from the named tools.
    follow(names) {
      followed = names;
      subjects = [];
      opened = new Map();
      mentioned = new Set();
      weakKeys = new Map();
      searched = new Set();
      unmentioned = new Set();
      exploring = true;
      for (const entry of names.flatMap(tools.entriesOf)) want(entry);
      return wanted();
    },

    // Takes, for each of the last batch, the labels of what DevTools found in it; the values follow in one row.
    absorb(labels, deeper, ...values) {
      const walking = exploring;
      let next = 0;
      for (const [index, own] of labels.entries()) {
        const inside = { scopes: [], fields: [] };
        for (const label of own) {
          const value = values[next++];
          if (label === '[[Scopes]]') inside.scopes = listOf(value, scope => scope.object);
          else if (label === '[[Entries]]') inside.fields = weakEntries(batch[index], value);
          else if (label === '[[BoundArgs]]') inside.fields.push(...listOf(value, argument => ['()', argument]));
          else inside.fields.push([label.startsWith('#') ? label : 'this', value]);
        }
        const bound = inside.fields.filter(([name]) => name === '()');
        if (frameworks.isStateSetter(bound.map(([, value]) => value))) inside.fields = bound;
        opened.set(batch[index], inside);
      }
      exploring &&= deeper;
      // An instance that was opened shows more, and a method may be named only by a function that is met after it.
      const isOutdated = () => [...unmentioned].some(key => mentioned.has(key));
      for (let again = batch.some(subject => typeof subject !== 'function') || isOutdated(); exploring; again = true) {
        if (again) [searched, unmentioned] = [new Set(), new Set()];
        read();
        if (!isOutdated()) break;
      }
      return walking ? wanted() : null;
    },

    takeThis(index, self) {
      selves.set(batch[index], self === globalThis ? null : self);
      return true;
    },

    read,
  };
})();
