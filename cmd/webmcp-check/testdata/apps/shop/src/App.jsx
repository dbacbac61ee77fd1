import { NavLink, Route, Routes } from 'react-router';
import { Confirm } from './Confirm.jsx';
import { useShop } from './store.js';
import { cartTools } from './tools/cart.js';
import { catalogTools } from './tools/catalog.js';
import { useTools } from './tools/useTools.js';
import { Account } from './views/Account.jsx';
import { Cart } from './views/Cart.jsx';
import { Catalog } from './views/Catalog.jsx';
import { Orders } from './views/Orders.jsx';
import { Product } from './views/Product.jsx';

export function App() {
  const count = useShop(shop => shop.cart.length);
  useTools(catalogTools);
  useTools(cartTools);
  return (
    <>
      <nav>
        <NavLink to="/">Home Goods</NavLink>
        <NavLink to="/cart">Cart ({count})</NavLink>
        <NavLink to="/orders">Orders</NavLink>
        <NavLink to="/account">Account</NavLink>
      </nav>
      <main>
        <Routes>
          <Route index element={<Catalog />} />
          <Route path="products/:id" element={<Product />} />
          <Route path="cart" element={<Cart />} />
          <Route path="orders" element={<Orders />} />
          <Route path="account" element={<Account />} />
        </Routes>
      </main>
      <Confirm />
    </>
  );
}
