export const object = (properties = {}) =>
  ({ type: 'object', properties, required: Object.keys(properties), additionalProperties: false });

export const text = description => ({ type: 'string', description });

export const productId = text('The id of a product, as search_products gives it.');
