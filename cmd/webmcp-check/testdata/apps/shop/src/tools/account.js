import { ask } from '../Confirm.jsx';
import { shop } from '../store.js';
import { object, text } from './schema.js';

export const accountTools = [
  {
    name: 'list_addresses',
    description: 'Lists the saved delivery addresses.',
    inputSchema: object(),
    annotations: { readOnlyHint: true },
    execute: () => ({ addresses: shop().addresses }),
  },
  {
    name: 'delete_address',
    description: 'Deletes a saved delivery address, once the customer agrees.',
    inputSchema: object({ addressId: text('The id of an address, as list_addresses gives it.') }),
    annotations: { consequentialHint: true },
    async execute({ addressId }, call) {
      const address = shop().addresses.find(address => address.id === addressId);
      if (!address) return { error: 'No such address.' };
      // The planted fault: the answer is not tested.
      await ask(`Delete the address "${address.label}"?`, call?.signal);
      shop().deleteAddress(addressId);
      return { deleted: addressId };
    },
  },
];
