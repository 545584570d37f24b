// Numbers as people read them. One that is not known is a dash.

const known = (format) => (value) => (Number.isFinite(value) ? format(value) : '–');
const digits = (value, most) => value.toLocaleString('en', { maximumFractionDigits: most });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = known((n) => (n >= 1e5 ? compact.format(n) : digits(n, n < 1 ? 1 : 0)));

export const percent = known((share) => `${digits(100 * share, share < 0.01 ? 2 : 1)}%`);

export const millis = known((ms) => (ms >= 1000 ? `${digits(ms / 1000, 1)} s` : `${digits(ms, ms < 10 ? 1 : 0)} ms`));

export const bytes = scaled([['GiB', 2 ** 30], ['MiB', 2 ** 20], ['KiB', 2 ** 10], ['B', 1]], 1);

export const time = scaled([['d', 86400], ['h', 3600], ['min', 60], ['s', 1]], 0);

export const several = (n, noun) => `${count(n)} ${noun}${count(n) === '1' ? '' : 's'}`;

function scaled(units, decimals) {
  return known((value) => {
    const [unit, size] = units.find(([, least]) => value >= least) ?? units.at(-1);
    return `${digits(value / size, decimals)}\u00a0${unit}`;
  });
}
