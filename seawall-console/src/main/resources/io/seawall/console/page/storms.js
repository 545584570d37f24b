// Names the storm. Alerts say that there is one, and the rates say whether it still blows.

import { code } from './dom.js';
import { redisAway } from './fleet.js';
import { count, millis, percent, several } from './format.js';

/** The rate a second under which core's alerts also take no notice. */
const NOTICEABLE = 20;

/** The first that blows is the verdict, so a cause comes before the storms that it brings on. */
const STORMS = [
  {
    name: 'Database down',
    meaning: 'The source fails, or is too slow.',
    alerts: ['SOURCE_FAILING'],
    certain: ({ guard }) => guard.failing.length > 0,
    cause: ({ guard }) => ['Loads from the source ', names(guard.failing), ' fail or time out.'],
    response: ({ rate }) =>
      `The breaker lets only probes through. Each second, ${count(rate.staleAnswers)} reads get a stale value, ` +
      `${count(rate.fallbackAnswers)} get the fallback, and ${count(rate.loadsRejected)} are kept from the database.`,
  },
  {
    name: 'Redis down',
    meaning: 'Nodes are on their own.',
    alerts: ['REDIS_DOWN'],
    certain: ({ live }) => live.some(redisAway),
    cause: ({ live }) => {
      const away = live.filter(redisAway);
      return [names(away.map((node) => node.name)), ` cannot use Redis: ${away[0].status.lastRedisTrouble ?? 'no reply'}`];
    },
    response: (fleet) => `Local copies give a hit rate of ${percent(fleet.rate.hitRate)}. ${guarding(fleet)}`,
  },
  {
    // To the alerts, a bypass looks like an avalanche.
    name: 'Bypass',
    meaning: 'An operator has sent reads to the database.',
    alerts: ['LOAD_SPIKE', 'LOW_HIT_RATE'],
    blows: ({ bypassed }, alerts) => alerts.every((alert) => bypassed.includes(alert.subject)),
    cause: ({ bypassed }) => ['Reads of ', names(bypassed), ' skip both tiers.'],
    response: shedding,
    nextStep: 'If the database suffers, end the bypass in the list of caches.',
  },
  {
    name: 'Penetration',
    meaning: 'Reads name keys that do not exist.',
    alerts: ['ABSENT_SURGE', 'CALLER_BANNED', 'FILTER_IMPAIRED'],
    blows: ({ rate }) => rate.turnedAway + rate.absentKeys + rate.banned >= NOTICEABLE,
    cause: ({ rate, bans }) => {
      const banned = bans.filter((ban) => ban.automatic).map((ban) => ban.target);
      return [
        `${count(rate.turnedAway + rate.absentKeys)} reads a second are of absent keys. `,
        banned.length ? ['Banned for it: ', names(banned), '.'] : 'No caller is banned for it.',
      ];
    },
    response: ({ rate }) =>
      `Each second it refuses ${count(rate.refused)} requests, and the key check and filter turn away ` +
      `${count(rate.turnedAway)} reads. The database is asked for ${several(rate.absentKeys, 'absent key')}.`,
  },
  {
    name: 'Breakdown',
    meaning: 'Many callers want one key at once.',
    alerts: ['LEASE_CONTENTION', 'HOT_KEY'],
    blows: ({ rate }) => rate.shared >= Math.max(NOTICEABLE, rate.loads),
    cause: hottestKey,
    response: ({ rate }) =>
      `One caller loads a key for the fleet. Each second ${count(rate.shared)} reads share another's load, ` +
      `and the database gets ${several(rate.loads, 'load')}.`,
  },
  {
    name: 'Avalanche',
    meaning: 'Many keys miss at once.',
    alerts: ['LOAD_SPIKE', 'LOW_HIT_RATE'],
    blows: ({ rate }) => rate.misses + rate.refreshes >= NOTICEABLE,
    cause: ({ rate }, alerts) => [
      'Keys of ', names([...new Set(alerts.map((alert) => alert.subject))]),
      ` are expired or gone. ${count(rate.misses)} reads a second miss, and the hit rate is ${percent(rate.hitRate)}.`,
    ],
    response: shedding,
  },
  {
    name: 'Hot key',
    meaning: 'A breakdown may follow when it expires.',
    tone: 'warn',
    alerts: ['HOT_KEY'],
    blows: () => true,
    cause: hottestKey,
    response: ({ rate }) => `Nodes answer ${count(rate.localHits)} reads a second from their own memory.`,
  },
];

function hottestKey({ caches }, [{ subject }]) {
  const hottest = caches.find(({ name }) => name === subject)?.hotKeys[0];
  if (!hottest) return 'No key stands out yet.';
  const { key, readsPerSecond } = hottest;
  return ['The hottest key is ', code(key), ' in ', code(subject), `, with ${count(readsPerSecond)} reads a second over the last minute.`];
}

function guarding({ guard, rate }) {
  const each = rate.loads ? `, of ${millis(rate.loadMillis)} each` : '';
  return `The guard holds the database to ${guard.limit} loads at once. It gets ${count(rate.loads)} a second${each}.`;
}

function shedding(fleet) {
  return `${guarding(fleet)} ${count(fleet.rate.loadsRejected)} reads a second are shed.`;
}

function names(all) {
  const shown = all.slice(0, 3).map((name, index) => [index ? ', ' : '', code(name)]);
  return [shown, all.length > 3 && ` and ${all.length - 3} more`];
}

/** The storm that blows now, with its cause, Seawall's response and the next step, if there is one. */
export function currentStorm(fleet) {
  for (const storm of STORMS) {
    const alerts = storm.alerts.flatMap((kind) => fleet.firing.filter((alert) => alert.kind === kind));
    if (storm.certain?.(fleet) || (alerts.length && storm.blows?.(fleet, alerts))) {
      const { name, meaning, tone = 'bad', cause, response, nextStep = alerts[0]?.nextStep } = storm;
      return { name, meaning, tone, cause: cause(fleet, alerts), response: response(fleet), nextStep };
    }
  }
  return undefined;
}
