// The timing diagram of an STG. Column i holds the state at moment i, and an edge lies between two columns.

function timingView({ film }, seek, moments) {
  const signals = tracksOf(film, "signals"), ROW = 24, SWING = 14, TOP = 20;
  const column = moments > 40 ? 18 : 36, width = (moments + 1) * column, height = TOP + signals.length * ROW;
  const changes = new Map(signals.map(({ id }) => [id, []]));
  for (const frame of film.frames) {
    for (const [id, value] of frame.changes ?? []) changes.get(id)?.push([frame.moment, value]);
  }

  function wave({ id, kind, unknown }, row) {
    const low = TOP + row * ROW + (ROW + SWING) / 2, high = low - SWING;
    if (unknown) return svg("rect", { class: `wave unknown ${kind}`, x: 0, y: high, width, height: SWING }, svg("title", {}, "unknown"));
    const startsHigh = changes.get(id)[0]?.[0] === 0;
    const edges = changes.get(id).slice(startsHigh ? 1 : 0).map(([moment, value]) => `H${moment * column}V${value === "1" ? high : low}`);
    const d = `M0 ${startsHigh ? high : low}${edges.join("")}H${width}`;
    return svg("g", { class: `wave ${kind}` }, svg("path", { class: "area", d: `${d}V${low}H0z` }), svg("path", { d }));
  }

  function tick({ moment, steps, leap, label }) {
    const x = moment * column, numbered = steps.length <= (column > 18 ? 4 : 2) || (moment % 5 === 0 && steps.length <= 10);
    return svg("g", {},
      svg("path", { class: "grid", d: `M${x} ${TOP - 4}V${height}` }),
      leap && svg("rect", { class: "leap", x, y: TOP, width: column, height: height - TOP }, svg("title", {}, label)),
      (leap || numbered) && svg("text", { x: x + column / 2, y: 12 }, leap ? "⋯" : steps));
  }

  const cursor = svg("rect", { class: "cursor", y: 0, width: column, height, rx: 3 });
  const diagram = svg("svg", { width, height }, cursor, signals.map(wave), film.frames.map(tick));
  diagram.onclick = event => {
    const moment = Math.floor((event.clientX - diagram.getBoundingClientRect().left) / column);
    seek(film.frames.findLastIndex(frame => frame.moment <= moment));
  };
  const levels = signals.map(() => html("b"));
  const names = signals.map(({ name, kind }, row) => html("div", { class: kind, title: `${name} (${kind})` }, html("span", {}, name), levels[row]));
  const box = html("div", { class: "waves" }, html("div", { class: "signals" }, names), diagram);

  function show({ frame, values, before }) {
    cursor.setAttribute("x", frame.moment * column);
    revealColumn(box, cursor, box.firstChild.offsetWidth);
    signals.forEach(({ id, unknown }, row) => {
      levels[row].textContent = unknown ? "x" : values[id];
      if (names[row].classList.toggle("changed", values[id] !== before[id])) revealRow(box, names[row]);
    });
  }
  return { element: html("section", { class: "card timing" }, box), show };
}

