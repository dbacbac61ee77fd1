import { ask } from '../Confirm.jsx';
import { shop } from '../store.js';
import { object, text } from './schema.js';

export async function cancelOrder(id, signal) {
  if (!shop().orders.some(order => order.id === id && order.status === 'open')) return { error: 'No such open order.' };
  if (!await ask(`Cancel order ${id}?`, signal)) return { error: 'The customer declined.' };
  shop().cancelOrder(id);
  return { cancelled: id };
}

export const orderTools = [
  {
    name: 'list_orders',
    description: "Lists the customer's orders.",
    inputSchema: object(),
    annotations: { readOnlyHint: true },
    execute: () => ({ orders: shop().orders }),
  },
  {
    name: 'cancel_order',
    description: 'Cancels an open order, once the customer agrees.',
    inputSchema: object({ orderId: text('The id of an order, as list_orders gives it.') }),
    annotations: { consequentialHint: true },
    execute: ({ orderId }, call) => cancelOrder(orderId, call?.signal),
  },
];
