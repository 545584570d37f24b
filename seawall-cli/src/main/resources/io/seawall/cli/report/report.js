"use strict";

const results = JSON.parse(document.getElementById("results").textContent);
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#7a5c00", "#555555"];
const CHART_HEIGHT = 220;
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((n) => [n, 2 * n, 5 * n]);

const colour = (index) => COLOURS[index % COLOURS.length];
const count = (n) => n.toLocaleString("en-US");
const millis = (n) => n.toLocaleString("en-US", { maximumSignificantDigits: 2 }) + " ms";

const COLUMNS = [
  ["Reads", (c) => count(c.reads)],
  ["Queries", (c) => count(c.queries)],
  ["Peak at once", (c) => count(c.peakConcurrentQueries)],
  ["p50", (c) => millis(c.p50Millis)],
  ["p99", (c) => millis(c.p99Millis)],
  ["Over 3 s", (c) => count(c.slowReads)],
  ["Answers a second", (c) => count(Math.round((1000 * (c.reads - c.errors)) / c.elapsedMillis))],
  ["Errors", (c) => count(c.errors)],
  ["Stale reads", (c) => count(c.staleReads) +
    (c.excusedStaleReads ? ` (${count(c.excusedStaleReads)} excused)` : "")],
  ["Promise", (_, run) => verdict(run)],
];

const HONEST_COLUMNS = [
  ["Errors", (c) => count(c.errors)],
  ["p99 before the flood", (c) => millis(c.flood.honestP99BeforeMillis)],
  ["p99 during it", (c) => millis(c.flood.honestP99DuringMillis)],
  ["Ratio (target: at most 2)", (c) => c.flood.honestP99Ratio.toFixed(2)],
];

const FLOOD_COLUMNS = [
  ["Reads", (c) => count(c.flood.reads)],
  ["Refused", (c) => count(c.flood.refused)],
  ["Queries", (c) => count(c.flood.queries)],
  ["Errors", (c) => count(c.flood.errors)],
  ["p99", (c) => millis(c.flood.p99Millis)],
];

// Strings among the children become text nodes, so nothing in the results is read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function verdict(run) {
  const word = run.promiseKept ? "kept" : "broken";
  return element("span", { className: word }, word);
}

function card(storm) {
  const lines = storm.runs.map((run) => element("div", {}, run.contender, verdict(run)));
  return element("a", { href: "#" + storm.name }, element("strong", {}, storm.name), ...lines);
}

function table(storm, title, columns) {
  const headings = [title, ...columns.map(([heading]) => heading)];
  const rows = storm.runs.map((run, i) =>
    element("tr", {},
      element("th", { scope: "row" },
        element("span", { className: "swatch", style: "background:" + colour(i) }), run.contender),
      ...columns.map(([, cell]) => element("td", {}, cell(run.counts, run)))));
  return element("div", { className: "scroll" },
    element("table", { className: "counts" },
      element("thead", {}, element("tr", {}, ...headings.map((h) => element("th", {}, h)))),
      element("tbody", {}, ...rows)));
}

function checks(run) {
  const parts = run.checks.flatMap((check, i) => [
    i === 0 ? ": " : " · ",
    element("span", { className: check.passed ? "" : "broken" },
      `${check.what} ${count(check.counted)} (limit ${count(check.limit)})`),
  ]);
  const role = run.judged ? "" : " (for comparison)";
  const error = run.counts.firstError ? ` · first error: ${run.counts.firstError}` : "";
  return element("p", { className: "checks" }, run.contender, role, ...parts, error);
}

function chart(storm, title, valuesOf) {
  const series = storm.runs.map((run) => valuesOf(run.timeline));
  const length = Math.max(...series.map((values) => values.length));
  const step = storm.runs[0].timeline.stepMillis;
  const seconds = Array.from({ length }, (_, i) => (i * step) / 1000);
  const axis = { stroke: "#586474", grid: { stroke: "#eef1f4" }, ticks: { show: false } };
  const figure = element("figure", {}, element("figcaption", {}, title));
  const plot = new uPlot({
    width: 300,
    height: CHART_HEIGHT,
    cursor: { y: false, sync: { key: storm.name } },
    scales: { x: { time: false }, y: { range: (_, min, max) => [0, Math.max(1, max) * 1.08] } },
    axes: [
      { ...axis, size: 30, values: (_, ticks) => ticks.map((tick) => tick + " s") },
      { ...axis, size: 56, incrs: WHOLE_STEPS },
    ],
    series: [
      { label: "time", value: (_, s) => (s == null ? "point at the chart" : s.toFixed(1) + " s") },
      ...storm.runs.map((run, i) => ({
        label: run.contender,
        stroke: colour(i),
        fill: colour(i) + "22",
        width: 2,
        value: (_, n) => (n == null ? "–" : count(n)),
        points: { show: false },
        paths: uPlot.paths.stepped({ align: 1 }),
      })),
    ],
  }, [seconds, ...series.map((values) => seconds.map((_, i) => values[i] ?? null))], figure);
  new ResizeObserver(() => plot.setSize({ width: figure.clientWidth, height: CHART_HEIGHT }))
    .observe(figure);
  return figure;
}

function section(storm) {
  return element("section", { id: storm.name },
    element("h2", {}, storm.name),
    element("p", { className: "story" }, storm.story),
    element("p", {}, element("strong", {}, "Promise: "), storm.promise),
    table(storm, "Cache", COLUMNS),
    ...(storm.runs[0].counts.flood
      ? [table(storm, "Honest callers", HONEST_COLUMNS), table(storm, "The flood", FLOOD_COLUMNS)]
      : []),
    ...storm.runs.map(checks),
    element("div", { className: "charts" },
      chart(storm, "Database queries at once", (t) => t.concurrentQueries),
      chart(storm, "Database queries per second",
        (t) => t.queries.map((n) => (n * 1000) / t.stepMillis))));
}

document.getElementById("setting").textContent =
  `${results.callers} callers on ${results.nodes} nodes read through Redis from a database with ` +
  `${results.connections} connections. Each storm ran once on each cache, with ` +
  `${results.arrivals} arrivals.`;
document.getElementById("summary").append(...results.storms.map(card));
document.getElementById("storms").append(...results.storms.map(section));
