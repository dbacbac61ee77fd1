/* global URL, apply, describeProperty, select, screen, legacy, hands, polyfilled */
/* exported facts, refusesTools */

// Resolves to whether the permissions policy keeps this document from WebMCP, as a script of the page would find out.
const refusesTools = (() => {
  const findContext = describeProperty(Document.prototype, 'modelContext')?.get;
  const getTools = globalThis.ModelContext?.prototype.getTools;
  return async () => {
    try {
      await apply(getTools, apply(findContext, document, []), []);
      return false;
    } catch (error) {
      return error.name === 'NotAllowedError';
    }
  };
})();

// A browser that does not list the feature says no for every frame, so there the attribute is read.
function frameAllowsTools({ featurePolicy, allow }) {
  if (featurePolicy?.features().includes('tools')) return featurePolicy.allowsFeature('tools');
  return allow.split(';').map(directive => directive.trim().split(/\s+/)).some(([name, first]) => name === 'tools' && first !== "'none'");
}

// What discovery and the rules on exposure need to know of a document.
async function facts(withControls) {
  const LINK_LIMIT = 2000;
  const ID_LIMIT = 200;
  const SCRIPTED = '[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete], [hx-confirm], [rel~=nofollow]';
  const asks = link => [link.onclick, ...screen.listenersOf(link)].some(handler => /confirm|prompt/i.test(handler ?? ''));
  const resolve = address => URL.parse(address, document.baseURI);

  const ids = [];
  for (const element of screen.find('*')) {
    for (const { name, value } of ids.length < ID_LIMIT ? element.attributes : []) {
      if (/^data-(?:[\w-]+-)?(?:id|sku|code|codigo|key|slug)$/.test(name) && value) ids.push({ name: name.slice('data-'.length), value });
    }
  }

  return {
    url: location.href,
    secure: isSecureContext,
    hasAPI: 'modelContext' in document,
    language: document.documentElement?.lang ?? '',
    status: document.documentElement?.dataset?.webmcp ?? '',
    html: document.contentType.includes('html'),
    seeksLegacy: legacy.sought(),
    signIn: screen.find('input[type=password]').length > 0,
    payment: screen.find('input:is([autocomplete*=cc-number], [autocomplete*=cc-csc], [name=cvv i], [name=cvc i], [name=cardnumber i], [name=card_number i], [name=card-number i])').length > 0,
    links: screen.find('a[href]:not([download]), area[href]').slice(0, LINK_LIMIT).map(link => ({
      url: resolve(link.getAttribute('href'))?.href ?? '',
      label: link.textContent.slice(0, 200).toWellFormed(),
      notes: [link, ...select(link, '[alt], [title], [aria-label]')].flatMap(part => ['title', 'alt', 'aria-label'].map(name => part.getAttribute(name)))
        .filter(Boolean).map(note => note.slice(0, 200).toWellFormed()),
      scripted: link.matches(SCRIPTED) || asks(link),
      inNavigation: Boolean(link.closest('nav, header, [role=navigation]')),
      anchor: Boolean(link.hash) && link.pathname === location.pathname && Boolean(document.getElementById(link.hash.slice(1))),
    })),
    frames: screen.find('iframe[src]').map(frame => ({
      src: frame.getAttribute('src'),
      origin: resolve(frame.getAttribute('src'))?.origin ?? '',
      allowsTools: frameAllowsTools(frame),
    })),
    ids,
    trialTokens: select(document, 'meta[http-equiv=origin-trial i]').map(meta => meta.content.toWellFormed()),
    // A custom element may hand the attributes to a form of its own, and a chat may keep a call's name in one.
    misplaced: screen.find(':is(input, select, textarea, button, [tooldescription])[toolname]:not(form)')
      .filter(element => !element.localName.includes('-') && element.getAttribute('toolname'))
      .map(element => ({ name: element.getAttribute('toolname'), description: element.getAttribute('tooldescription') ?? '', tag: element.localName })),
    controls: withControls ? hands.controls() : [],
    text: screen.linesOf(document.body).slice(0, 40).join(' ').slice(0, 500).toWellFormed(),
    polyfilled: legacy.absent() ? await polyfilled() : null,
  };
}
