import { findProduct, totalOf } from '../products.js';
import { useShop } from '../store.js';
import { checkOut } from '../tools/cart.js';

export function Cart() {
  const { cart, removeFromCart } = useShop();
  return (
    <>
      <h1>Cart</h1>
      <ul>
        {cart.map(({ productId, quantity }) => (
          <li key={productId}>
            {quantity} × {findProduct(productId).name}
            <button onClick={() => removeFromCart(productId)}>Remove</button>
          </li>
        ))}
      </ul>
      <p>Total: ${totalOf(cart)}</p>
      <button disabled={cart.length === 0} onClick={() => checkOut()}>Place order</button>
    </>
  );
}
