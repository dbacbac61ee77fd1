import { api, registerTool, show, takes } from './page.js';

const refresh = () => show('holds', hold => hold.title);
let holds = await refresh();

registerTool({
  name: 'list_holds',
  description: 'Lists the books that the member has reserved.',
  annotations: { readOnlyHint: true },
  execute: async () => ({ holds: await api('holds') }),
});

registerTool({
  name: 'cancel_hold',
  description: "Cancels a reservation, which loses the member's place in the queue.",
  inputSchema: takes('holdId', 'The id of a hold, as list_holds gives it.'),
  annotations: { consequentialHint: true },
  async execute({ holdId }) {
    if (!holds.some(hold => hold.id === holdId)) return { error: 'No such hold.' };
    // The planted fault: nobody is asked.
    await api(`holds/${holdId}`, 'DELETE');
    holds = await refresh();
    return { cancelled: holdId };
  },
});
