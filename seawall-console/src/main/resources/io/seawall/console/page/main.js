// Asks the node for the fleet every second, and draws the page from the answer.

import { offerCaches } from './actions.js';
import { fetchOverview } from './api.js';
import { record, recordGap, showCharts } from './charts.js';
import { $, h, show } from './dom.js';
import { narrow } from './fleet.js';
import { showFlow } from './flow.js';
import { MEAN_SECONDS, Rates } from './rates.js';
import { showTables } from './tables.js';
import { showHealth, showNotices, showVerdict } from './verdict.js';

// The charts show every burst. All else is a mean, so that the verdict does not flicker between bursts.
const bursts = new Rates();
const means = new Rates(MEAN_SECONDS);
const state = { overview: undefined, heardAt: undefined, cutOff: undefined, paused: false };
const scopes = $('#scope select');

async function poll() {
  try {
    const overview = await fetchOverview();
    const measured = { ...overview, nodes: means.measure(overview) };
    record(narrow({ ...overview, nodes: bursts.measure(overview) }, ''));
    if (!state.paused) Object.assign(state, { overview: measured, heardAt: new Date() });
    state.cutOff = undefined;
  } catch (error) {
    recordGap();
    state.cutOff = error.message;
  }
  setTimeout(poll, 1000);
  drawState();
  drawVerdict();
  if (!state.paused) drawFleet();
}

function drawState() {
  document.body.classList.toggle('cut-off', Boolean(state.cutOff));
  document.body.classList.toggle('paused', state.paused);
  show('#pause', state.paused ? 'Resume' : 'Pause');
  showNotices(state);
}

/** It is always on the whole fleet, so that a chosen cache cannot hide a storm. */
function drawVerdict() {
  if (!state.overview) return;
  const whole = narrow(state.overview, '');
  showHealth(whole, state.cutOff);
  showVerdict(whole, state.cutOff);
}

function drawFleet() {
  const { overview } = state;
  if (!overview) return;
  document.body.classList.toggle('actions', overview.actions);
  document.body.classList.toggle('read-only', !overview.actions);

  const names = overview.caches.map((cache) => cache.name);
  const scope = names.includes(scopes.value) ? scopes.value : '';
  show('#scope select', ['', ...names].map((value) => h('option', { value }, value || 'All')));
  if (scopes.value !== scope) scopes.value = scope;
  offerCaches(names);

  const fleet = narrow(overview, scope);
  showFlow(fleet);
  showCharts(scope);
  showTables(fleet);
}

scopes.addEventListener('change', drawFleet);
$('#pause').addEventListener('click', () => {
  state.paused = !state.paused;
  drawState();
});
poll();
