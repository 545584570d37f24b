// One second of counts, with the alerts that fire, and the page's verdict.
const { narrow } = await import(new URL('fleet.js', location));
const { judge } = await import(new URL('judge.js', location));
const { h } = await import(new URL('dom.js', location));

const BANS = [{ target: '203.0.113.9', automatic: true }, { target: 'user:rude', automatic: false }];

/** `before` describes the second before: as `calm`, or by fields of its report. */
function verdict(kinds, counts, { activity, quietFor = 0, lost = [], callers, bans = BANS, before } = {}) {
  const rates = new Rates();
  const stats = { localHits: 1000, ...counts };
  rates.measure({ nodes: [report('a', 0, { localHits: before?.calm ? -1000 : 0 })], lost });
  rates.measure({ nodes: [report('a', 1, {}, before)], lost });
  const { tone, name, details } = judge(narrow({
    nodes: rates.measure({ nodes: [report('a', 2, {}, { caches: [{ name: 'products', stats, bypass: 0, activity }], callers })], lost }),
    lost,
    caches: [{
      name: 'products', largeValues: [],
      hotKeysNow: [{ key: 'home', readsPerSecond: 900 }], mostMissed: [{ key: '777', readsPerSecond: 90 }],
    }],
    alerts: kinds.map((kind) => ({ kind, title: `${kind} is so`, subject: 'products', firing: true, age: 5, quietFor })),
    bans,
  }));
  return { heading: `${tone} ${name}`, cause: h('p', {}, details.Cause ?? details.Earlier).textContent };
}

const crowd = { misses: 500, waits: 490, loads: 10 };
const expiry = { misses: 500, waits: 30, loads: 470 };
const avalanche = 'Keys of products are expired or gone. 500 reads a second miss, and its hit rate is 66.7%.';
expect('waits on one key', verdict(['LOW_HIT_RATE', 'LEASE_CONTENTION'], crowd).cause, 'The key 777 in products misses 90 times a second.');
expect('a key that is only hot', verdict(['HOT_KEY'], {}).cause, 'The key home in products has 900 reads a second.');
expect('a hot key that nobody reads now', verdict(['HOT_KEY'], { localHits: 10 }).heading, 'warn Recovering');
expect('the hot key of an earlier storm', verdict(['HOT_KEY', 'LOAD_SPIKE'], expiry).cause, avalanche);
expect('waits on many keys', verdict(['LOAD_SPIKE', 'LEASE_CONTENTION'], expiry).cause, avalanche);
expect('absent keys that reach the database', verdict(['LOAD_SPIKE', 'ABSENT_SURGE'], { ...expiry, absentKeys: 470 }).cause,
  '470 reads a second in products are of absent keys. Banned for it: 203.0.113.9.');
expect('the alert of an earlier storm', verdict(['CALLER_BANNED', 'LOAD_SPIKE'], expiry).cause, avalanche);
expect('an alert that outlasts its storm', verdict(['LOAD_SPIKE'], {}).cause, 'LOAD_SPIKE was so.');
expect('an alert that is no storm', verdict(['UNANNOUNCED_WRITES'], {}).heading, 'warn 1 alert');
expect('a storm before its alert', verdict([], expiry).heading, 'warn Avalanche');
expect('a start-up', verdict([], expiry, { activity: { warmingUp: true } }).heading, 'warn Warming up');
expect('the refill after an outage', verdict(['REDIS_DOWN', 'LOAD_SPIKE'], expiry, { quietFor: 3 }).heading, 'warn Recovering');
expect('a slow refill', verdict(['REDIS_DOWN', 'LOAD_SPIKE'], expiry, { quietFor: 16 }).heading, 'warn Recovering');
expect('a storm after the refill', verdict(['REDIS_DOWN'], expiry, { quietFor: 16, before: { calm: true } }).heading, 'warn Avalanche');
expect('a shard that only the alert knows to be down', verdict(['REDIS_DOWN'], {}).heading, 'bad Redis down');
expect('an alert that lags behind the return of Redis',
  verdict(['REDIS_DOWN'], {}, { before: { status: { redis: 'DOWN', sources: [] } } }).heading, 'warn Recovering');
expect('a ban that is too wide', verdict([], {}, { callers: { admitted: 10, banned: 900 }, bans: [] }).heading, 'warn Callers refused');
expect('a ban of a few', verdict([], {}, { callers: { admitted: 900, banned: 30 }, bans: [] }).heading, 'good Calm');
expect('callers behind one load that hangs',
  verdict(['LEASE_CONTENTION'], { waits: 500, loads: 1 }, { activity: { longestLoad: 9, endedLoads: 0 } }).heading, 'warn Loads hang');
expect('a few loads that all fail', verdict([], { misses: 2, loads: 2, loadFailures: 2 }).heading, 'warn Loads fail');
expect('a node that has just died', verdict([], {}, { lost: [{ id: 'b', name: 'b', silence: 9 }] }).heading, 'warn Node lost');
expect('scanners who are all banned', verdict(['CALLER_BANNED'], {}, { callers: { banned: 900 } }).heading, 'warn Penetration');
const failing = { status: { redis: 'UP', sources: [{ name: 'default', failing: true }] } };
const oneOfTwo = narrow({ nodes: [report('a', 1, {}), report('b', 1, {}, failing)], lost: [], caches: [], alerts: [], bans: [] });
expect('a database that one node cannot use', h('p', {}, judge(oneOfTwo).details.Cause).textContent,
  'Loads from the source default fail or hang on b. No other node reports that.');
const twoNodes = new Rates();
const fullAndCold = (second) => ({
  nodes: [
    report('a', second, { localHits: 1000 * second }),
    report('b', second, { misses: 5000 * second, loads: 5000 * second }),
  ],
  lost: [],
});
twoNodes.measure(fullAndCold(0));
expect('a node that still refills beside a full one', judge(narrow({
  nodes: twoNodes.measure(fullAndCold(1)), lost: [], bans: [],
  caches: [{ name: 'products', largeValues: [], hotKeysNow: [], mostMissed: [] }],
  alerts: [{ kind: 'REDIS_DOWN', title: 'Redis is down', firing: true, age: 30, quietFor: 16 }],
})).name, 'Recovering');
expect('nothing', verdict([], {}).heading, 'good Calm');
return wrong;
