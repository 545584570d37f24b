// One second of counts, with the alerts that fire, and the storm that the page names.
const { narrow } = await import(new URL('fleet.js', location));
const { currentStorm } = await import(new URL('storms.js', location));
const { h } = await import(new URL('dom.js', location));

function verdict(kinds, counts, bypass = 0) {
  const rates = new Rates();
  rates.measure([report('a', 1, {})]);
  const storm = currentStorm(narrow({
    nodes: rates.measure([report('a', 2, {}, { caches: [{ name: 'products', stats: { localHits: 1000, ...counts }, bypass }] })]),
    caches: [{ name: 'products', hotKeys: [{ key: '777', readsPerSecond: 90 }], largeValues: [] }],
    alerts: kinds.map((kind) => ({ kind, subject: 'products', firing: true })),
    bans: [{ target: '203.0.113.9', automatic: true }, { target: 'user:rude', automatic: false }],
  }));
  return storm && `${storm.name}: ${h('p', {}, storm.cause).textContent}`;
}

const crowd = { misses: 500, waits: 490, loads: 10 };
const expiry = { misses: 500, waits: 30, loads: 470 };
const avalanche = 'Avalanche: Keys of products are expired or gone. 500 reads a second miss, and the hit rate is 66.7%.';
expect('waits on one key', verdict(['LOW_HIT_RATE', 'LEASE_CONTENTION'], crowd),
  'Breakdown: The hottest key is 777 in products, with 90 reads a second over the last minute.');
expect('a key that is only hot', verdict(['HOT_KEY'], {}).split(':')[0], 'Hot key');
expect('the hot key of an earlier storm', verdict(['HOT_KEY', 'LOAD_SPIKE'], expiry), avalanche);
expect('waits on many keys', verdict(['LOAD_SPIKE', 'LEASE_CONTENTION'], expiry), avalanche);
expect('absent keys that reach the database', verdict(['LOAD_SPIKE', 'ABSENT_SURGE'], { ...expiry, absentKeys: 470 }),
  'Penetration: 470 reads a second are of absent keys. Banned for it: 203.0.113.9.');
expect('the alert of an earlier storm', verdict(['CALLER_BANNED', 'LOAD_SPIKE'], expiry), avalanche);
expect('a bypass', verdict(['LOAD_SPIKE'], expiry, 60), 'Bypass: Reads of products skip both tiers.');
expect('an alert that outlasts its storm', verdict(['LOAD_SPIKE'], {}), undefined);
expect('a start-up, which has no alert', verdict([], expiry), undefined);
return wrong;
