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
  show('#hot-keys', keys(fleet.hotKeys, ['Reads/s', 'number', (key) => count(key.readsPerSecond)], 'No key was read in the last seconds.'));
  show('#large-values', keys(fleet.largeValues, ['Size', 'number', (key) => bytes(key.bytes)], 'No large value in the last hour.'));
  show('#bans', bans(fleet));
  show('#caches', caches(fleet));
  show('#nodes', nodes(fleet));
  show('#recent-actions', recentActions(fleet));
}

function alerts(fleet) {
  if (!fleet.alerts.length) return h('p', { class: 'empty' }, 'No alerts.');
  const state = ({ present, firing, age }) => {
    if (present) return chip('bad', `Firing for ${time(age)}`);
    return firing ? chip('warn', `Began ${time(age)} ago`) : chip('quiet', `Over ${time(age)} ago`);
  };
  const presentFirst = [...fleet.alerts].sort((a, b) => b.present - a.present);
  return h('ul', {}, presentFirst.map(({ present, title, subject, finding, storm, nextStep, ...alert }) => h('li', {},
    state({ present, ...alert }),
    h('h3', {}, title),
    h('p', {}, code(subject), finding ? `: ${finding}` : alert.firing && ': it has passed, and the alert will end.'),
    finding && h('small', {}, `Likely storm: ${storm}. ${nextStep}`))));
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
  return table(fleet.caches, [
    ['Cache', '', ({ name, bypass }) => [h('b', {}, name, ' '), bypass > 0 && chip('warn', `Bypassed for ${time(bypass)}`)]],
    ['Reads/s', 'number', ({ rate }) => count(rate.reads)],
    ['Hit rate', 'number', ({ rate }) => percent(rate.hitRate)],
    ['Loads/s', 'number', ({ rate }) => count(rate.loads)],
    ['Reloads', 'long', reloads],
    ['Filter', 'long', ({ filters }) => filter(filters)],
    ['', 'buttons', ({ name: cache, filters, bypass }) => [
      filters.length > 0 && actionButton('Rebuild filter', 'rebuild-filter', { cache }),
      actionButton('Invalidate', 'invalidate', { cache }),
      actionButton('Clear', 'clear', { cache }),
      bypass > 0 ? actionButton('End bypass', 'end-bypass', { cache }) : actionButton('Bypass', 'bypass', { cache }),
    ]],
  ], 'No cache is built yet.');
}

function reloads({ reloads: all, unannouncedChanges: changes }) {
  if (!all) return 'None compared yet';
  return [
    changes ? `${percent(changes / all)} of reloads found an unannounced change` : 'No unannounced change',
    h('small', {}, `${count(changes)} of ${count(all)} since the nodes started`),
  ];
}

function recentActions({ recentActions: rows }) {
  if (!rows.length) return h('p', { class: 'empty' }, 'None since the nodes started.');
  return h('ul', {}, rows.map(({ node, text, age }) => h('li', {}, text, h('small', {}, `${time(age)} ago, on `, code(node)))));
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
  const state = ({ status, silence }) => (status ? [
    chip(...REDIS_STATES[status.redis]),
    status.sources.some((source) => source.failing) && chip('bad', 'Breaker open'),
  ] : chip('warn', `Lost: silent for ${time(silence)}`));
  return table([...fleet.live, ...fleet.lost].map((node) => ({ ...node, rate: total([node], fleet.scope) })), [
    ['Node', '', ({ id, name, uptime }) =>
      [code(name), uptime >= 0 && h('small', {}, `up ${time(uptime)}`, id === fleet.self.id && ', serves this page')]],
    ['State', 'long', state],
    ['Reads/s', 'number', ({ rate }) => count(rate.reads)],
    ['Hit rate', 'number', ({ rate }) => percent(rate.hitRate)],
    ['Loads/s', 'number', ({ rate }) => count(rate.loads)],
    ['Waiting', 'number', ({ status }) => count(status?.waitingCallers)],
    ['Log lag', 'number', ({ status }) => millis(1000 * status?.logLag)],
    ['Unsent writes', 'number', ({ status }) => count(status?.unsentWrites)],
  ]);
}
