/* global keysOf, listOf, Map, Set, describeProperty, prototypeOf, namesOf, serialize, isPlain, tools */
/* exported memory */

// The data that a tool's execute can reach. Only DevTools can open a closure or a private field, so this is a
// dialogue: wanted() names functions and instances, Go opens them, and absorb() takes what was inside.
//
// A variable counts if a followed function names it, and a method is followed if one names it. That keeps the walk
// to the tool's own code in a bundle of thousands of functions.
const memory = (() => {
  const SUBJECT_LIMIT = 40;
  const ALWAYS_REOPENED = 8;
  const TEXT_LIMIT = 4 << 20;
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));

  let followed = [];
  let subjects = [];
  let opened = new Map();
  let mentioned = new Set();
  let batch = [];
  let exploring = false;
  let truncated = false;

  function want(subject) {
    if (!exploring || subjects.includes(subject) || subjects.length >= SUBJECT_LIMIT) return;
    subjects.push(subject);
    if (typeof subject === 'function') for (const name of namesOf(subject).all) mentioned.add(name);
  }

  const guide = {
    meet(callable, key) {
      if (exploring && (key === undefined || mentioned.has(key)) && !namesOf(callable).isClass) want(callable);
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
      return keysOf(instance).filter(key => mentioned.has(key));
    },
    // A registry of tools leads to the code of all the others.
    skips: object => typeof object.name === 'string' && !followed.includes(object.name) && 'description' in object && Boolean(tools.executeOf(object.name)),
    privateOf: instance => opened.get(instance)?.fields ?? [],
  };

  function* variablesOf(callable) {
    const { scopes = [], fields = [] } = opened.get(callable) ?? {};
    yield* fields;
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
        truncated = true;
      }
    };
    for (const [index, subject] of [...subjects].entries()) {
      for (const [name, value] of typeof subject === 'function' && opened.has(subject) ? variablesOf(subject) : []) {
        if (values.has(name) && Object.is(values.get(name), value)) continue;
        keep(values.has(name) ? `${name}~${index}` : name, value, true);
        if (!values.has(name)) values.set(name, value);
      }
    }
    return stores;
  }

  // Returns the subjects that are yet to be opened or, once there are none, the positions of those to keep opening.
  function wanted() {
    batch = subjects.filter(subject => !opened.has(subject));
    exploring &&= batch.length > 0;
    if (exploring) return batch;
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
      truncated = false;
      exploring = true;
      for (const execute of names.map(tools.executeOf)) if (execute) want(execute);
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
          else if (label === '[[BoundArgs]]') inside.fields.push(...listOf(value, argument => ['()', argument]));
          else inside.fields.push([label.startsWith('#') ? label : 'this', value]);
        }
        // React's setter leads to its state through the bound arguments, and to all of React through its target.
        if (own.includes('[[BoundArgs]]') && inside.fields.some(([, value]) => Object(value) === value && 'lastRenderedReducer' in value)) {
          inside.fields = inside.fields.filter(([name]) => name === '()');
        }
        opened.set(batch[index], inside);
      }
      exploring &&= deeper;
      // A method may be named only by a function that is met later in the same pass.
      for (let known = -1; exploring && known !== mentioned.size;) {
        known = mentioned.size;
        read();
      }
      return walking ? wanted() : null;
    },

    read,
    truncated: () => truncated,
    // DevTools does not show the `this` that an arrow function closes over.
    opaque: () => truncated || subjects.length >= SUBJECT_LIMIT
      || subjects.some(subject => !opened.has(subject) || (typeof subject === 'function' && namesOf(subject).free.has('this'))),
  };
})();
