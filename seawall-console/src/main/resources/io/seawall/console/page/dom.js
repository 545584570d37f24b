// Builds and updates elements. Strings only ever become text nodes.

export const $ = (selector) => document.querySelector(selector);

/** An element. Attributes that begin with "--" are CSS variables. Children may be nested lists. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('--')) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const chip = (tone, text) => h('span', { class: `chip ${tone}` }, text);

/** A key or a caller's name. */
export const code = (text) => h('code', {}, text.length > 120 ? `${text.slice(0, 120)}…` : text);

/** The first few of them. */
export function names(all) {
  const shown = all.slice(0, 3).map((name, index) => [index ? ', ' : '', code(name)]);
  return [shown, all.length > 3 && ` and ${all.length - 3} more`];
}

/** Terms and their descriptions. */
export const facts = (pairs) => Object.entries(pairs).map(([term, text]) => [h('dt', {}, term), h('dd', {}, text)]);

/** Each column is [heading, class, a function from a row to its content]. */
export function table(rows, columns, ifEmpty) {
  if (!rows.length) return h('p', { class: 'empty' }, ifEmpty);
  const heading = ([label, kind]) => h(label ? 'th' : 'td', { class: kind }, label);
  const cells = (row) => columns.map(([label, kind, content]) => h('td', { class: kind, 'data-label': label }, content(row)));
  return h('table', {},
    h('thead', {}, h('tr', {}, columns.map(heading))),
    h('tbody', {}, rows.map((row) => h('tr', {}, cells(row)))));
}

/** Gives an element this content, and keeps the nodes that it can, and so the focus and the selection. */
export function show(selector, ...content) {
  reconcile($(selector), h('div', {}, content));
}

function reconcile(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Text) old.data = child.data;
    else {
      copyAttributes(old, child);
      reconcile(old, child);
    }
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    // The page's policy forbids setting a style as an attribute.
    if (name === 'style') shown.style.cssText = value;
    else shown.setAttribute(name, value);
  }
}
