// The node's overview, with rates, narrowed to the cache that the operator chose.

import { withPresence } from './alerts.js';
import { sinceFullOf, sum, total } from './rates.js';

const LIMIT_REASONS = {
  GROWING: 'raised for demand',
  LATENCY_ROSE: 'lowered as latency rose',
  LOADS_FAIL_OR_HANG: 'lowered as loads fail or hang',
  PROBING: 'lowered to measure latency',
  UNUSED: 'lowered while unused',
  AT_CEILING: 'at the ceiling',
  INITIAL: 'initial limit',
};

/** For how many seconds the oldest running load in these reports has run. */
const longestLoad = (reports) => Math.max(0, ...reports.map((report) => report.activity?.longestLoad ?? 0));

/** One cache on all live nodes. */
function merge(cache, live) {
  const reports = live.flatMap((node) => node.caches).filter(({ name }) => name === cache.name);
  const activity = reports.flatMap((report) => report.activity ?? []);
  const rate = total(live, cache.name);
  const missesOn = (node) => total([node], cache.name).misses || 0;
  const [coldest = {}] = [...live].sort((one, other) => missesOn(other) - missesOn(one));
  // Keys are ranked every five seconds. A key cannot have more reads than its whole cache has had since.
  const stillRead = (keys, reads) => keys.filter((key) => !(key.readsPerSecond > 2 * reads));
  return {
    ...cache,
    rate,
    hotKeysNow: stillRead(cache.hotKeysNow, rate.reads),
    mostMissed: stillRead(cache.mostMissed, rate.misses),
    bypass: Math.max(0, ...reports.map((report) => report.bypass)),
    filters: reports.flatMap((report) => report.filter ?? []),
    longestLoad: longestLoad(reports),
    reloads: sum(activity, (part) => part.reloads),
    unannouncedChanges: sum(activity, (part) => part.unannouncedChanges),
    sinceClear: Math.min(...activity.map((part) => part.sinceClear ?? Infinity)),
    sinceFull: sinceFullOf(coldest, cache.name),
    warmingUp: activity.length > 0 && activity.every((part) => part.warmingUp),
  };
}

/** An empty scope means all caches. */
export function narrow(overview, scope) {
  const live = overview.nodes.filter((node) => !node.silent);
  const inScope = ({ name }) => !scope || name === scope;
  const reports = live.flatMap((node) => node.caches).filter(inScope);
  const sources = live.flatMap((node) => node.status.sources)
    .filter(({ name }) => !scope || reports.some((report) => report.source === name));
  const allCaches = overview.caches.map((cache) => merge(cache, live));
  const caches = allCaches.filter(inScope);
  const alerts = overview.alerts.map((alert) => withPresence(alert, allCaches, live));
  const top = (list, amount) => caches
    .flatMap((cache) => cache[list].map((item) => ({ ...item, cache: cache.name })))
    .sort((a, b) => b[amount] - a[amount])
    .slice(0, 10);
  const usingRedis = live.filter(({ status }) => status.redis === 'UP');
  return {
    ...overview,
    scope,
    live,
    caches,
    reports,
    self: overview.nodes[0],
    rate: total(live, scope),
    alerts,
    firing: alerts.filter((alert) => alert.firing),
    bypassed: caches.filter((cache) => cache.bypass > 0).map((cache) => cache.name),
    longestLoad: longestLoad(reports),
    hotKeys: top('hotKeysNow', 'readsPerSecond'),
    largeValues: top('largeValues', 'bytes'),
    redisMillis: (1000 * sum(usingRedis, (node) => node.status.redisLatency)) / usingRedis.length,
    guard: {
      limit: sum(sources, (source) => source.limit),
      reasons: [...new Set(sources.map((source) => LIMIT_REASONS[source.limitReason]).filter(Boolean))],
      running: sum(sources, (source) => source.running),
      waiting: sum(sources, (source) => source.waiting),
      failing: [...new Set(sources.filter((source) => source.failing).map((source) => source.name))],
    },
  };
}
