// Reads on their way through the layers: how many arrive at each, and how many end there.

import { chip, h, show } from './dom.js';
import { count, millis, several, time } from './format.js';
import { redisAway, sum } from './rates.js';

function layersOf({ rate, guard, reports, self, scope, redisMillis, longestLoad }) {
  const shared = Math.min(rate.shared, rate.misses);
  const layers = [
    {
      name: 'Key check, filter', arriving: rate.reads, ending: rate.turnedAway, how: 'turned away', tone: 'warn',
      detail: `${count(rate.invalidKeys)} invalid, ${count(rate.rejections)} filtered`,
    },
    {
      name: 'Local', arriving: rate.reads - rate.turnedAway, ending: rate.localHits, how: 'answered', tone: 'good',
      detail: `${count(sum(reports, (report) => report.stats.localEntries))} entries held`,
    },
    {
      name: 'Redis', arriving: rate.redisHits + rate.misses, ending: rate.redisHits, how: 'answered', tone: 'good',
      detail: redisAway(self) ? chip('bad', 'Away') : Number.isNaN(redisMillis) ? 'Not in use' : `${millis(redisMillis)} a round trip`,
    },
    {
      name: 'Waits', arriving: rate.misses, ending: shared, how: 'sharing a load', tone: 'good',
      detail: `${count(rate.leaseWaits)} of them another node's`,
    },
    {
      // Refreshes join here, and a bulk load takes many keys, so the last two need not add up.
      name: 'Guard', arriving: Math.max(rate.misses - shared, rate.loads + rate.loadsRejected),
      ending: rate.loadsRejected, how: 'shed', tone: 'bad',
      detail: guard.failing.length
        ? chip('bad', 'Breaker open')
        : `${guard.running} of ${several(guard.limit, 'permit')}, ${guard.waiting} queued${guard.reasons.map((reason) => `; ${reason}`).join('')}`,
    },
    {
      name: 'Database', arriving: rate.loads, ending: rate.loadFailures, how: 'failed', tone: 'bad',
      detail: [
        rate.endedLoads > 0 && `${millis(rate.loadMillis)} each, `,
        longestLoad >= 1 && `one running for ${time(longestLoad)}, `,
        `${count(rate.refreshes)} refreshes`,
      ],
    },
  ];
  // Callers are turned away before they name a cache.
  const callers = self.callers && !scope && {
    name: 'Callers', arriving: rate.reads + rate.refused, ending: rate.refused, how: 'refused', tone: 'warn',
    detail: `${count(rate.banned)} banned, ${count(rate.rateLimited)} too fast`,
  };
  return callers ? [callers, ...layers] : layers;
}

export function showFlow(fleet) {
  const layers = layersOf(fleet);
  const widest = Math.max(...layers.map((layer) => layer.arriving));
  // A trickle stays visible beside a flood.
  const width = ({ arriving }) => (arriving > 0 ? Math.max(0.04, arriving / widest) : 0).toFixed(3);
  show('#flow', layers.map((layer, index) => h('li', { class: layer.ending > 0 ? layer.tone : 'quiet' },
    h('h3', {}, layer.name),
    h('p', { class: 'arriving' }, count(layer.arriving), h('small', {}, ' arrive')),
    h('div', { class: 'stream', '--in': width(layer), '--out': width(layers[index + 1] ?? layer) }),
    h('p', { class: 'ending' }, `${count(layer.ending)} ${layer.how}`),
    h('small', { class: 'detail' }, layer.detail))));

  const { staleAnswers, fallbackAnswers, loadsRejected } = fleet.rate;
  const substitute = (rate, tone, what) => chip(rate > 0 ? tone : 'quiet', `${count(rate)} ${what}`);
  show('#substitutes',
    substitute(staleAnswers, 'warn', 'stale'),
    substitute(fallbackAnswers, 'warn', 'fallback'),
    substitute(loadsRejected, 'bad', 'shed'));
}
