// The verdicts on a recording, in order and without repetitions.
const { narrow } = await import(new URL('fleet.js', location));
const { judge } = await import(new URL('judge.js', location));
const { h } = await import(new URL('dom.js', location));

const means = new Rates(MEAN_SECONDS);
const verdicts = arguments[0].trim().split('\n').map((line) => {
  const overview = JSON.parse(line);
  const { name, details } = judge(narrow({ ...overview, nodes: means.measure(overview) }, ''));
  const text = h('p', {}, Object.values(details)).textContent;
  return /NaN|undefined|Infinity/.test(text) ? text : name;
});
return verdicts.filter((name, index) => name !== 'Measuring' && name !== verdicts[index - 1]).join(', ');
