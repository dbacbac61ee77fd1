export async function api(path, method = 'GET', body = undefined) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: body && { 'Content-Type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`The library answered ${response.status}.`);
  return response.json();
}

// Draws a collection as the page's list.
export async function show(collection, label) {
  const records = await api(collection);
  document.querySelector('#list').replaceChildren(
    ...records.map(record => Object.assign(document.createElement('li'), { textContent: label(record) })));
  return records;
}

export const takes = (name, description) =>
  ({ type: 'object', properties: { [name]: { type: 'string', description } }, required: [name] });

export const registerTool = tool => document.modelContext?.registerTool(tool);

api('member').then(member => { document.querySelector('#member').textContent = `Card ${member.card}`; });
