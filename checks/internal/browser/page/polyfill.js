/* global Promise, realTimeout */
/* exported polyfilled */

// The hints of each tool, as the page's own stand-in for document.modelContext gives them to agents.
async function polyfilled() {
  // The page's clock stands still, so a polyfill that waits on a timer never answers.
  const PATIENCE_MS = 100;
  try {
    const listed = await Promise.race([document.modelContext.getTools(), new Promise(resolve => realTimeout(resolve, PATIENCE_MS, []))]);
    // An older getTools() lists no annotations at all, while the polyfill's MCP transport passes them on.
    if (!listed.some(tool => tool.annotations)) return null;
    return Object.fromEntries(listed.map(({ name, annotations }) => [name, {
      readOnly: Boolean(annotations?.readOnlyHint),
      consequential: Boolean(annotations?.consequentialHint),
      untrustedContent: Boolean(annotations?.untrustedContentHint),
    }]));
  } catch {
    return null;
  }
}
