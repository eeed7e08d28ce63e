// Stands in for a picture that would be too large: the places that a step empties on the left, and those that it fills on the right.
function closeUpView({ film, note }) {
  const ROWS = 8, ROW = 40, WIDTH = 560, BOX = 55, HEIGHT = (ROWS + 1) * ROW;
  const picture = svg("svg", { class: "picture", viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  const { element } = viewport(picture, `${note} This is a close-up of what each step changes.`);
  const places = tracksOf(film, "places", "states", "counters");
  function column(tracks, side, { frame, values, before }) {
    const x = WIDTH / 2 + side * 125, anchor = side < 0 ? "end" : "start", shown = tracks.slice(0, ROWS);
    const more = tracks.length > ROWS && svg("text", { class: "detail", x, y: HEIGHT - 6, "text-anchor": "middle" }, `and ${tracks.length - ROWS} more`);
    return [more, ...shown.flatMap(({ id, name }, row) => {
      const y = HEIGHT / 2 + (row - (shown.length - 1) / 2) * ROW;
      const ends = [[x - side * 14, y], [WIDTH / 2 + side * BOX, HEIGHT / 2 + (y - HEIGHT / 2) / 12]];
      const [from, to] = side < 0 ? ends : ends.reverse();
      const angle = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
      const arc = svg("g", { class: "arc flow", [side < 0 ? "data-to" : "data-from"]: frame.action },
        svg("path", { class: "line", d: `M${from}L${to}` }),
        svg("path", { class: "head", d: "M1 0l-9 4 2-4-2-4z", transform: `translate(${to}) rotate(${angle})` }));
      const place = svg("g", { class: "place changed", transform: `translate(${x} ${y})` },
        svg("title", {}, name), svg("circle", { class: "body", r: 14 }), svg("g", { class: "tokens" }),
        svg("text", { x: side * 20, y: -1, "text-anchor": anchor }, clipped(name, 18)),
        svg("text", { class: "detail", x: side * 20, y: 12, "text-anchor": anchor }, `was ${grouped(before[id])}`));
      setTokens(place, values[id]);
      return [arc, place];
    })];
  }
  function show(moment) {
    const { frame, values, before, duration } = moment, changed = places.filter(({ id }) => values[id] !== before[id]);
    const falls = ({ id }) => BigInt(values[id]) < BigInt(before[id]);
    const transition = svg("g", { class: "transition", "data-transition": frame.action, transform: `translate(${WIDTH / 2} ${HEIGHT / 2})` },
      svg("title", {}, frame.label), svg("rect", { x: -BOX, y: -16, width: 2 * BOX, height: 32, rx: 3 }),
      svg("text", { y: 4, "text-anchor": "middle" }, clipped(frame.label, 15)));
    picture.replaceChildren(svg("g", {}, column(changed.filter(falls), -1, moment), column(changed.filter(track => !falls(track)), 1, moment), transition));
    fire(picture, frame.action, duration);
  }
  return { element, show };
}

