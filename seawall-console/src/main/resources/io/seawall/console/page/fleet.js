// The node's overview, with rates, narrowed to the cache that the operator chose.

import { sum, total } from './rates.js';

const LIMIT_REASONS = {
  GROWING: 'raised for demand',
  LATENCY_ROSE: 'lowered as latency rose',
  LOADS_FAIL_OR_HANG: 'lowered as loads fail or hang',
  PROBING: 'lowered to measure latency',
  UNUSED: 'lowered while unused',
  AT_CEILING: 'at the ceiling',
  INITIAL: 'initial limit',
};

export const redisAway = ({ status }) => status.redis === 'DOWN' || status.redis === 'PARTLY_DOWN';

/** An empty scope means all caches. */
export function narrow(overview, scope) {
  const live = overview.nodes.filter((node) => !node.silent);
  const inScope = ({ name }) => !scope || name === scope;
  const reports = live.flatMap((node) => node.caches).filter(inScope);
  const sources = live.flatMap((node) => node.status.sources)
    .filter(({ name }) => !scope || reports.some((report) => report.source === name));
  const caches = overview.caches.filter(inScope);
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
    firing: overview.alerts.filter((alert) => alert.firing),
    bypassed: [...new Set(reports.filter((report) => report.bypass > 0).map((report) => report.name))],
    hotKeys: top('hotKeys', 'readsPerSecond'),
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
