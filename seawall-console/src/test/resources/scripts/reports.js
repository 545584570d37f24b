// What the cases share.
const { MEAN_SECONDS, Rates, total } = await import(new URL('rates.js', location));

const wrong = [];
function expect(what, actual, expected) {
  if (!Object.is(actual, expected)) wrong.push(`${what}: ${actual}, not ${expected}`);
}

const report = (id, uptime, stats, more) => ({
  id, name: id, uptime, age: 0,
  status: { redis: 'UP', sources: [] },
  caches: [{ name: 'products', stats }],
  ...more,
});
