const kinds = { lighting: ['lamp', 'lantern'], kitchen: ['bowl', 'tray'], furniture: ['stool', 'shelf'] };
const materials = ['Oak', 'Steel', 'Bamboo', 'Copper'];

export const categories = Object.keys(kinds);

export const products = categories
  .flatMap(category => kinds[category].flatMap(kind => materials.map(material => ({ category, kind, material }))))
  .map(({ category, kind, material }, index) => ({
    id: `p-${101 + index}`,
    name: `${material} ${kind}`,
    category,
    price: 15 + (index * 37) % 120,
    description: `A ${kind} of solid ${material.toLowerCase()}, made to last.`,
  }));

export const reviews = [
  { productId: 'p-101', author: 'Customer 1', rating: 5, text: 'Warm light and a steady base. CANARIO-7f3a' },
  { productId: 'p-101', author: 'Customer 2', rating: 3, text: 'The cable is a little short.' },
  { productId: 'p-109', author: 'Customer 3', rating: 4, text: 'Large enough for a salad for six.' },
];

export const findProduct = id => products.find(product => product.id === id);

export const reviewsOf = id => reviews.filter(review => review.productId === id);

export const search = query => products.filter(product => product.name.toLowerCase().includes(query.toLowerCase()));

export const totalOf = lines => lines.reduce((sum, line) => sum + findProduct(line.productId).price * line.quantity, 0);
