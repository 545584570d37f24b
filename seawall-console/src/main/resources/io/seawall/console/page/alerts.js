// An alert fires until 30 s after its condition last held. This tells the two apart.

import { HIGH_HIT_RATE, NOTICEABLE, redisAway } from './rates.js';

/** An alert rests on a window that may be ten seconds old, so newer figures can show that it is past. */
const BORNE_OUT = {
  LOW_HIT_RATE: ({ rate }) => !(rate.hitRate > HIGH_HIT_RATE),
  LOAD_SPIKE: ({ rate }) => !(rate.loads < NOTICEABLE),
  LEASE_CONTENTION: ({ rate }) => !(rate.shared < NOTICEABLE / 4),
  ABSENT_SURGE: ({ rate }) => !(rate.absences < NOTICEABLE),
  HOT_KEY: ({ rate, hotKeysNow: [hottest] }) => hottest && !(hottest.readsPerSecond < rate.reads / 10),
};

/** These tell of the last minute's events, and not of a state. */
const EVENTS = ['REDIS_FAILOVER', 'CALLER_BANNED'];

const PAST = { is: 'was', change: 'changed', do: 'did' };

function holds({ kind, subject, firing, quietFor }, caches, live) {
  if (!firing || quietFor > 0 || EVENTS.includes(kind)) return false;
  if (kind === 'SOURCE_FAILING') {
    return live.some(({ status }) => status.sources.some((source) => source.failing && source.name === subject));
  }
  // Only the alert knows of a shard that is down behind a proxy. But it lags behind Redis's return, and an older release says no quietFor.
  if (kind === 'REDIS_DOWN') return live.some(redisAway) || (quietFor === 0 && !live.some((node) => node.rates?.redisWasAway));
  const cache = caches.find(({ name }) => name === subject);
  return Boolean(!cache || !BORNE_OUT[kind] || BORNE_OUT[kind](cache));
}

/** The alert with `present`. If it is not, its title is in the past tense, and it loses a finding that is no longer true. */
export function withPresence(alert, caches, live) {
  const present = holds(alert, caches, live);
  const title = present ? alert.title : alert.title.replace(/\b(is|change|do)\b/, (verb) => PAST[verb]);
  const findingIsTrue = present || (EVENTS.includes(alert.kind) && alert.firing && !alert.quietFor);
  return { ...alert, present, title, finding: findingIsTrue ? alert.finding : undefined };
}
