import { api, registerTool, show, takes } from './page.js';

const refresh = () => show('loans', loan => `${loan.title}, due ${loan.due}`);
const loans = await refresh();

registerTool({
  name: 'list_loans',
  description: 'Lists the books that the member has on loan.',
  annotations: { readOnlyHint: true },
  execute: async () => ({ loans: await api('loans') }),
});

registerTool({
  name: 'get_member',
  description: "Returns the member's card number and branch.",
  annotations: { readOnlyHint: true },
  execute: () => api('member'),
});

registerTool({
  name: 'renew_loan',
  description: 'Renews a loan for a fee, once the member agrees.',
  inputSchema: takes('loanId', 'The id of a loan, as list_loans gives it.'),
  annotations: { consequentialHint: true },
  async execute({ loanId }) {
    const loan = loans.find(loan => loan.id === loanId);
    if (!loan) return { error: 'No such loan.' };
    if (!confirm(`Renew "${loan.title}" for $1?`)) return { error: 'The member declined.' };
    await api('renewals', 'POST', { loanId });
    await refresh();
    return { renewed: loanId };
  },
});
