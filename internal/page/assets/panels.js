// The lists beside a picture: the steps, and the numbers of the current state.

// The classes that set a frame's row apart.
const rowClass = (film, frame, index) =>
  [frame.leap && "leap", film.loop && index >= film.loop && "looping"].filter(Boolean).join(" ");

const LOOP_HEADING = "↻ repeats for ever";

function stepsView({ film }, seek) {
  const box = html("div", { class: "rows" });
  const rows = film.frames.map((frame, index) => {
    if (film.loop && index === film.loop) box.append(html("div", { class: "heading loop looping" }, LOOP_HEADING));
    if (frame.round && frame.round !== film.frames[index - 1].round) box.append(html("div", { class: "heading" }, frame.round));
    return box.appendChild(html("div", { class: `row ${rowClass(film, frame, index)} ${frame.round ? "round" : ""}`, title: `step ${grouped(frame.steps)}` },
      html("i", {}, frame.leap || frame.steps.length > 5 ? "⋯" : frame.steps),
      html("span", {}, frame.label, frame.effect && html("small", {}, frame.effect))));
  });
  return { element: card("steps", "Steps", box), show: followRows(box, rows, seek) };
}

// Shows the tracks of a group as chips, which chip() makes or leaves out.
function chipsView(film, group, title, chip, note) {
  const MOST = 150, tracks = tracksOf(film, group), box = html("div", { class: "chips" });
  function show({ values, before }) {
    const chips = tracks.flatMap(({ id, name }) => {
      const element = chip(name, values[id]);
      element?.classList.toggle("changed", values[id] !== before[id]);
      return element ?? [];
    });
    const rest = chips.length > MOST ? `and ${chips.length - MOST} more` : chips.length === 0 && "none";
    box.replaceChildren();
    fill(box, {}, [chips.slice(0, MOST), rest && html("em", {}, rest), note && html("em", {}, note)]);
  }
  return { element: html("div", { class: `group ${group}` }, html("h3", {}, title), box), show };
}

const valueChip = (name, value) => html("span", { class: "chip" }, name, html("b", {}, grouped(value)));
const tokenChip = (name, count) => (count === "0" ? null : count === "1" ? html("span", { class: "chip" }, name) : valueChip(name, count));

function balloonChip(name, count) {
  if (count === "0") return null;
  const balloon = svg("svg", { viewBox: "0 0 16 24" }, svg("path", { d: "M8 1C0 1-1 12 8 16 17 12 16 1 8 1zM8 16l-1.5 2h3zM8 18c-2 2 2 3 0 5.5" }));
  return html("span", { class: "chip balloon" }, balloon, name, html("b", {}, `× ${grouped(count)}`));
}

// Joins some views into one.
function together(element, views) {
  element.append(...views.map(view => view.element));
  return { element, show: moment => views.forEach(view => view.show(moment)) };
}

function stateView({ film }) {
  const has = group => film.tracks.some(track => track.group === group);
  const hidden = film.hidden && `${grouped(film.hidden)} other places are not followed`;
  const views = has("states")
    ? [chipsView(film, "states", "State", tokenChip), chipsView(film, "counters", "Counters", valueChip), chipsView(film, "balloons", "Balloons", balloonChip)]
    : [chipsView(film, "places", "Marking", tokenChip, hidden)];
  if (has("enabled")) views.push(chipsView(film, "enabled", "Enabled", tokenChip));
  return together(html("section", { class: "card state" }), views);
}

