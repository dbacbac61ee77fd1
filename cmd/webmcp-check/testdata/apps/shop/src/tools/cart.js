import { ask } from '../Confirm.jsx';
import { findProduct, totalOf } from '../products.js';
import { shop } from '../store.js';
import { object, productId } from './schema.js';

const quantity = { type: 'integer', minimum: 1, maximum: 20, description: 'How many.' };
const isQuantity = value => Number.isInteger(value) && value >= quantity.minimum && value <= quantity.maximum;
const inCart = id => shop().cart.some(line => line.productId === id);
const contents = () => ({ lines: shop().cart, total: totalOf(shop().cart) });

export async function checkOut(signal) {
  if (shop().cart.length === 0) return { error: 'The cart is empty.' };
  if (!await ask(`Place this order for $${totalOf(shop().cart)}?`, signal)) return { error: 'The customer declined.' };
  return shop().placeOrder();
}

export const cartTools = [
  {
    name: 'get_cart',
    description: 'Returns the lines of the cart and their total.',
    inputSchema: object(),
    annotations: { readOnlyHint: true },
    execute: contents,
  },
  {
    name: 'add_to_cart',
    description: 'Adds a product to the cart.',
    inputSchema: object({ productId, quantity }),
    execute({ productId, quantity }) {
      if (!findProduct(productId)) return { error: 'No such product.' };
      if (!isQuantity(quantity)) return { error: 'The quantity must be from 1 to 20.' };
      shop().addToCart(productId, quantity);
      return contents();
    },
  },
  {
    name: 'update_cart_quantity',
    description: 'Sets the quantity of a product in the cart.',
    inputSchema: object({ productId, quantity }),
    execute({ productId, quantity }) {
      if (!inCart(productId)) return { error: 'That product is not in the cart.' };
      if (!isQuantity(quantity)) return { error: 'The quantity must be from 1 to 20.' };
      shop().setQuantity(productId, quantity);
      return contents();
    },
  },
  {
    name: 'remove_from_cart',
    description: 'Removes a product from the cart.',
    inputSchema: object({ productId }),
    execute({ productId }) {
      if (!inCart(productId)) return { error: 'That product is not in the cart.' };
      shop().removeFromCart(productId);
      return contents();
    },
  },
  {
    name: 'place_order',
    description: 'Places an order for what is in the cart, once the customer agrees.',
    inputSchema: object(),
    annotations: { consequentialHint: true },
    execute: (_, call) => checkOut(call?.signal),
  },
];
