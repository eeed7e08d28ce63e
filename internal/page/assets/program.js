// The run of a program: its source, a lane for each thread, and the variables.

const LANES = 6; // and colours
const SYNTAX = /(\/\/.*)|\b(shared|local|init|bool|int|true|false|if|else|while|return|skip|spawn|atomic|await|assert)\b/g;

function highlighted(text) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(SYNTAX)) {
    parts.push(text.slice(end, match.index), html("span", { class: match[1] ? "comment" : "keyword" }, match[0]));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

function listing(source) {
  const lines = source.trimEnd().split(/\r\n|\r|\n/).map((text, i) =>
    html("div", { class: "line" }, html("span", { class: "waiting" }), html("i", {}, String(i + 1)), html("code", {}, highlighted(text))));
  const box = html("div", { class: "listing" }, lines);
  return { element: card("source", "Source", box), box, lines };
}

// Who is who in a film. Threads get lanes in the order in which they first run. If there are too many, each procedure does.
function castOf(film) {
  const names = new Map(), running = new Set();
  for (const { move } of film.frames) {
    for (const { number, name } of move.threads ?? []) names.set(number, name);
    if (move.thread) running.add(move.thread);
  }
  const owner = thread => (running.size > LANES ? names.get(thread).split(/[(#]/)[0] : names.get(thread));
  const owners = [...new Set([...running].map(owner))], lane = thread => owners.indexOf(owner(thread)) % LANES;
  return {
    names, lane,
    headings: owners.slice(0, LANES).map((_, lane) => owners.filter((_, i) => i % LANES === lane).join(", ")),
    colour: thread => (running.has(thread) ? `thread-${lane(thread)}` : "idle"),
    // The threads that have not finished after a frame, each where it was last seen.
    aliveAt(index) {
      const threads = new Map(film.frames.slice(0, index + 1).flatMap(({ move }) => move.threads ?? []).map(thread => [thread.number, thread]));
      return [...threads.values()].filter(thread => thread.line);
    },
  };
}

function sourceView(film, cast, source) {
  const MARKERS = 3, { element, box, lines } = listing(source);
  for (const { move } of film.loop ? film.frames.slice(film.loop) : []) lines[move.line - 1]?.classList.add("looping");
  function show({ index, frame: { move } }) {
    for (const marker of $$(".waiting > *", box)) marker.remove();
    for (const line of $$(".current", box)) line.className = line.matches(".looping") ? "line looping" : "line";
    for (const { number, name, line } of cast.aliveAt(index)) {
      const gutter = lines[line - 1].firstChild;
      if (gutter.children.length < MARKERS) gutter.append(html("b", { class: cast.colour(number), title: `${name} goes on here` }, String(number)));
    }
    if (!move.line) return;
    lines[move.line - 1].classList.add("current", move.fails ? "fails" : cast.colour(move.thread));
    revealRow(box, lines[move.line - 1]);
  }
  return { element, show };
}

function lanesView(film, cast, seek) {
  const count = Math.max(1, cast.headings.length), room = Math.round(160 / count); // in characters; the source has the rest
  const heads = cast.headings.map((heading, lane) => html("b", { class: `thread-${lane}`, title: heading }, clipped(heading, room)));
  const table = html("div", { style: `--lanes: ${count}` }, html("div", { class: "row head" }, html("i"), heads));
  const rows = film.frames.map((frame, index) => {
    const { thread, turn, fails } = frame.move, previous = film.frames[index - 1]?.move;
    if (film.loop && index === film.loop) table.append(html("div", { class: "heading loop looping" }, LOOP_HEADING));
    const switches = thread !== previous?.thread || turn !== previous?.turn;
    const cell = !thread ? html("span", { class: "across" }, frame.label) : html("span",
      { class: `move ${cast.colour(thread)} ${fails ? "fails" : ""}`, style: `grid-column: ${cast.lane(thread) + 2}` },
      switches && html("em", {}, `${cast.names.get(thread)} · turn ${turn}`),
      html("code", { title: frame.label }, clipped(frame.label, room)), frame.effect && html("small", {}, frame.effect));
    return table.appendChild(html("div", { class: `row ${rowClass(film, frame, index)}` }, html("i", {}, frame.leap ? "⋯" : frame.steps), cell));
  });
  const box = html("div", { class: "rows" }, table);
  return { element: html("section", { class: "card lanes" }, box), show: followRows(box, rows, seek) };
}

function threadsView(cast) {
  const MOST = 40, box = html("div", { class: "chips" });
  function show({ index, frame }) {
    const runs = thread => thread.number === frame.move.thread;
    const alive = cast.aliveAt(index), shown = alive.filter((thread, i) => i < MOST || runs(thread));
    box.replaceChildren();
    fill(box, {}, [
      shown.map(thread => html("span", { class: `chip thread ${cast.colour(thread.number)} ${runs(thread) ? "running" : ""}` },
        thread.name, html("small", {}, `line ${thread.line}`), thread.locals && html("b", {}, thread.locals))),
      alive.length > shown.length && html("em", {}, `and ${alive.length - shown.length} more`),
      alive.length === 0 && html("em", {}, "none"),
    ]);
  }
  return { element: html("div", { class: "group threads" }, html("h3", {}, "Threads"), box), show };
}

function programViews({ film }, seek, source) {
  const cast = castOf(film);
  const state = together(html("section", { class: "card state" }), [chipsView(film, "shared", "Shared", valueChip), threadsView(cast)]);
  return [sourceView(film, cast, source), lanesView(film, cast, seek), state];
}

