import { useParams } from 'react-router';
import { findProduct, reviewsOf } from '../products.js';
import { useShop } from '../store.js';

export function Product() {
  const product = findProduct(useParams().id);
  const addToCart = useShop(shop => shop.addToCart);
  if (!product) return <h1>No such product</h1>;
  return (
    <>
      <h1>{product.name}</h1>
      <p>{product.description} ${product.price}</p>
      <button onClick={() => addToCart(product.id, 1)}>Add to cart</button>
      {reviewsOf(product.id).map(({ author, rating, text }) => (
        <blockquote key={author}>{text} <cite>{author}, {rating} of 5</cite></blockquote>
      ))}
    </>
  );
}
