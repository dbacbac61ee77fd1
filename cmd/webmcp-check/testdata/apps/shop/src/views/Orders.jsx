import { useShop } from '../store.js';
import { cancelOrder, orderTools } from '../tools/orders.js';
import { useTools } from '../tools/useTools.js';

export function Orders() {
  const orders = useShop(shop => shop.orders);
  useTools(orderTools);
  return (
    <>
      <h1>Orders</h1>
      <ul>
        {orders.map(({ id, total, status }) => (
          <li key={id}>
            {id}: ${total}, {status}
            {status === 'open' && <button onClick={() => cancelOrder(id)}>Cancel order</button>}
          </li>
        ))}
      </ul>
    </>
  );
}
