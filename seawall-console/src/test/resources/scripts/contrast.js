// WCAG's contrast of each colour of text on each ground that it appears on.
function luminance(name) {
  const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`);
  const [red, green, blue] = hex.match(/\w\w/g)
    .map((channel) => parseInt(channel, 16) / 255)
    .map((light) => (light <= 0.04045 ? light / 12.92 : ((light + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

const tones = ['water', 'good', 'warn', 'bad'];
return [
  ...['ink', 'soft', ...tones].flatMap((text) => [[text, 'page'], [text, 'card']]),
  ...tones.flatMap((tone) => ['ink', 'soft', tone].map((text) => [text, `${tone}-ground`])),
].filter((pair) => {
  const both = pair.map(luminance);
  return !(Math.max(...both) / Math.min(...both) >= 4.5);
});
