// The last five minutes, as this page saw them.

import { $ } from './dom.js';
import { count, millis, percent } from './format.js';

const LONGEST_SPAN = 300;
const SHORTEST_SPAN = 60;
const HEIGHT = 120;
const fromZero = (least) => (plot, min, max) => [0, Math.max(least, 1.1 * max)];

const CHARTS = [
  {
    at: '#hit-chart', format: percent, range: [0, 1],
    lines: [['Both tiers', '--good', 'hitRate'], ['Local', '--water', 'localRate']],
  },
  {
    at: '#load-chart', format: count, range: fromZero(10),
    lines: [['Loads', '--water', 'loads'], ['Failed', '--bad', 'loadFailures'], ['Shed', '--warn', 'loadsRejected']],
  },
  {
    at: '#latency-chart', format: millis, range: fromZero(10),
    lines: [['Mean', '--water', 'loadMillis'], ['Running', '--bad', 'runningMillis'], ['Redis', '--warn', 'redisMillis']],
  },
];

/** Each moment has its time, and the figures of each cache by name and of all under "". */
let moments = [];

export function record(fleet) {
  const figures = ({ rate, longestLoad }) => {
    const { hitRate, localHits, reads, turnedAway, loads, loadFailures, loadsRejected, loadMillis } = rate;
    return {
      hitRate, localRate: localHits / (reads - turnedAway), loads, loadFailures, loadsRejected, loadMillis,
      runningMillis: longestLoad >= 1 ? 1000 * longestLoad : NaN, redisMillis: fleet.redisMillis,
    };
  };
  remember(new Map([['', figures(fleet)], ...fleet.caches.map((cache) => [cache.name, figures(cache)])]));
}

/** Breaks the lines, so that a time without news does not pass for a steady one. */
export const recordGap = () => remember(new Map());

function remember(scopes) {
  const time = Date.now() / 1000;
  moments = [...moments.filter((moment) => moment.time > time - LONGEST_SPAN), { time, scopes }];
}

const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(name);
const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString('en-GB');

function create({ at, format, range, lines }) {
  const axis = { stroke: colour('--soft'), font: '11px system-ui', ticks: { show: false }, grid: { stroke: colour('--line'), width: 1 } };
  const line = ([label, tone], index) => ({
    label, stroke: colour(tone), width: index ? 1.5 : 2, points: { show: false },
    fill: index ? undefined : () => `${colour(tone)()}22`,
    // Away from the pointer, the legend has the latest figure.
    value: (plot, value, series, pointed) => format(pointed == null ? plot.data[series]?.at(-1) : value),
  });
  const plot = new uPlot({
    width: 0,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    cursor: { y: false, drag: { x: false } },
    legend: { markers: { width: 0, fill: (_, series) => `var(${lines[series - 1][1]})` } },
    scales: { x: { range: (_, min, max) => [Math.min(min, max - SHORTEST_SPAN), max] }, y: { range } },
    axes: [
      { ...axis, size: 22, space: 80, values: (_, ticks) => ticks.map(clock) },
      { ...axis, size: 54, space: 22, values: (_, ticks) => ticks.map(format) },
    ],
    series: [{}, ...lines.map(line)],
  }, [[], ...lines.map(() => [])], $(at));
  new ResizeObserver(() => plot.setSize({ width: $(at).clientWidth, height: HEIGHT })).observe($(at));
  return plot;
}

const plots = CHARTS.map(create);

export function showCharts(scope) {
  const column = ([, , figure]) => moments
    .map((moment) => moment.scopes.get(scope)?.[figure])
    .map((value) => (Number.isFinite(value) ? value : null));
  plots.forEach((plot, index) => plot.setData([moments.map((moment) => moment.time), ...CHARTS[index].lines.map(column)]));
}
