// The table of instances. It shows a page of rows at a time, and names go in only as text.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const solved = cell => cell?.o === "holds" || cell?.o === "violated";
const refuted = cell => cell?.o === "wrong" || cell?.o === "disputed";
const time = cell => solved(cell) ? cell.s : Infinity;
const shown = cell => !cell ? "-" : !solved(cell) ? cell.o : cell.s >= 100 ? cell.s.toFixed(0) : cell.s < 0.01 ? cell.s.toFixed(4) : cell.s.toPrecision(3);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

{
  const pageSize = 100;
  const [filter, subset, previous, next, range] = ["filter", "subset", "previous", "next", "range"].map(id => document.getElementById(id));
  const head = document.querySelector("#instances thead tr"), body = document.querySelector("#instances tbody");
  for (const row of data.rows) {
    const answer = row.cells.find(solved);
    row.verdict = answer?.v ?? answer?.o ?? "unknown";
    row.text = [row.model, row.property, row.verdict, ...new Set(row.cells.map(cell => cell?.o))].join(" ").toLowerCase();
  }
  const subsets = {
    all: () => true,
    some: cells => cells.some(solved) && cells.some(cell => cell && !solved(cell)),
    none: cells => !cells.some(solved),
    trouble: cells => cells.some(cell => refuted(cell) || cell?.o === "error"),
  };
  const collator = new Intl.Collator("en", {numeric: true});
  const headings = [
    ...["model", "property", "verdict"].map(key => [key, (a, b) => collator.compare(a[key], b[key])]),
    ...data.columns.map((name, i) => [name, (a, b) =>
      time(a.cells[i]) - time(b.cells[i]) || collator.compare(a.cells[i]?.o ?? "z", b.cells[i]?.o ?? "z")]),
  ];
  const sorted = [...data.rows];
  let matching, first;

  const line = row => {
    const fastest = row.cells.length > 1 && Math.min(...row.cells.map(time));
    const tr = element("tr");
    tr.append(
      ...[row.model, row.property, row.verdict].map((text, i) => element(i ? "td" : "th", {textContent: text, title: text})),
      ...row.cells.map(cell => element("td", {
        textContent: shown(cell),
        title: cell ? cell.r ?? "" : "not run",
        className: refuted(cell) ? "wrong" : !solved(cell) ? "muted" : cell.s === fastest ? "fastest" : "",
      })));
    return tr;
  };
  const turnTo = index => {
    first = index;
    const rows = matching.slice(first, first + pageSize);
    body.replaceChildren(...rows.map(line));
    range.textContent = rows.length ? `${first + 1} to ${first + rows.length} of ${matching.length}` : "no instance matches";
    previous.disabled = first === 0;
    next.disabled = first + pageSize >= matching.length;
  };
  const select = () => {
    const words = filter.value.toLowerCase().split(/\s+/);
    matching = sorted.filter(row => subsets[subset.value](row.cells) && words.every(word => row.text.includes(word)));
    turnTo(0);
  };

  for (const [name, compare] of headings) {
    const th = head.appendChild(element("th", {scope: "col"}));
    const button = th.appendChild(element("button"));
    button.append(...name.split(/(?<=[/=,])/).flatMap(part => [part, element("wbr")]));
    button.onclick = () => {
      const descending = th.getAttribute("aria-sort") === "ascending";
      for (const other of head.children) other.removeAttribute("aria-sort");
      th.setAttribute("aria-sort", descending ? "descending" : "ascending");
      sorted.sort(descending ? (a, b) => compare(b, a) : compare);
      select();
    };
  }
  filter.oninput = subset.onchange = select;
  previous.onclick = () => turnTo(first - pageSize);
  next.onclick = () => turnTo(first + pageSize);
  select();
}
