// Numbers and words as the pages print them.

/** @param {number} value @param {number} [decimals] The most to show. */
export function number(value, decimals = 2) {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

/** "1 garden", "2 gardens". @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** Never rounds the possible to 0% or the uncertain to 100%. @param {number} probability */
export function percent(probability) {
  if (probability > 0 && probability < 1e-8) return "<0.000001%";
  if (probability < 1 && probability > 0.9999) return ">99.99%";
  // However small, a chance keeps two figures.
  return `${number(probability * 100, probability && Math.max(2, -1 - Math.floor(Math.log10(probability))))}%`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c", or "a, b and 3 more". @param {string[]} items @param {number} [most] How many to name. */
export function listed(items, most = Infinity) {
  return new Intl.ListFormat("en-GB").format(items.length > most ? [...items.slice(0, most), `${number(items.length - most)} more`] : items);
}

/** "3 Mar 2027, 17:05", in this device's time zone. @param {string} time */
export function moment(time) {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
