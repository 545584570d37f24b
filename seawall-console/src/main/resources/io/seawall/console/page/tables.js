// The lists under the charts.

import { actionButton } from './actions.js';
import { chip, code, h, show, table } from './dom.js';
import { bytes, count, millis, percent, several, time } from './format.js';
import { total } from './rates.js';
import { REDIS_STATES } from './verdict.js';

/** The worst first. */
const FILTER_STATES = {
  SUSPENDED: ['bad', 'Suspended'],
  OUT_OF_TOUCH: ['bad', 'Out of touch'],
  SATURATED: ['warn', 'Saturated'],
  BUILDING: ['warn', 'Building'],
  READY: ['good', 'Ready'],
};

export function showTables(fleet) {
  show('#alerts', alerts(fleet));
  show('#hot-keys', keys(fleet.hotKeys, ['Reads/s', 'number', (key) => count(key.readsPerSecond)], 'No key is read often.'));
  show('#large-values', keys(fleet.largeValues, ['Size', 'number', (key) => bytes(key.bytes)], 'No large value in the last hour.'));
  show('#bans', bans(fleet));
  show('#caches', caches(fleet));
  show('#nodes', nodes(fleet));
}

function alerts(fleet) {
  if (!fleet.alerts.length) return h('p', { class: 'empty' }, 'No alerts.');
  return h('ul', {}, fleet.alerts.map(({ firing, title, subject, age, finding, storm, nextStep }) => h('li', {},
    firing ? chip('bad', `Firing for ${time(age)}`) : chip('quiet', `Over ${time(age)} ago`),
    h('h3', {}, title),
    h('p', {}, code(subject), firing && `: ${finding}`),
    firing && h('small', {}, `Likely storm: ${storm}. ${nextStep}`))));
}

const keys = (rows, figure, ifEmpty) => table(rows, [
  ['Key', '', ({ key }) => code(key)],
  ['Cache', '', ({ cache }) => cache],
  figure,
  ['', 'buttons', ({ cache, key }) => actionButton('Look', 'look', { cache, key })],
], ifEmpty);

function bans({ bans: rows, self }) {
  if (!self.callers) return h('p', { class: 'empty' }, 'Limits on callers are off, so callers have no names here.');
  const unlisted = self.callers.bansInForce - rows.length;
  return [
    table(rows, [
      ['Caller', '', ({ target }) => code(target)],
      ['Made', '', ({ automatic }) => (automatic ? 'by Seawall' : 'by hand')],
      ['Ends in', 'number', ({ remaining }) => (remaining == null ? 'never' : time(remaining))],
      ['', 'buttons', ({ target }) => actionButton('Unban', 'unban', { target })],
    ], 'Nobody is banned.'),
    unlisted > 0 && h('p', { class: 'empty' }, `And ${count(unlisted)} more.`),
  ];
}

function caches(fleet) {
  const rows = fleet.caches.map(({ name }) => {
    const reports = fleet.reports.filter((report) => report.name === name);
    return {
      cache: name,
      rate: total(fleet.live, name),
      bypass: Math.max(...reports.map((report) => report.bypass)),
      filters: reports.flatMap((report) => report.filter ?? []),
    };
  });
  return table(rows, [
    ['Cache', '', ({ cache, bypass }) => [h('b', {}, cache, ' '), bypass > 0 && chip('warn', `Bypassed for ${time(bypass)}`)]],
    ['Reads/s', 'number', ({ rate }) => count(rate.reads)],
    ['Hit rate', 'number', ({ rate }) => percent(rate.hitRate)],
    ['Loads/s', 'number', ({ rate }) => count(rate.loads)],
    ['Filter', 'long', ({ filters }) => filter(filters)],
    ['', 'buttons', ({ cache, filters }) => [
      filters.length > 0 && actionButton('Rebuild filter', 'rebuild-filter', { cache }),
      actionButton('Invalidate', 'invalidate', { cache }),
      actionButton('Clear', 'clear', { cache }),
      actionButton('Bypass', 'bypass', { cache }),
    ]],
  ], 'No cache is built yet.');
}

/** Each node has a copy, and the one in the worst state speaks for all. */
function filter(copies) {
  const worst = Object.keys(FILTER_STATES).map((state) => copies.filter((copy) => copy.state === state)).find((same) => same.length);
  if (!worst) return 'None';
  const { state, bits, keys: held, fill, measuredRate, expectedRate, age } = worst[0];
  const [tone, label] = FILTER_STATES[state];
  return [
    chip(tone, worst.length < copies.length ? `${label} on ${several(worst.length, 'node')}` : label),
    bits > 0 && ` ${count(held)} keys in ${bytes(bits / 8)}, ${percent(fill)} full, ${time(age)} old`,
    bits > 0 && h('small', {}, `False positives: ${percent(measuredRate)} lately, ${percent(expectedRate)} expected`),
  ];
}

function nodes(fleet) {
  const state = ({ silent, age, status }) => (silent ? chip('warn', `Silent for ${time(age)}`) : [
    chip(...REDIS_STATES[status.redis]),
    status.sources.some((source) => source.failing) && chip('bad', 'Breaker open'),
  ]);
  return table(fleet.nodes.map((node) => ({ ...node, rate: total([node], fleet.scope) })), [
    ['Node', '', ({ id, name, uptime }) =>
      [code(name), h('small', {}, `up ${time(uptime)}`, id === fleet.self.id && ', serves this page')]],
    ['State', 'long', state],
    ['Reads/s', 'number', ({ rate }) => count(rate.reads)],
    ['Hit rate', 'number', ({ rate }) => percent(rate.hitRate)],
    ['Loads/s', 'number', ({ rate }) => count(rate.loads)],
    ['Waiting', 'number', ({ status }) => count(status.waitingCallers)],
    ['Log lag', 'number', ({ status }) => millis(1000 * status.logLag)],
    ['Unsent writes', 'number', ({ status }) => count(status.unsentWrites)],
  ]);
}
