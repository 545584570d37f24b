// The dialog in which every action is confirmed. The token stays in its field, and is stored nowhere.

import { act } from './api.js';
import { $, h, show } from './dom.js';
import { describeLook } from './look.js';

const DOUBLE_TAP_MILLIS = 600;

const ACTIONS = {
  look: {
    title: 'Look at a key', fields: ['cache', 'key'], anyCache: true,
    effect: 'Shows what this node and Redis hold. It loads nothing.',
  },
  invalidate: {
    title: 'Invalidate a key', fields: ['cache', 'key'],
    effect: 'Drops the key on every node. The next read loads it.',
  },
  'invalidate-tag': {
    title: 'Invalidate a tag', fields: ['tag'], sends: 'invalidate',
    effect: "Drops the entries that have the tag, in every cache and on every node. A tenant's entries are reached only if this request is that tenant's.",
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
    times: { '1 minute': 60, '10 minutes': 600, '1 hour': 3600 },
    effect: 'Every read on every node goes to the database. What the guard does not allow is shed.',
  },
  'end-bypass': {
    title: 'End the bypass', fields: ['cache'], sends: 'bypass', fixed: { seconds: 0 },
    effect: 'The cache answers again with what it held. Clear it first if that was wrong.',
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
let caches = [];

/** Counts openings, edits and submissions, so that a late answer is not shown under another question. */
let turn = 0;

/** A button that opens the dialog with these fields filled in. */
export const actionButton = (label, action, given) => h('button', {
  type: 'button',
  'data-action': action,
  'data-given': JSON.stringify(given),
  'aria-label': `${label}: ${Object.values(given).join(' ')}`,
}, label);

export function offerCaches(names) {
  caches = names;
}

function open(action, given) {
  const { title, effect, fields, times = {}, anyCache } = ACTIONS[action];
  const options = (pairs) => pairs.map(([label, value]) => h('option', { value }, label));
  chosen = action;
  show('#action-title', title);
  show('#confirm', title);
  show('#action-effect', effect);
  show('[name=cache]', options([...(anyCache ? [['All caches', '']] : []), ...caches.map((name) => [name, name])]));
  show('[name=seconds]', options(Object.entries(times)));
  const cache = $('#scope select').value || (anyCache ? '' : caches[0]);
  for (const [name, value] of Object.entries({ cache, key: '', tag: '', target: '', seconds: Object.values(times)[0], ...given })) {
    inputs[name].value = value;
    inputs[name].disabled = inputs[name].parentElement.hidden = !fields.includes(name);
  }
  if (!dialog.open) dialog.showModal();
  [...fields, 'token'].map((name) => inputs[name]).find((input) => input.matches('input') && !input.value)?.focus();
  startAfresh();
  setWaiting(true);
  const opening = turn;
  setTimeout(() => opening === turn && setWaiting(false), DOUBLE_TAP_MILLIS);
}

/** The second half of a double tap, or of a double Enter, must not press what has appeared under it. */
function setWaiting(waiting) {
  dialog.classList.toggle('opening', waiting);
  inputs.confirm.disabled = waiting;
}

/** An outcome belongs to the fields that it was asked with. */
function startAfresh() {
  turn++;
  show('#outcome');
  setWaiting(false);
}

async function submit() {
  const mine = ++turn;
  const { sends = chosen, fixed } = ACTIONS[chosen];
  const { token, cache, target, seconds, ...fields } = Object.fromEntries(new FormData($('dialog form')));
  // JSON leaves out what is undefined.
  Object.assign(fields, { cache: cache || undefined, target: target?.trim(), seconds: seconds ? Number(seconds) : undefined }, fixed);
  show('#outcome', h('p', { class: 'quiet' }, 'Asking the node…'));
  const outcome = await act(sends, fields, token.trim()).then(
    (answer) => (answer.message
      ? h('p', { class: answer.warning ? 'warn toned' : 'good toned' }, answer.message)
      : describeLook(answer, (name) => actionButton('Invalidate', 'invalidate', { cache: name, key: fields.key }))),
    (error) => h('p', { class: 'bad toned' }, error.message));
  if (mine === turn) show('#outcome', outcome);
}

document.addEventListener('click', ({ target }) => {
  const { action, given = '{}' } = target.dataset;
  if (action) open(action, JSON.parse(given));
});
$('#close').addEventListener('click', () => dialog.close());
dialog.addEventListener('input', startAfresh);
dialog.addEventListener('change', ({ target }) => target.matches('select') && startAfresh());
dialog.addEventListener('submit', (event) => {
  event.preventDefault();
  submit();
});
