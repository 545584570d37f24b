// The top of the page: what is going on, and how far the page itself can be trusted.

import { chip, code, facts, h, show } from './dom.js';
import { percent, several } from './format.js';
import { judge } from './judge.js';
import { redisAway } from './rates.js';

export const REDIS_STATES = {
  UP: ['good', 'Redis up'],
  PARTLY_DOWN: ['bad', 'Redis partly down'],
  DOWN: ['bad', 'Redis down'],
  NOT_CONFIGURED: ['quiet', 'No Redis'],
};

/** An old "Calm" must not stand for the present. */
const UNKNOWN = { tone: 'quiet', name: 'No news', meaning: 'The figures below are old.', details: {} };

export function showVerdict(fleet, cutOff) {
  const { tone, name, meaning, details } = cutOff ? UNKNOWN : judge(fleet);
  document.title = `${name} · ${fleet.namespace} · Seawall`;
  show('#verdict', h('div', { class: tone },
    h('div', {}, h('h2', { 'aria-live': 'polite' }, name), h('p', {}, meaning)),
    h('dl', {}, facts(details).map((pair) => h('div', {}, pair)))));
}

export function showHealth({ namespace, self, nodes, live, lost, guard, bypassed }, cutOff) {
  const { redisMemoryUsed, redisMemoryLimit } = self.status;
  const [tone, redis] = REDIS_STATES[self.status.redis];
  const unmeasured = live.filter((node) => !node.rates).length;
  // The roll call also counts nodes of a release that makes no reports.
  const unreported = self.status.nodes - nodes.length;
  show('#namespace', namespace);
  if (cutOff) {
    show('#health', chip('quiet', 'State unknown'));
    return;
  }
  show('#health',
    chip(redisAway(self) ? 'warn' : 'quiet', several(live.length, 'node')),
    lost.length > 0 && chip('warn', `${lost.length} lost`),
    unreported > 0 && chip('warn', `${unreported} more not reporting`),
    unmeasured > 0 && chip('warn', `${unmeasured} not in the rates yet`),
    chip(tone, redisMemoryLimit && !redisAway(self) ? `${redis}, ${percent(redisMemoryUsed / redisMemoryLimit)} full` : redis),
    guard.failing.length ? chip('bad', 'Breaker open') : chip('good', 'Breaker closed'),
    bypassed.length > 0 && chip('warn', `${several(bypassed.length, 'cache')} bypassed`));
}

/** `cutOff` says why the last request failed, if it did. */
export function showNotices({ overview, heardAt, cutOff, paused }) {
  const self = overview?.nodes[0];
  const notice = (tone, ...text) => h('p', { class: tone }, text);
  const since = self ? `What you see is from ${heardAt.toLocaleTimeString()}. ` : '';
  show('#notices',
    cutOff && notice('bad', `This page has lost its node: ${cutOff} ${since}It keeps trying, and any other node shows the same fleet.`),
    !cutOff && self && redisAway(self) && overview.nodes.length === 1 &&
      notice('warn', 'Redis is away, so this page sees only one node, ', code(self.name), '. Every figure is for that node alone.'),
    paused && notice('warn', 'Paused. The charts will catch up when you resume.'));
}
