/* global Set, WeakMap, sourceOf */
/* exported namesOf */

// The names in a function's text. This is a reading, not a parse: a name too many costs only time.
const namesOf = (() => {
  const SOURCE_LIMIT = 50_000;
  const NAME = /[A-Za-z_$\xC0-\u024F][\w$\xC0-\u024F]*/g;
  const FREE_NAME = /(?<![\w$\xC0-\u024F]|[^.]\.)[A-Za-z_$\xC0-\u024F][\w$\xC0-\u024F]*/g;
  const ASSIGNED = /(?<![\w$\xC0-\u024F.])([A-Za-z_$\xC0-\u024F][\w$\xC0-\u024F]*)\s*(?:(?:[-+*/|&?]{0,2})=(?![=>])|\+\+|--)|(?:\+\+|--)([A-Za-z_$\xC0-\u024F][\w$\xC0-\u024F]*)/g;
  const PROSE = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`$]*(?:`|(?=\$))|(?<=\})[^`${}();]*`|\/\*[^]*?\*\/|(?<![:\\])\/\/.*/g;
  const BOUND = new RegExp([
    /\b(?:let|const|var)\b\s*([\w$]+|[[{][^=;]*[\]}])/,
    /,([\w$]+|[[{][^=;()]*[\]}])=(?![=>])/,
    /\(([^()]*)\)\s*=>/,
    /([\w$]+)\s*=>/,
    /(?<!\b(?:if|for|while|switch)\s*)\(([^()]*)\)\s*\{/,
  ].map(form => form.source).join('|'), 'g');
  const known = new WeakMap();

  const captured = (text, pattern) => [...text.matchAll(pattern)].flatMap(match => match.slice(1).join().match(NAME) ?? []);

  function read(source) {
    const code = source.replace(PROSE, '""');
    const free = new Set(code.match(FREE_NAME));
    // Minifiers give locals the same short names as a bundle's top-level variables.
    for (const name of captured(code, BOUND)) if (name.length <= 2) free.delete(name);
    return {
      free,
      all: new Set(code.match(NAME)),
      assigned: captured(code, ASSIGNED).filter(name => free.has(name)),
      isClass: source.startsWith('class'),
      borrowsThis: free.has('this') && /^(?:async\s*)?(?:\(|[\w$]+\s*=>)/.test(source),
      hasPrivate: code.includes('.#'),
    };
  }

  return callable => {
    if (!known.has(callable)) known.set(callable, read(sourceOf(callable).slice(0, SOURCE_LIMIT)));
    return known.get(callable);
  };
})();
