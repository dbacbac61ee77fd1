import { useState } from 'react';
import { Link } from 'react-router';
import { categories, search } from '../products.js';
import { useShop } from '../store.js';

export function Catalog() {
  const { filter, setFilter, addToCart } = useShop();
  const [query, setQuery] = useState('');
  const shown = search(query).filter(product => filter === 'all' || product.category === filter);
  return (
    <>
      <h1>Catalog</h1>
      <input type="search" aria-label="Search" value={query} onChange={event => setQuery(event.target.value)} />
      <select aria-label="Category" value={filter} onChange={event => setFilter(event.target.value)}>
        {['all', ...categories].map(category => <option key={category}>{category}</option>)}
      </select>
      <div className="grid">
        {shown.map(product => (
          <article key={product.id}>
            <h2><Link to={`/products/${product.id}`}>{product.name}</Link></h2>
            <p>${product.price}</p>
            <button onClick={() => addToCart(product.id, 1)}>Add to cart</button>
          </article>
        ))}
      </div>
    </>
  );
}
