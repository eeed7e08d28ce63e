// Helpers for building the page. Text only ever becomes text nodes, so no name can turn into markup.
// Counts stay strings, since they go beyond what a Number holds.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(label, title, onclick) {
  return Object.assign(html("button", { title, "aria-label": title }, label), { onclick });
}

const card = (kind, title, ...content) => html("section", { class: `card ${kind}` }, html("h3", {}, title), ...content);

const grouped = count => BigInt(count).toLocaleString("en-US");
const clipped = (text, length) => (text.length > length ? text.slice(0, length - 1) + "…" : text);

// The tracks of some groups, each with its position among all.
const tracksOf = (film, ...groups) =>
  film.tracks.map((track, id) => ({ ...track, id })).filter(track => groups.includes(track.group));

// How far to scroll so that an extent is well inside another: not at all, or until it is in the middle.
function shift(from, to, start, end) {
  const MARGIN = 30;
  return from < start + MARGIN || to > end - MARGIN ? (from + to - start - end) / 2 : 0;
}

// These scroll a box, and not the page, until it shows an element. Something may cover the box's left side.
function revealRow(box, element) {
  const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
  box.scrollTop += shift(inner.top, inner.bottom, outer.top, outer.bottom);
}

function revealColumn(box, element, covered = 0) {
  const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
  box.scrollLeft += shift(inner.left, inner.right, outer.left + covered, outer.right);
}

function reveal(box, element) {
  revealRow(box, element);
  revealColumn(box, element);
}

// Marks the row of the current frame in a list that has one for each, and lets a click go there.
function followRows(box, rows, seek) {
  rows.forEach((row, index) => (row.onclick = () => seek(index)));
  return ({ index }) => {
    rows.forEach((row, i) => {
      row.classList.toggle("current", i === index);
      row.classList.toggle("ahead", i > index);
    });
    reveal(box, rows[index].lastChild);
  };
}

