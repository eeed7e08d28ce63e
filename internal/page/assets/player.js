// The player: which result, witness and moment are shown, and the controls that change them.

const data = JSON.parse($("#data").textContent);
const tabs = $$("nav button"), sections = $$(".result");
const player = { result: 0, witness: 0, moment: 0, last: 0, stages: [], timer: null };

// The values of a film's tracks after a frame.
function valuesAt(film, index) {
  const values = film.tracks.map(() => "0");
  for (const frame of film.frames.slice(0, index + 1)) {
    for (const [track, value] of frame.changes ?? []) values[track] = value;
  }
  return values;
}

// Builds the views of one film.
function mount(stage) {
  const { film } = stage, seek = index => goTo(film.frames[index].moment);
  const isProgram = Boolean(film.frames[0].move);
  const views = isProgram ? programViews(stage, seek, data.source) : [
    stage.picture === undefined ? closeUpView(stage) : netView(stage),
    stepsView(stage, seek),
    ...(tracksOf(film, "signals").length > 0 ? [timingView(stage, seek, player.last)] : []),
    stateView(stage),
  ];
  const progress = html("span"), heading = film.title && html("h3", { class: "title" }, film.title, progress);
  const { element, show } = together(html("div", { class: `stage ${isProgram ? "program" : ""}` }, heading), views);
  let shown = -1;
  function update(moment, duration) {
    const index = film.frames.findLastIndex(frame => frame.moment <= moment), frame = film.frames[index];
    if (index !== shown) {
      show({ index, frame, values: valuesAt(film, index), before: valuesAt(film, Math.max(index - 1, 0)), duration });
    }
    shown = index;
    return (progress.textContent = `step ${grouped(frame.steps)} of ${grouped(film.frames.at(-1).steps)}`);
  }
  return { element, update };
}

// What is shown where there is no trace.
function still() {
  const { picture, note } = data.model;
  if (data.source) return [listing(data.source).element];
  if (picture !== undefined) return [viewport(pictureAt(picture), "There is no trace to play. This is the model at its start.").element];
  return note ? [html("p", { class: "note" }, note)] : [];
}

function select(result, witness = 0) {
  const scenes = data.scenes[result] ?? [], scene = scenes[witness] ?? [];
  if (!tabs[result] || witness < 0 || witness >= Math.max(scenes.length, 1)) return;
  Object.assign(player, { result, witness, last: Math.max(0, ...scene.map(({ film }) => film.frames.at(-1).moment)) });
  tabs.forEach((tab, i) => tab.setAttribute("aria-current", i === result));
  revealRow($("nav"), tabs[result]);
  sections.forEach((section, i) => (section.hidden = i !== result));
  $$(".witness", sections[result]).forEach((remarks, i) => (remarks.hidden = i !== witness));
  $("#witness").replaceChildren(...scenes.map((_, i) => new Option(`witness ${i + 1} of ${scenes.length}`, i, false, i === witness)));
  $("#witness").hidden = scenes.length < 2;
  $("#transport").hidden = scene.length === 0;
  $("#scrub").max = player.last;
  player.stages = scene.map(mount);
  $("#stages").replaceChildren(...(scene.length > 0 ? player.stages.map(stage => stage.element) : still()));
  goTo(0);
}

function show(moment) {
  moment = Math.max(0, Math.min(moment, player.last));
  const moves = moment === player.moment + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const positions = player.stages.map(stage => stage.update(moment, moves ? 0.7 * $("#speed").value : 0));
  const position = $("#position"); // whose width would move the slider under the pointer, if it changed
  position.textContent = positions.length === 1 ? positions[0] : `${moment} of ${player.last}`;
  position.style.width = `${2 * position.textContent.split(" of ").at(-1).length + 8}ch`;
  $("#scrub").value = player.moment = moment;
  $("#scrub").style.setProperty("--played", `${(100 * moment) / (player.last || 1)}%`);
}

function pause() {
  clearTimeout(player.timer);
  player.timer = null;
  $("#play").classList.remove("playing");
}

function goTo(moment) {
  pause();
  show(moment);
}

function advance() {
  show(player.moment < player.last ? player.moment + 1 : 0);
  player.timer = setTimeout(advance, $("#speed").value);
  $("#play").classList.add("playing");
  if (player.moment === player.last) pause();
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(player.moment - 1),
  play: () => (player.timer ? pause() : advance()),
  next: () => goTo(player.moment + 1),
  last: () => goTo(player.last),
  theme() {
    const root = document.documentElement;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  },
};

const keys = {
  Home: actions.first, ArrowLeft: actions.back, " ": actions.play, ArrowRight: actions.next, End: actions.last,
  j: () => select(player.result + 1), k: () => select(player.result - 1),
  n: () => select(player.result, player.witness + 1), p: () => select(player.result, player.witness - 1),
};

for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = action;
tabs.forEach((tab, i) => (tab.onclick = () => select(i)));
$("#scrub").oninput = event => goTo(Number(event.target.value));
$("#witness").onchange = event => select(player.result, Number(event.target.value));
document.onkeydown = event => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.key === " ") document.activeElement.blur(); // or some browsers would also press the button that has the focus
  keys[event.key]();
};

// Start with what is most worth a look.
const hasTrace = i => data.scenes[i]?.length > 0, violated = i => tabs[i].matches(".violated");
const results = [...tabs.keys()];
select(results.find(i => violated(i) && hasTrace(i)) ?? results.find(hasTrace) ?? results.find(violated) ?? 0);
