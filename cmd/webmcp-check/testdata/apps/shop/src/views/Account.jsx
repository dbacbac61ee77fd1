import { useShop } from '../store.js';
import { accountTools } from '../tools/account.js';
import { useTools } from '../tools/useTools.js';

export function Account() {
  const addresses = useShop(shop => shop.addresses);
  useTools(accountTools);
  return (
    <>
      <h1>Addresses</h1>
      <ul>{addresses.map(({ id, label, street }) => <li key={id}>{label}: {street}</li>)}</ul>
    </>
  );
}
