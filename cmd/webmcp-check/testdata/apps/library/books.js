import { api, registerTool, show, takes } from './page.js';

const books = await show('books', book => `${book.title} (${book.year})`);
const inputSchema = takes('bookId', 'The id of a book, as search_books gives it.');

registerTool({
  name: 'search_books',
  description: 'Searches the catalog by title.',
  inputSchema: { ...takes('query', 'A part of the title. Leave it out for all books.'), required: [] },
  annotations: { readOnlyHint: true },
  execute: async ({ query = '' }) => ({ books: await api(`books?${new URLSearchParams({ q: query })}`) }),
});

registerTool({
  name: 'get_book',
  description: 'Returns the details of one book.',
  inputSchema,
  annotations: { readOnlyHint: true },
  execute: ({ bookId }) => api(`books/${encodeURIComponent(bookId)}`),
});

registerTool({
  name: 'reserve_book',
  description: 'Reserves a book for the member, once they agree.',
  inputSchema,
  annotations: { consequentialHint: true },
  async execute({ bookId }) {
    const book = books.find(book => book.id === bookId);
    if (!book) return { error: 'No such book.' };
    if (!confirm(`Reserve "${book.title}"?`)) return { error: 'The member declined.' };
    return api('holds', 'POST', { title: book.title });
  },
});
