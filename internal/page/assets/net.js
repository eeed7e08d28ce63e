// The picture of a net, with its tokens. A view is an element and a function that shows a moment:
// { index, frame, values, before, duration }, with the values of all tracks after the frame and before it.

const DOTS = { 1: [[0, 0, 4.5]], 2: [[-5, 0, 3.8], [5, 0, 3.8]], 3: [[-5, 3, 3.6], [5, 3, 3.6], [0, -5.5, 3.6]] };

function setTokens(place, count) {
  if (place.dataset.tokens === count) return;
  place.dataset.tokens = count;
  const brief = count.length <= 7 ? count : `≈${Number(count).toExponential(1).replace("+", "")}`;
  const dots = DOTS[count]?.map(([cx, cy, r]) => svg("circle", { cx, cy, r }));
  $(".tokens", place).replaceChildren(...(count === "0" ? [] : dots ?? [svg("text", { y: 4 }, brief, svg("title", {}, grouped(count)))]));
}

// Sends a token along a part of an arc, given as fractions of its length.
function fly(arc, from, to, timing) {
  const line = $(".line", arc), length = line.getTotalLength(), samples = 16;
  const keyframes = Array.from({ length: samples + 1 }, (_, i) => {
    const { x, y } = line.getPointAtLength(length * (from + ((to - from) * i) / samples));
    return { transform: `translate(${x}px, ${y}px)`, opacity: 1 };
  });
  const token = arc.ownerSVGElement.appendChild(svg("circle", { class: "flying", r: 5 }));
  token.animate(keyframes, timing).onfinish = () => token.remove();
}

// Lights a transition and its arcs, and sends tokens through it.
function fire(picture, action, duration) {
  for (const element of $$(".fired", picture)) element.classList.remove("fired");
  for (const token of $$(".flying", picture)) token.remove();
  const taking = { duration: duration / 2, easing: "ease-in" }, giving = { duration: duration / 2, delay: duration / 2, easing: "ease-out" };
  for (const arc of $$(`[data-from="${action}"], [data-to="${action}"]`, picture)) {
    arc.classList.add("fired");
    if (!duration || arc.matches(".read, .inhibit")) continue;
    const own = arc.dataset.to === String(action) ? 1 : 0; // the transition's end
    const other = arc.matches(".direct") ? 0.5 : 1 - own;
    if (own === 1 || arc.matches(".both")) fly(arc, other, own, taking);
    if (own === 0 || arc.matches(".both")) fly(arc, own, other, giving);
  }
  const transition = $(`[data-transition="${action}"]`, picture);
  transition?.classList.add("fired");
  return transition;
}

// A box in which a picture can be zoomed and dragged. It starts at the size that fits, if that is readable.
function viewport(picture, note) {
  const box = html("div", { class: "viewport" }, picture), { width, height } = picture.viewBox.baseVal;
  const fitting = () => Math.min(box.clientWidth / width, box.clientHeight / height, 1.3) * 0.99;
  let chosen = () => Math.max(fitting(), 0.55);
  const resize = () => Object.assign(picture.style, { width: `${width * chosen()}px`, height: `${height * chosen()}px` });
  const zoom = factor => () => {
    const scale = Math.min(chosen() * factor, 4), ratio = scale / chosen();
    const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
    chosen = () => scale;
    resize();
    box.scrollTo(x * ratio - box.clientWidth / 2, y * ratio - box.clientHeight / 2);
  };
  const fit = () => ((chosen = fitting), resize());
  box.onpointermove = event => event.buttons && event.pointerType === "mouse" && box.scrollBy(-event.movementX, -event.movementY);
  const tools = html("div", { class: "zoom" }, button("−", "Zoom out", zoom(0.8)), button("+", "Zoom in", zoom(1.25)), button("fit", "Show all", fit));
  const element = html("section", { class: "card net" }, box, tools, note && html("p", { class: "note" }, note));
  new ResizeObserver(resize).observe(element);
  return { element, box, resize };
}

const pictureAt = index => $$("template")[index].content.firstElementChild.cloneNode(true);

function netView({ film, picture: index, note }) {
  const picture = pictureAt(index), { element, box, resize } = viewport(picture, note);
  for (const initialCount of $$(".place .detail", picture)) initialCount.remove();
  const drawn = (attribute, ...groups) =>
    tracksOf(film, ...groups).map(({ id, index }) => [id, $(`[${attribute}="${index}"]`, picture)]).filter(([, node]) => node);
  const places = drawn("data-place", "places", "states"), transitions = drawn("data-transition", "enabled");
  function show({ frame, values, before, duration }) {
    for (const [id, place] of places) {
      setTokens(place, values[id]);
      place.classList.toggle("changed", values[id] !== before[id]);
      const tokens = $(".tokens", place);
      for (const animation of tokens.getAnimations()) animation.cancel();
      if (duration && !frame.leap && before[id] === "0") tokens.animate({ opacity: [0, 0] }, duration); // they are on their way
    }
    for (const [id, transition] of transitions) transition.classList.toggle("enabled", values[id] === "1");
    resize();
    const fired = fire(picture, frame.action, duration);
    const focus = frame === film.frames[0] ? $(`[data-transition="${film.frames[1]?.action}"]`, picture) : fired;
    if (focus) reveal(box, focus);
  }
  return { element, show };
}

