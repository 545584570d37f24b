// Every node reads 100 keys a second. Each line is one answer to the page.
const rates = new Rates();
const node = (id, uptime, more) => report(id, uptime, { localHits: 100 * uptime }, more);
const reads = (...nodes) => total(rates.measure({ nodes, lost: nodes.filter(({ isLost }) => isLost) })).reads;

expect('one report', reads(node('a', 500)), NaN);
expect('two reports', reads(node('a', 501)), 100);
expect('b joins with a long past', reads(node('a', 502), node('b', 9000, { age: 9 })), 100);
expect('b reports after ten seconds', reads(node('a', 503), node('b', 9010)), 200);
expect('b reports after one', reads(node('a', 504), node('b', 9011)), 200);
expect('b is late', reads(node('a', 506), node('b', 9011, { age: 2 })), 200);
expect('b catches up', reads(node('a', 507), node('b', 9014)), 200);
expect('b falls silent', reads(node('a', 514), node('b', 9014, { age: 7, isLost: true })), 100);
expect('b is back', reads(node('a', 523), node('b', 9030)), 200);
expect('b restarts', reads(node('a', 525), node('b', 9030, { age: 2 }), node('c', 1, { name: 'b' })), 100);
expect('and counts once', reads(node('a', 526), node('b', 9030, { age: 3 }), node('c', 2, { name: 'b' })), 200);
expect('b leaves', reads(node('a', 527), node('c', 3)), 200);

const busier = node('a', 528);
busier.caches.push({ name: 'orders', stats: { localHits: 1e6 } });
expect('a cache with a past is first reported', reads(busier), 100);

const means = new Rates(5);
const mean = (uptime, localHits) => total(means.measure({ nodes: [report('a', uptime, { localHits })], lost: [] })).reads;
mean(1, 0);
expect('a burst', mean(2, 1000), 1000);
expect('is spread over the span', mean(6, 1000), 200);
expect('and then forgotten', mean(7, 1000), 0);

const slow = new Rates();
const each = (uptime, stats, endedLoads) =>
  total(slow.measure({ nodes: [report('a', uptime, {}, { caches: [{ stats, activity: { endedLoads } }] })], lost: [] })).loadMillis;
each(1, { loads: 0, loadNanos: 0 }, 0);
expect('loads that have not ended', each(2, { loads: 7, loadNanos: 0 }, 0), NaN);
expect('end while fewer begin', each(3, { loads: 10, loadNanos: 7 * 30e9 }, 7), 30000);
return wrong;
