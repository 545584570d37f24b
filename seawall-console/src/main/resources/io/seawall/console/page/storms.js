// Names the storm from the state and the rates of this moment. An alert only confirms that they are unusual.

import { code, names } from './dom.js';
import { count, millis, percent, several, time } from './format.js';
import { NOTICEABLE, redisAway } from './rates.js';

/** The seconds after which a load is worth a word, if no other succeeds meanwhile. */
const LONG_LOAD = 2;
const LOW_HIT_RATE = 0.8;

const succeeding = ({ rate }) => rate.endedLoads - rate.loadFailures > 1e-6;

const bannedAutomatically = (bans) => bans.filter((ban) => ban.automatic).map((ban) => ban.target);

/**
 * The first that applies is the verdict, so a cause comes before the storms that it brings on.
 * `applies` takes the fleet, and `strikes` one cache that is not bypassed.
 */
const OUTAGES = [
  {
    name: 'Database down',
    meaning: 'Loads fail or hang.',
    applies: ({ guard }) => guard.failing.length > 0,
    cause: ({ guard, longestLoad, live }) => {
      const affected = live.filter(({ status }) => status.sources.some(({ name, failing }) => failing && guard.failing.includes(name)));
      return [
        'Loads from the source ', names(guard.failing), ' fail or hang',
        affected.length < live.length ? [' on ', names(affected.map((node) => node.name)), '. No other node reports that.'] : '.',
        longestLoad >= LONG_LOAD && ` The oldest has run for ${time(longestLoad)}.`,
      ];
    },
    response: ({ rate }) =>
      `It holds loads back and probes the source. Each second, ${count(rate.staleAnswers)} reads get a stale value, ` +
      `${count(rate.fallbackAnswers)} get the fallback, and ${count(rate.loadsRejected)} are kept from the database.`,
    nextStep: 'Check the database. This ends when a load succeeds.',
  },
  {
    name: 'Redis down',
    meaning: 'Nodes are on their own.',
    applies: ({ live, alerts }) => live.some(redisAway) || alerts.some((alert) => alert.present && alert.kind === 'REDIS_DOWN'),
    cause: ({ live, alerts }) => {
      const away = live.filter(redisAway);
      if (!away.length) return alerts.find((alert) => alert.kind === 'REDIS_DOWN').finding;
      return [names(away.map((node) => node.name)), ` cannot use Redis: ${away[0].status.lastRedisTrouble ?? 'no reply'}`];
    },
    response: (fleet) => `Local copies give a hit rate of ${percent(fleet.rate.hitRate)}. ${guarding(fleet)}`,
    nextStep: 'Bring Redis back. Do not restart the nodes: they hold the copies and the unsent invalidations.',
  },
  {
    // The guard takes several keys to be sure. Until then, callers who wait for one look like a breakdown.
    name: 'Loads hang',
    meaning: 'The database may be down.',
    tone: 'warn',
    strikes: (cache) => cache.longestLoad >= LONG_LOAD && !succeeding(cache),
    cause: (fleet, { name, longestLoad }) =>
      ['A load of ', code(name), ` has run for ${time(longestLoad)}, and none has succeeded in the last seconds.`],
    response: guarding,
    nextStep: 'Check the database, unless this query is always that slow.',
  },
  {
    name: 'Loads fail',
    meaning: 'The database may be down.',
    tone: 'warn',
    strikes: (cache) => cache.rate.loadFailures > 0 && !succeeding(cache),
    cause: (fleet, { name, rate }) => ['Every load of ', code(name), ` in the last seconds has thrown: ${count(rate.loadFailures)} a second.`],
    response: () => 'The breaker opens if the loads of many keys fail for a fault of the source.',
    nextStep: "Look for the loader's exception in the application's log.",
  },
];

/** `unusual` says whether one of the storm's alerts bears on the cache. */
const STORMS = [
  {
    name: 'Penetration',
    meaning: 'Reads name keys that do not exist.',
    alerts: ['ABSENT_SURGE', 'CALLER_BANNED'],
    strikes: ({ rate }, unusual) => rate.absences >= NOTICEABLE && (unusual || rate.absences >= rate.reads / 2),
    cause: ({ bans }, { name, rate }) => {
      const banned = bannedAutomatically(bans);
      return [
        `${count(rate.absences)} reads a second in `, code(name), ' are of absent keys. ',
        banned.length ? ['Banned for it: ', names(banned), '.'] : 'No caller is banned for it.',
      ];
    },
    response: (fleet, { rate }) =>
      `Each second it refuses ${count(fleet.rate.refused)} requests, and the key check and filter turn away ` +
      `${count(rate.turnedAway)} reads. The database is asked for ${several(rate.absentKeys, 'absent key')}.`,
    nextStep: ({ bans }, { filters }) => [
      bannedAutomatically(bans).length ? 'Block the banned callers upstream.' : 'Find the caller and ban it.',
      !filters.length && ' Give the cache a filter.',
    ],
  },
  {
    name: 'Breakdown',
    meaning: 'Many callers want one key at once.',
    alerts: ['LEASE_CONTENTION', 'HOT_KEY'],
    // A wait counts when it begins and a miss when it ends, so waits that never end are not this storm.
    strikes: ({ rate }) => Math.min(rate.shared, rate.misses) >= Math.max(NOTICEABLE, rate.loads),
    cause: (fleet, { name, rate, mostMissed: [worst] }) => (worst?.readsPerSecond >= rate.misses / 10
      ? ['The key ', code(worst.key), ' in ', code(name), ` misses ${count(worst.readsPerSecond)} times a second.`]
      : ['Reads of ', code(name), ' wait for loads. No key stands out yet.']),
    response: (fleet, { rate }) =>
      `One caller loads a key for the fleet. Each second ${count(rate.shared)} reads share another's load, ` +
      `and the database gets ${several(rate.loads, 'load')}.`,
    nextStep: "Speed up the key's query, write it less often, or use staleWhileRevalidate.",
  },
  {
    name: 'Avalanche',
    meaning: 'Many keys miss at once.',
    alerts: ['LOAD_SPIKE', 'LOW_HIT_RATE'],
    strikes: ({ rate }, unusual) => (unusual
      ? rate.misses + rate.refreshes >= NOTICEABLE
      : rate.reads - rate.turnedAway >= NOTICEABLE && rate.hitRate < LOW_HIT_RATE),
    cause: (fleet, { name, rate, sinceClear }) => [
      sinceClear < 300 ? [code(name), ` was cleared ${time(sinceClear)} ago.`] : ['Keys of ', code(name), ' are expired or gone.'],
      ` ${count(rate.misses)} reads a second miss, and its hit rate is ${percent(rate.hitRate)}.`,
      rate.refreshes >= NOTICEABLE && ` ${count(rate.refreshes)} keys a second are refreshed.`,
    ],
    response: shedding,
    nextStep: (fleet, cache) => (cache.sinceClear < 300
      ? 'Watch the database while the cache refills.'
      : "Look for mass invalidations, a deploy that changed the value's class, evictions in Redis or a short ttl."),
  },
];

const WARNINGS = [
  {
    name: 'Bypass',
    meaning: 'An operator has sent reads to the database.',
    applies: ({ bypassed }) => bypassed.length > 0,
    cause: ({ bypassed }) => ['Reads of ', names(bypassed), ' skip both tiers.'],
    response: shedding,
    nextStep: 'If the database suffers, end the bypass in the list of caches.',
  },
  {
    name: 'Node lost',
    meaning: 'The figures leave it out.',
    applies: ({ lost }) => lost.some((node) => node.silence < 60),
    cause: ({ lost }) => [
      names(lost.filter((node) => node.silence < 60).map((node) => node.name)),
      ` last reported ${time(lost[0].silence)} ago, and did not close.`,
    ],
    response: ({ live }) => `Its leases end within two seconds. Still reporting: ${several(live.length, 'node')}.`,
    nextStep: 'Find out whether it died, hangs or cannot reach Redis.',
  },
  {
    name: 'Penetration',
    meaning: 'Bans hold it off.',
    applies: ({ rate, bans }) => rate.banned >= NOTICEABLE && bans.some((ban) => ban.automatic),
    cause: ({ bans }) => ['Banned for reading absent keys: ', names(bannedAutomatically(bans)), '.'],
    response: ({ rate }) => `Each second it refuses ${count(rate.banned)} requests of banned callers.`,
    nextStep: 'Block them upstream, or lift a ban that hit an honest caller.',
  },
  {
    name: 'Callers refused',
    meaning: 'Most requests do not get through.',
    applies: ({ rate }) => rate.refused >= Math.max(NOTICEABLE, rate.admitted),
    cause: ({ rate }) => `Each second, bans refuse ${count(rate.banned)} requests and rate limits ${count(rate.rateLimited)}.`,
    response: ({ rate }) => `It admits ${several(rate.admitted, 'request')} a second.`,
    nextStep: 'Unless that is meant, lift a ban that is too wide, or see that callers are told apart.',
  },
  {
    name: 'Hot key',
    meaning: 'A breakdown may follow when it expires.',
    alerts: ['HOT_KEY'],
    strikes: (cache, unusual) => unusual,
    cause: (fleet, { name, rate, hotKeysNow: [{ key, readsPerSecond }] }) =>
      ['The key ', code(key), ' in ', code(name), ` has ${count(Math.min(readsPerSecond, rate.reads))} reads a second.`],
    response: (fleet, { rate }) => `Nodes answer ${count(rate.localHits)} reads a second from their own memory.`,
    nextStep: 'Keep the local tier on, and avoid writing that key in a loop.',
  },
];

function guarding({ guard, rate }) {
  const each = rate.endedLoads ? `, of ${millis(rate.loadMillis)} each` : '';
  return `The guard holds the database to ${several(guard.limit, 'load')} at once. It gets ${count(rate.loads)} a second${each}.`;
}

export function shedding(fleet) {
  return `${guarding(fleet)} ${count(fleet.rate.loadsRejected)} reads a second are shed.`;
}

/** Bans go on for as long as the scanners do, and belong to no cache. */
const bearsOn = (cache, fleet) => (alert) =>
  (alert.kind === 'CALLER_BANNED' ? alert.firing && fleet.rate.banned > 0 : alert.present && alert.subject === cache.name);

/** The first of these that applies, with the cache that it strikes and the alerts that confirm it. */
function first(candidates, fleet) {
  const caches = fleet.caches.filter((cache) => !cache.bypass).sort((a, b) => b.rate.misses - a.rate.misses);
  for (const { applies, strikes, alerts: kinds = [], cause, response, nextStep, ...storm } of candidates) {
    const alertsOf = (cache) => fleet.alerts.filter((alert) => kinds.includes(alert.kind)).filter(bearsOn(cache, fleet));
    const cache = strikes && caches.find((candidate) => strikes(candidate, alertsOf(candidate).length > 0));
    if (cache || applies?.(fleet)) {
      return {
        ...storm,
        cache,
        alerts: cache ? alertsOf(cache) : [],
        cause: cause(fleet, cache),
        response: response(fleet, cache),
        nextStep: typeof nextStep === 'function' ? nextStep(fleet, cache) : nextStep,
      };
    }
  }
  return undefined;
}

export const currentOutage = (fleet) => first(OUTAGES, fleet);
export const currentStorm = (fleet) => first(STORMS, fleet);
export const currentWarning = (fleet) => first(WARNINGS, fleet);
