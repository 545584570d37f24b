// Turns the counts in nodes' reports into rates.
//
// Each node is compared only with its own earlier report, by its own clock. A difference of the
// fleet's totals would jump whenever a node joined, restarted or reported late.

const CACHE_COUNTS = [
  'localHits', 'redisHits', 'misses', 'invalidKeys', 'rejections', 'loads', 'absentKeys', 'loadNanos',
  'loadFailures', 'loadsRejected', 'refreshes', 'waits', 'leaseWaits', 'staleAnswers', 'fallbackAnswers', 'endedLoads',
];
const CALLER_COUNTS = ['admitted', 'rateLimited', 'banned'];

/** The rate a second under which core's alerts also take no notice. */
export const NOTICEABLE = 20;

/** A cache with a higher hit rate has no storm, and has refilled after any outage. */
export const HIGH_HIT_RATE = 0.95;

/** Verdicts rest on the means over this span. */
export const MEAN_SECONDS = 5.5;

/** Over fewer seconds than this, a rate is mostly noise. */
const SHORTEST_INTERVAL = 0.5;

export class Rates {
  #known = new Map();
  #span;

  /** Rates are means over about this many seconds, or else between a node's last two reports. */
  constructor(span = 0) {
    this.#span = span;
  }

  /** The nodes, each with `silent`, and with `rates` once it has reported twice and unless it is silent. */
  measure({ nodes, lost }) {
    this.#known = new Map(nodes.map((node) => [node.id, advance(this.#known.get(node.id), node, this.#span)]));
    return nodes.map((node) => {
      const { rates } = this.#known.get(node.id);
      const silent = lost.some(({ id }) => id === node.id) || nodes.some((other) => replaces(other, node));
      return { ...node, silent, rates: silent ? undefined : rates };
    });
  }
}

/** Whether one node is the other's restart, whose traffic must not count twice. */
const replaces = (next, node) => next.name === node.name && next.uptime + next.age < node.age;

function advance(known, report, span) {
  if (!known) return { reports: [report] };
  const last = known.reports.at(-1);
  if (report.uptime - last.uptime < SHORTEST_INTERVAL) return known;
  const earlier = known.reports.filter((old) => old === last || report.uptime - old.uptime <= span);
  const { caches, callers } = between(earlier[0], report);
  const sinceFull = (rate) => (isFull(rate) ? 0 : sinceFullOf(known, rate.name) + report.uptime - last.uptime);
  return {
    reports: [...earlier, report],
    rates: {
      caches: caches.map((rate) => ({ ...rate, sinceFull: sinceFull(rate) })),
      callers,
      disturbed: earlier.some(isDisturbed),
      redisWasAway: earlier.some(redisAway),
    },
  };
}

function isFull({ localHits, redisHits, misses }) {
  const hits = localHits + redisHits;
  return hits >= NOTICEABLE && hits / (hits + misses) > HIGH_HIT_RATE;
}

/** The seconds since this page last saw a high hit rate of that cache on the node. */
export const sinceFullOf = ({ rates }, cache) => rates?.caches.find(({ name }) => name === cache)?.sinceFull ?? Infinity;

export const redisAway = ({ status }) => status.redis === 'DOWN' || status.redis === 'PARTLY_DOWN';

/** Rates that begin at such a report still hold a part of the outage or the bypass. */
const isDisturbed = (report) =>
  redisAway(report) || report.status.sources.some((source) => source.failing) || report.caches.some((cache) => cache.bypass > 0);

function between(first, last) {
  const seconds = last.uptime - first.uptime;
  const perSecond = (names, then, now) =>
    Object.fromEntries(names.map((name) => [name, ((now?.[name] ?? 0) - (then?.[name] ?? 0)) / seconds]));
  const before = countsByCache(first);
  const caches = [...countsByCache(last)]
    .filter(([name]) => before.has(name))
    .map(([name, counts]) => ({ name, ...perSecond(CACHE_COUNTS, before.get(name), counts) }));
  return { caches, callers: perSecond(CALLER_COUNTS, first.callers, last.callers) };
}

/** A node of an older release counts only the loads that began. */
const countsByCache = (report) => new Map(report.caches.map(({ name, stats, filter, activity }) =>
  [name, { ...stats, rejections: filter?.rejections, endedLoads: activity?.endedLoads ?? stats.loads }]));

export const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

/** The rates of these nodes together, for one cache or else for all. They are NaN until some node has any. */
export function total(nodes, cache) {
  const measured = nodes.flatMap((node) => node.rates ?? []);
  const add = (names, parts) =>
    Object.fromEntries(names.map((name) => [name, measured.length ? sum(parts, (part) => part[name]) : NaN]));
  const rate = {
    ...add(CACHE_COUNTS, measured.flatMap((node) => node.caches).filter(({ name }) => !cache || name === cache)),
    ...add(CALLER_COUNTS, measured.map((node) => node.callers)),
  };
  const hits = rate.localHits + rate.redisHits;
  const turnedAway = rate.invalidKeys + rate.rejections;
  return {
    ...rate,
    turnedAway,
    absences: turnedAway + rate.absentKeys,
    reads: turnedAway + hits + rate.misses,
    refused: rate.rateLimited + rate.banned,
    shared: rate.waits + rate.leaseWaits,
    hitRate: hits / (hits + rate.misses),
    loadMillis: rate.loadNanos / rate.endedLoads / 1e6,
  };
}
