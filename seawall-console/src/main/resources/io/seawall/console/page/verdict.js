// The top of the page: what is going on, and how far the page itself can be trusted.

import { chip, code, facts, h, show } from './dom.js';
import { redisAway } from './fleet.js';
import { count, percent, several, time } from './format.js';
import { currentStorm } from './storms.js';

export const REDIS_STATES = {
  UP: ['good', 'Redis up'],
  PARTLY_DOWN: ['bad', 'Redis partly down'],
  DOWN: ['bad', 'Redis down'],
  NOT_CONFIGURED: ['quiet', 'No Redis'],
};

/** An old "Calm" must not stand for the present. */
const UNKNOWN = { tone: 'quiet', name: 'No news', meaning: 'The figures below are old.', details: {} };

export function showVerdict(fleet, lost) {
  const { tone, name, meaning, details } = lost ? UNKNOWN : judge(fleet);
  document.title = `${name} · ${fleet.namespace} · Seawall`;
  show('#verdict', h('div', { class: tone },
    h('div', {}, h('h2', { 'aria-live': 'polite' }, name), h('p', {}, meaning)),
    h('dl', {}, facts(details).map((pair) => h('div', {}, pair)))));
}

function judge(fleet) {
  const { rate, firing } = fleet;
  if (Number.isNaN(rate.reads)) {
    return { tone: 'quiet', name: 'Measuring', meaning: 'Rates take two reports.', details: {} };
  }
  const storm = currentStorm(fleet);
  if (storm) {
    const { cause, response, nextStep = 'Watch whether it lasts. No alert has fired for it.' } = storm;
    return { ...storm, details: { Cause: cause, 'What Seawall does': response, 'Next step': nextStep } };
  }
  const now = `${count(rate.reads)} reads and ${several(rate.loads, 'database load')} a second.`;
  if (firing.length) {
    const [newest] = firing;
    return {
      tone: 'warn',
      name: several(firing.length, 'alert'),
      meaning: 'The rates show no storm right now.',
      details: { [newest.title]: [code(newest.subject), `: ${newest.finding}`], Now: now, 'Next step': newest.nextStep },
    };
  }
  const [last] = fleet.alerts;
  return {
    tone: 'good',
    name: 'Calm',
    meaning: 'No alert is firing.',
    details: {
      Now: now,
      'Hit rate': percent(rate.hitRate),
      'Last alert': last ? `${last.title}, over ${time(last.age)} ago.` : 'None since the nodes started.',
    },
  };
}

export function showHealth({ namespace, self, nodes, live, guard, bypassed }) {
  const { redisMemoryUsed, redisMemoryLimit } = self.status;
  const [tone, redis] = REDIS_STATES[self.status.redis];
  const unmeasured = live.filter((node) => !node.rates).length;
  // The roll call also counts nodes of a release that makes no reports.
  const unreported = self.status.nodes - nodes.length;
  show('#namespace', namespace);
  show('#health',
    chip(redisAway(self) ? 'warn' : 'quiet', several(live.length, 'node')),
    nodes.length > live.length && chip('warn', `${nodes.length - live.length} silent`),
    unreported > 0 && chip('warn', `${unreported} more not reporting`),
    unmeasured > 0 && chip('warn', `${unmeasured} not in the rates yet`),
    chip(tone, redisMemoryLimit && !redisAway(self) ? `${redis}, ${percent(redisMemoryUsed / redisMemoryLimit)} full` : redis),
    guard.failing.length ? chip('bad', 'Breaker open') : chip('good', 'Breaker closed'),
    bypassed.length > 0 && chip('warn', `${several(bypassed.length, 'cache')} bypassed`));
}

/** `lost` says why the last request failed, if it did. */
export function showNotices({ overview, heardAt, lost, paused }) {
  const self = overview?.nodes[0];
  const notice = (tone, ...text) => h('p', { class: tone }, text);
  const since = self ? `What you see is from ${heardAt.toLocaleTimeString()}. ` : '';
  show('#notices',
    lost && notice('bad', `This page has lost its node: ${lost} ${since}It keeps trying, and any other node shows the same fleet.`),
    !lost && self && redisAway(self) && overview.nodes.length === 1 &&
      notice('warn', 'Redis is away, so this page sees only one node, ', code(self.name), '. Every figure is for that node alone.'),
    paused && notice('warn', 'Paused. The charts will catch up when you resume.'));
}
