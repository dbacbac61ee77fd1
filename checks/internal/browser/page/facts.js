/* global URL, screen, legacy, hands */
/* exported facts */

// What discovery and the rules on exposure need to know of a document.
function facts() {
  const LINK_LIMIT = 2000;
  const ID_LIMIT = 200;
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
      label: `${link.textContent} ${link.ariaLabel ?? ''}`.slice(0, 200).toWellFormed(),
      acts: link.matches('[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-delete], [onclick*=confirm]'),
      anchor: Boolean(link.hash) && link.pathname === location.pathname && Boolean(document.getElementById(link.hash.slice(1))),
    })),
    frames: screen.find('iframe[src]').map(frame => ({
      src: frame.getAttribute('src'),
      origin: resolve(frame.getAttribute('src'))?.origin ?? '',
      allowsTools: frame.featurePolicy?.allowsFeature('tools') ?? false,
    })),
    ids,
    tabs: hands.tabs(),
  };
}
