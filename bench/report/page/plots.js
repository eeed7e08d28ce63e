// What the plots do beyond being pictures: highlight a series, save themselves, and show another pair of columns.
for (const figure of document.querySelectorAll("figure")) {
  const svg = figure.querySelector("svg");
  svg.onpointerover = svg.onpointerleave = ({target}) => {
    const series = target.matches(".label, .key") && [...target.classList].find(name => name.startsWith("series-"));
    if (!series && !svg.querySelector(".dimmed")) return;
    for (const shape of svg.querySelectorAll(".data")) shape.classList.toggle("dimmed", !!series && !shape.classList.contains(series));
  };
  const save = element("a", {className: "save", textContent: "Save as SVG", href: "#", onclick() {
    const copy = svg.cloneNode(true), style = document.createElementNS(svg.namespaceURI, "style");
    style.textContent = document.getElementById("plot-style").textContent;
    copy.prepend(style);
    save.download = figure.dataset.name.replace(/[^\w.=-]+/g, "-") + ".svg";
    save.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], {type: "image/svg+xml"}));
  }});
  figure.querySelector("figcaption").append(element("span"), save);
}

for (const pair of document.querySelectorAll(".pair")) {
  const svg = pair.querySelector("svg"), caption = pair.querySelector("figcaption span");
  const canvas = svg.querySelector(".canvas").getBBox(), diagonal = svg.querySelector(".guide");
  const [least, greatest, edge] = data.axis;
  const share = cell => Math.log((solved(cell) ? cell.s : edge) / least) / Math.log(greatest / least);
  // The legend has the marks for holds, violated and unsolved, which are copied to where they are needed.
  const keys = [...svg.querySelectorAll(".key.dot")].map(key => ({key, box: key.getBBox()}));
  const chooser = (label, column) => {
    const select = element("select", {ariaLabel: label, onchange: () => { locate(); redraw(); }});
    if (column < 0) select.add(new Option("the best of " + data.baseline.map(i => data.columns[i]).join(", "), -1));
    data.columns.forEach((name, i) => select.add(new Option(name, i)));
    select.value = column;
    return select;
  };
  const [across, up] = [chooser("Horizontal axis", pair.dataset.x), chooser("Vertical axis", pair.dataset.y)];
  const nameOf = select => select.selectedOptions[0].text;
  const cellOf = (row, {value}) => value >= 0 ? row.cells[value] :
    data.baseline.map(i => row.cells[i]).reduce((best, cell) => !best || time(cell) < time(best) ? cell : best);
  let points, tally;

  const locate = () => {
    points = data.rows.map(row => ({row, a: cellOf(row, across), b: cellOf(row, up)})).filter(({a, b}) => a && b);
    for (const p of points) {
      p.x = canvas.x + canvas.width * share(p.a);
      p.y = canvas.y + canvas.height * (1 - share(p.b));
    }
    const below = points.filter(({a, b}) => time(b) < time(a)).length, above = points.filter(({a, b}) => time(b) > time(a)).length;
    caption.textContent = tally = `Of ${points.length} instances, ${below} are below the diagonal and ${above} above.`;
  };
  const redraw = () => {
    for (const mark of svg.querySelectorAll(".data.dot")) mark.remove();
    const taken = new Set();
    for (const {x, y, a, b} of points) {
      const kind = [a.o === "holds" || b.o === "holds", solved(a) || solved(b), true].indexOf(true);
      const {key, box} = keys[kind], square = `${kind} ${x >> 3} ${y >> 3}`;
      if (taken.has(square)) continue;
      taken.add(square);
      const mark = svg.insertBefore(key.cloneNode(), diagonal);
      mark.classList.replace("key", "data");
      mark.setAttribute("transform", `translate(${Math.round(x - box.x - box.width / 2)} ${Math.round(y - box.y - box.height / 2)})`);
    }
    svg.querySelector(".name.x").textContent = `${nameOf(across)} (${data.clock})`;
    svg.querySelector(".name.y").textContent = `${nameOf(up)} (${data.clock})`;
    svg.parentNode.dataset.name = "scatter:" + nameOf(up);
  };
  svg.onpointermove = event => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    let nearest, reach = 20;
    for (const p of points) {
      const distance = Math.hypot(p.x - at.x, p.y - at.y);
      if (distance < reach) [nearest, reach] = [p, distance];
    }
    caption.textContent = nearest ? `${nearest.row.model} ${nearest.row.property}: ${shown(nearest.b)} against ${shown(nearest.a)}` : tally;
  };

  const controls = element("div", {className: "controls"});
  controls.append(element("span", {textContent: "vertical"}), up, element("span", {textContent: "horizontal"}), across);
  pair.prepend(controls);
  locate();
}
