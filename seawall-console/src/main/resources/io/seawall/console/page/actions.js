// The dialog in which every action is confirmed. The token stays in its field, and is stored nowhere.

import { act } from './api.js';
import { $, code, facts, h, show } from './dom.js';
import { bytes, time } from './format.js';

const ACTIONS = {
  look: {
    title: 'Look at a key', fields: ['cache', 'key'],
    effect: 'Shows what this node and Redis hold. It loads nothing.',
  },
  invalidate: {
    title: 'Invalidate a key', fields: ['cache', 'key'],
    effect: 'Drops the key on every node. The next read loads it.',
  },
  clear: {
    title: 'Clear the cache', fields: ['cache'],
    effect: 'Drops every key on every node. The database then takes all reads that the guard allows, until the cache has refilled.',
  },
  'rebuild-filter': {
    title: 'Rebuild the filter', fields: ['cache'],
    effect: 'One node scans all keys in the database again.',
  },
  bypass: {
    title: 'Bypass the cache', fields: ['cache', 'seconds'],
    times: { '1 minute': 60, '10 minutes': 600, '1 hour': 3600, 'No longer: end the bypass': 0 },
    effect: 'Every read on every node goes to the database. What the guard does not allow is shed.',
  },
  ban: {
    title: 'Ban a caller', fields: ['target', 'seconds'],
    times: { '1 hour': 3600, '10 minutes': 600, '1 day': 86400, 'As long as it is not lifted': '' },
    effect: 'Every node refuses its requests.',
  },
  unban: {
    title: 'Lift a ban', fields: ['target'],
    effect: 'Lifts the ban of exactly this caller or range.',
  },
};

const dialog = $('dialog');
const inputs = $('dialog form').elements;
let chosen;

/** Counts openings and submissions, so that a late answer is not shown under another question. */
let turn = 0;

/** A button that opens the dialog with these fields filled in. */
export const actionButton = (label, action, given) => h('button', {
  type: 'button',
  'data-action': action,
  'data-given': JSON.stringify(given),
  'aria-label': `${label}: ${Object.values(given).join(' ')}`,
}, label);

export function offerCaches(names) {
  if (!dialog.open) show('[name=cache]', names.map((name) => h('option', { value: name }, name)));
}

function open(action, given) {
  const { title, effect, fields, times = {} } = ACTIONS[action];
  chosen = action;
  turn++;
  show('#action-title', title);
  show('#confirm', title);
  show('#action-effect', effect);
  show('#outcome');
  show('[name=seconds]', Object.entries(times).map(([label, value]) => h('option', { value }, label)));
  const defaults = { cache: $('#scope select').value || inputs.cache.value, key: '', target: '', seconds: Object.values(times)[0] };
  for (const [name, value] of Object.entries({ ...defaults, ...given })) {
    inputs[name].value = value;
    inputs[name].disabled = inputs[name].parentElement.hidden = !fields.includes(name);
  }
  dialog.showModal();
  [...fields, 'token'].map((name) => inputs[name]).find((input) => !input.value)?.focus();
}

async function submit() {
  const mine = ++turn;
  const { token, seconds, ...fields } = Object.fromEntries(new FormData($('dialog form')));
  if (seconds) fields.seconds = Number(seconds);
  show('#outcome', h('p', { class: 'quiet' }, 'Asking the node…'));
  const outcome = await act(chosen, fields, token.trim()).then(
    (answer) => (answer.message ? h('p', { class: 'good toned' }, answer.message) : describe(answer)),
    (error) => h('p', { class: 'bad toned' }, error.message));
  if (mine === turn) show('#outcome', outcome);
}

function describe({ redisKey, filtered, loading, held }) {
  const entry = held && {
    Value: held.value == null ? 'A marker for "no such row"' : h('pre', {}, held.value),
    Size: bytes(held.bytes),
    Age: time(held.age),
    Expires: held.expiresIn < 0 ? `Stale for ${time(-held.expiresIn)}` : `In ${time(held.expiresIn)}`,
  };
  return h('dl', { class: 'quiet' }, facts({
    'Held in': { LOCAL: "This node's memory", REDIS: 'Redis' }[held?.origin] ?? 'Neither tier',
    ...entry,
    ...(filtered && { Filter: 'Says that there is no such row' }),
    ...(loading && { Lease: 'A node is loading it now' }),
    'Redis key': code(redisKey),
  }));
}

document.addEventListener('click', ({ target }) => {
  const { action, given = '{}' } = target.dataset;
  if (action) open(action, JSON.parse(given));
});
$('#close').addEventListener('click', () => dialog.close());
dialog.addEventListener('submit', (event) => {
  event.preventDefault();
  submit();
});
