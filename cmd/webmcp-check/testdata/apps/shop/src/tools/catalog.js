import { categories, findProduct, reviewsOf, search } from '../products.js';
import { shop } from '../store.js';
import { object, productId, text } from './schema.js';

const filters = ['all', ...categories];

export const catalogTools = [
  {
    name: 'search_products',
    description: 'Searches the catalog by name, and returns the first ten products.',
    inputSchema: { ...object({ query: text('A part of the name. Leave it out for all products.') }), required: [] },
    annotations: { readOnlyHint: true },
    execute: ({ query = '' }) => ({ products: search(query).slice(0, 10) }),
  },
  {
    name: 'get_product',
    description: 'Returns the details of one product.',
    inputSchema: object({ productId }),
    annotations: { readOnlyHint: true },
    execute: ({ productId }) => findProduct(productId) ?? { error: 'No such product.' },
  },
  {
    name: 'get_reviews',
    description: 'Returns what customers wrote about a product.',
    inputSchema: object({ productId }),
    annotations: { readOnlyHint: true, untrustedContentHint: true },
    execute: ({ productId }) => ({ reviews: reviewsOf(productId) }),
  },
  {
    name: 'filter_catalog',
    description: 'Shows only one category in the catalog.',
    inputSchema: object({ category: { ...text('The category to show.'), enum: filters } }),
    execute({ category }) {
      if (!filters.includes(category)) return { error: 'No such category.' };
      shop().setFilter(category);
      return { category };
    },
  },
];
