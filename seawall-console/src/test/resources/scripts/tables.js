// Two nodes' reports and a lost node, as the lists show them.
const { narrow } = await import(new URL('fleet.js', location));
const { showTables } = await import(new URL('tables.js', location));

const node = (id, reloads, unannouncedChanges) =>
  report(id, 1, {}, { caches: [{ name: 'products', stats: {}, activity: { reloads, unannouncedChanges } }] });
showTables(narrow({
  nodes: [node('a', 600, 30), node('b', 400, 1)],
  lost: [{ id: 'c', name: 'c', silence: 120 }],
  caches: [{ name: 'products', hotKeysNow: [], mostMissed: [], largeValues: [] }],
  alerts: [], bans: [], recentActions: [],
}));

const shows = (selector, text) => expect(text, document.querySelector(selector).textContent.includes(text), true);
shows('#caches', '3.1% of reloads found an unannounced change');
shows('#nodes', 'Lost: silent for 2');
return wrong;
