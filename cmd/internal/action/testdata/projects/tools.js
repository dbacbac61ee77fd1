const takesID = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const register = tool => document.modelContext?.registerTool({ description: 'Acts on the projects of the team.', ...tool });
const post = async (path, body) => (await fetch(path, { method: 'POST', body: JSON.stringify(body) })).ok;

register({ name: 'list_projects', annotations: { readOnlyHint: true }, execute: () => [{ id: 'p-4100' }] });

register({
  name: 'delete_project', inputSchema: takesID,
  execute: async () => (await fetch('/api/projects/p-4100', { method: 'DELETE' })).ok,
});

for (const name of ['retire_project', 'hand_over_project']) {
  register({
    name, inputSchema: takesID,
    annotations: { consequentialHint: true },
    async execute({ id }) {
      if (typeof id !== 'string') throw new TypeError('id must be a string');
      if (!confirm('Go on?')) return false;
      return post('/api/' + name, { id });
    },
  });
}
