// Chooses the verdict: a tone, a name, its meaning and three details.

import { code } from './dom.js';
import { count, percent, several, time } from './format.js';
import { MEAN_SECONDS } from './rates.js';
import { currentOutage, currentStorm, currentWarning, shedding } from './storms.js';

const OUTAGE_ALERTS = ['REDIS_DOWN', 'REDIS_FAILOVER', 'SOURCE_FAILING'];
const REFILL_ALERTS = ['LOW_HIT_RATE', 'LOAD_SPIKE', 'LEASE_CONTENTION'];

/** For this many seconds after a start or an outage, caches may still be filling. */
const REFILL = 300;

/** An alert on traffic fires within this many seconds of its cause. */
const ALERT_DELAY = 20;

export function judge(fleet) {
  const outage = currentOutage(fleet);
  if (outage) return explained(outage, outage.tone ?? 'bad');
  if (Number.isNaN(fleet.rate.reads)) return { tone: 'quiet', name: 'Measuring', meaning: 'Rates take two reports.', details: {} };
  const storm = currentStorm(fleet);
  if (storm) return filling(fleet, storm) ?? explained(storm, storm.alerts.length ? 'bad' : 'warn');
  const warning = currentWarning(fleet);
  return warning ? explained(warning, 'warn') : withoutStorm(fleet);
}

const explained = ({ name, meaning, cause, response, nextStep }, tone) =>
  ({ tone, name, meaning, details: { Cause: cause, 'What Seawall does': response, 'Next step': nextStep } });

/** A cache that fills after a start, an outage or a bypass looks like a storm, and needs no search for a cause. */
function filling(fleet, storm) {
  const { cache, alerts } = storm;
  const verdict = (name, meaning, nextStep) => explained({
    name, meaning, nextStep,
    cause: ['The hit rate of ', code(cache.name), ` is ${percent(cache.rate.hitRate)}, and ${count(cache.rate.misses)} reads a second miss.`],
    response: shedding(fleet),
  }, 'warn');
  if (storm.name === 'Penetration') return undefined;
  const stormAge = Math.max(0, ...alerts.map((alert) => alert.age));
  const refilledSince = ({ kind, firing, age, quietFor }) =>
    cache.sinceFull + MEAN_SECONDS < (firing && kind === 'REDIS_FAILOVER' ? age : quietFor);
  const broughtItOn = (outage) => OUTAGE_ALERTS.includes(outage.kind) && !refilledSince(outage) &&
    (outage.firing || outage.quietFor < Math.min(REFILL, stormAge + ALERT_DELAY));
  if (fleet.alerts.some(broughtItOn) || (!fleet.bypassed.length && fleet.live.some((node) => node.rates?.disturbed))) {
    return verdict('Recovering', 'An outage or a bypass is over, and the caches refill.', 'Nothing, as long as the hit rate rises.');
  }
  if (!alerts.length && cache.warmingUp && fleet.live.some((node) => node.uptime < REFILL)) {
    return verdict('Warming up', 'A cold start looks like a storm, so alerts on traffic wait.', 'If the hit rate does not rise, take it for a storm.');
  }
  return undefined;
}

function withoutStorm({ rate, alerts, firing }) {
  const now = { Now: `${count(rate.reads)} reads and ${several(rate.loads, 'database load')} a second.` };
  // Just after an outage, the alerts on traffic still rest on its last seconds.
  const afterOutage = firing.some((alert) => OUTAGE_ALERTS.includes(alert.kind));
  const present = firing.filter((alert) => alert.present && !(afterOutage && REFILL_ALERTS.includes(alert.kind)));
  if (present.length) {
    const [newest] = present;
    return {
      tone: 'warn',
      name: several(present.length, 'alert'),
      meaning: 'The rates show no storm right now.',
      details: { [newest.title]: [code(newest.subject), `: ${newest.finding}`], ...now, 'Next step': newest.nextStep },
    };
  }
  const figures = { ...now, 'Hit rate': percent(rate.hitRate) };
  if (firing.length) {
    return {
      tone: 'warn',
      name: 'Recovering',
      meaning: 'The trouble is over. Its alerts end after a quiet half minute.',
      details: { ...figures, Earlier: `${[...new Set(firing.map((alert) => alert.title))].join('. ')}.` },
    };
  }
  const [last] = alerts;
  return {
    tone: 'good',
    name: 'Calm',
    meaning: rate.endedLoads > 0 ? 'No alert is firing.' : 'No alert is firing. No load has tried the database in the last seconds.',
    details: { ...figures, 'Last alert': last ? `${last.title}. It was resolved ${time(last.age)} ago.` : 'None since the nodes started.' },
  };
}
