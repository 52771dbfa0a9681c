// Streamlit tells of a move only when it is over, and then runs the page. This shows the preview of
// each move as it is made, from previews that are fetched while nothing is going on.
import { isIdle, on, watch } from "./state.js";

const NEAREST = 2; // of every control's moves; its others wait until it is in hand
const PAUSE = 100; // ms, for the run that has just ended to be painted
const CHANGING = ["aria-valuetext", "aria-pressed", "aria-checked", "data-selected", "value", "data-test-script-state"];
const BUTTONS = "[aria-pressed], [role=radio]";

const control = (key) => document.querySelector(`.st-key-${key}`);
const parts = () => [...document.querySelectorAll(".wl-part")];
const pause = () => new Promise((done) => setTimeout(done, PAUSE));

function readingOf(key, ifTapped) {
  const field = control(key)?.querySelector("input");
  if (field) return field.type == "checkbox" ? `${field.checked}` : (field.ariaValueText ?? field.value);
  const segment = control(key)?.querySelector("[aria-checked=true]");
  if (segment) return (ifTapped ?? segment).textContent;
  const pills = [...(control(key)?.querySelectorAll("[aria-pressed]") ?? [])];
  const isPressed = (pill) => (pill.ariaPressed == "true") != (pill == ifTapped);
  if (pills.length) return pills.flatMap((pill, place) => (isPressed(pill) ? [place] : [])).join();
}

// Without a preview, each part has its own content back.
function showParts(preview) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: preview?.html ?? "" });
  for (const place of parts()) {
    const part = content.getElementById(place.id);
    if (part) place.own ??= [...place.childNodes];
    if (place.own) place.replaceChildren(...(part?.childNodes ?? place.own));
    if (!part) delete place.own;
    place.shows = preview;
  }
}

function showFigure(figure) {
  const place = control("main-chart")?.querySelector("[role=img]");
  if (place) Object.assign(place, { previewed: figure }).redraw();
}

// `offered` has each control by its key: what it `reads`, its `moves`, and an address `ifTyped`.
export function previewMoves(offered) {
  const last = window.previewing; // of the page's last run
  const keys = Object.keys(offered);
  const previews = Object.fromEntries(keys.map((key) => [key, new Map()])); // by reading
  const fetched = new Map(); // by address
  const ending = new AbortController();
  const { signal } = ending;
  const state = (window.previewing = { previews, stop: () => ending.abort() });

  const hasMoved = (key) => key in offered && (readingOf(key) ?? offered[key].reads) != offered[key].reads;
  const isTyped = (key) => hasMoved(key) && offered[key].ifTyped && /^\d+$/.test(readingOf(key));

  function follow() {
    if (!parts().length) state.stop(); // the page has been left
    if (signal.aborted) return;
    const preview = wantedPreview();
    // A run that the control has already left behind would paint over its preview.
    const isPaintedOver = preview && parts().some((place) => place.shows != preview);
    if (preview != state.shown || isPaintedOver) show(preview);
    if (!isIdle()) keys.filter((key) => key != state.moved).forEach((key) => previews[key].clear());
  }

  // Only one control at a time, since each preview has the others as they were drawn.
  function wantedPreview() {
    if (state.moved && readingOf(state.moved) === undefined) return state.shown; // being redrawn
    if (!hasMoved(state.moved)) state.moved = keys.find(hasMoved);
    const [known, reading] = [previews[state.moved], readingOf(state.moved)];
    // Between two digits, the figures would flicker back to the page's own.
    return isTyped(state.moved) && isIdle() && !known.has(reading) ? state.shown : known?.get(reading);
  }

  function show(preview) {
    showParts((state.shown = preview));
    showFigure(preview?.figure);
  }

  // One that the server put off is undefined, and will be asked for again.
  async function fetchPreview(key, reading, address) {
    const read = (answer) => (answer.status == 200 ? answer.json() : pause());
    if (!fetched.has(address)) fetched.set(address, fetch(address).then(read, () => null));
    const preview = await fetched.get(address);
    if (preview === undefined) fetched.delete(address);
    else if (!signal.aborted) previews[key].set(reading, preview);
    follow();
  }

  function nextWanted(moves) {
    return isIdle() && !document.hidden && [...moves()].find(([key, reading]) => !previews[key].has(reading));
  }

  function* typedMoves() {
    for (const key of keys.filter(isTyped)) yield [key, readingOf(key), offered[key].ifTyped + readingOf(key)];
  }

  // The likeliest first: a number being typed, what the pointer is on, the rest of that control, then
  // each one's nearest.
  function* likelyMoves() {
    yield* typedMoves();
    const moves = (key, ...part) => offered[key].moves.slice(...part).map((move) => [key, ...move]);
    for (const how of [":hover", ":focus-within"]) {
      for (const key of keys.filter((key) => control(key)?.matches(how))) {
        const option = document.querySelector("[role=option][data-focused]")?.textContent;
        const button = control(key).querySelector(`:is(${BUTTONS})${how}`);
        yield* moves(key).filter(([, reading]) => reading == (option ?? readingOf(key, button)));
        yield* moves(key, 0, how == ":hover" ? undefined : NEAREST);
      }
    }
    for (const key of keys) yield* moves(key, 0, NEAREST);
    // A finger gives no warning of a tap on a segment, or of a drag that passes many stops.
    for (const kind of [":has([role=radio])", ":focus-within, :has([type=range])"])
      for (const key of keys) if (control(key)?.matches(kind)) yield* moves(key);
  }

  async function fetchAhead() {
    for (await pause(); !signal.aborted; ) {
      const move = nextWanted(likelyMoves);
      await (move ? fetchPreview(...move) : pause());
    }
  }

  last?.stop();
  // While a control is ahead of the page, its last previews still serve.
  if (hasMoved(last?.moved)) {
    previews[last.moved] = last.previews[last.moved];
    previews[last.moved].delete(offered[last.moved].reads);
  }
  const watcher = watch(document.body, { subtree: true, childList: true, attributeFilter: CHANGING }, follow);
  signal.onabort = () => watcher.disconnect();
  // A number that is being edited changes no attribute.
  for (const name of ["keydown", "click", "input"]) on(name, () => requestAnimationFrame(follow), { signal });
  // A typed number doesn't wait its turn.
  on("input", () => [nextWanted(typedMoves)].forEach((move) => move && fetchPreview(...move)), { signal });
  show(wantedPreview());
  fetchAhead();
}
