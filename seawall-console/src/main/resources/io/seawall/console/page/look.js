// What a look at a key has found, in one cache or in all.

import { code, facts, h, names } from './dom.js';
import { bytes, time } from './format.js';

/** `invalidateIn` gives the button that drops the key from a cache. */
export function describeLook(answer, invalidateIn) {
  const { searched, found, redisUnreachable } = answer;
  if (!searched) return describeEntry(answer, invalidateIn);
  const nothing = searched.length ? ['Not found in ', names(searched), '.'] : 'That can be no key of any cache on this node.';
  return [
    found.map((entry) => describeEntry(entry, invalidateIn)),
    redisUnreachable && h('p', { class: 'warn toned' }, "Redis could not be asked, so only this node's memory was searched."),
    !found.length && h('p', { class: 'quiet' }, nothing),
  ];
}

function describeEntry({ cache, redisKey, filtered, loading, held, redisUnreachable }, invalidateIn) {
  const entry = held && {
    Value: held.value == null ? 'A marker for "no such row"' : h('pre', {}, held.value),
    Size: bytes(held.bytes),
    Age: time(held.age),
    Expires: held.expiresIn < 0 ? `Stale for ${time(-held.expiresIn)}` : `In ${time(held.expiresIn)}`,
  };
  const nowhere = redisUnreachable ? "Not in this node's memory" : 'Neither tier';
  const place = { LOCAL: "This node's memory. Redis was not asked.", REDIS: 'Redis' }[held?.origin] ?? nowhere;
  return h('dl', { class: redisUnreachable ? 'warn' : 'quiet' }, facts({
    Cache: [code(cache), ' ', (held || redisUnreachable) && invalidateIn(cache)],
    'Held in': redisUnreachable ? `${place}. Redis could not be asked.` : place,
    ...entry,
    ...(filtered && { Filter: 'Says that there is no such row' }),
    ...(loading && { Lease: 'A node is loading it now' }),
    'Redis key': code(redisKey),
  }));
}
