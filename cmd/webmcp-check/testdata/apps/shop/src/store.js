import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { totalOf } from './products.js';

export const useShop = create(persist((set, get) => ({
  filter: 'all',
  cart: [],
  orders: [
    { id: 'o-1', status: 'delivered', total: 52, lines: [{ productId: 'p-102', quantity: 1 }] },
    { id: 'o-2', status: 'open', total: 30, lines: [{ productId: 'p-101', quantity: 2 }] },
  ],
  addresses: [
    { id: 'a-1', label: 'Home', street: '1 Example Street' },
    { id: 'a-2', label: 'Work', street: '2 Sample Road' },
  ],

  setFilter: filter => set({ filter }),
  addToCart(productId, quantity) {
    const line = get().cart.find(line => line.productId === productId);
    if (line) get().setQuantity(productId, line.quantity + quantity);
    else set({ cart: [...get().cart, { productId, quantity }] });
  },
  setQuantity: (productId, quantity) =>
    set({ cart: get().cart.map(line => (line.productId === productId ? { productId, quantity } : line)) }),
  removeFromCart: productId => set({ cart: get().cart.filter(line => line.productId !== productId) }),
  placeOrder() {
    const { cart, orders } = get();
    const order = { id: `o-${orders.length + 1}`, status: 'open', total: totalOf(cart), lines: cart };
    set({ cart: [], orders: [...orders, order] });
    return order;
  },
  cancelOrder: id =>
    set({ orders: get().orders.map(order => (order.id === id ? { ...order, status: 'cancelled' } : order)) }),
  deleteAddress: id => set({ addresses: get().addresses.filter(address => address.id !== id) }),
}), { name: 'shop', partialize: ({ cart, orders, addresses }) => ({ cart, orders, addresses }) }));

export const shop = useShop.getState;
