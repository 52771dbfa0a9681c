// Streamlit tells of a move only when it is over, and then runs the page. This shows the preview of
// each move as it is made, from previews that are fetched while nothing is going on.
((offered, stamp) => {
  const NEAREST = 2; // of every control's moves; its others wait until it is in hand
  const PAUSE = 100; // ms, for the run that has just ended to be painted
  const CHANGING = ["aria-valuetext", "aria-pressed", "aria-checked", "data-selected", "value", "data-test-script-state"];
  const BUTTONS = "[aria-pressed], [role=radio]";

  const keys = Object.keys(offered);
  const control = (key) => document.querySelector(`.st-key-${key}`);
  const plot = () => document.querySelector(".st-key-main-chart .js-plotly-plot");
  const parts = () => [...document.querySelectorAll(".wl-part")];
  const isIdle = () => document.querySelector("[data-test-script-state=notRunning]");

  // Reading the controls

  function readingOf(key, ifTapped) {
    const field = control(key)?.querySelector("input");
    if (field) return field.type == "checkbox" ? `${field.checked}` : (field.ariaValueText ?? field.value);
    const segment = control(key)?.querySelector("[aria-checked=true]");
    if (segment) return (ifTapped ?? segment).textContent;
    const pills = [...(control(key)?.querySelectorAll("[aria-pressed]") ?? [])];
    const isPressed = (pill) => (pill.ariaPressed == "true") != (pill == ifTapped);
    if (pills.length) return pills.flatMap((pill, place) => (isPressed(pill) ? [place] : [])).join();
  }

  const asDrawn = (key) => offered[key][0];
  const hasMoved = (key) => key in offered && (readingOf(key) ?? asDrawn(key)) != asDrawn(key);
  const isTyped = (key) => hasMoved(key) && offered[key][2] && /^\d+$/.test(readingOf(key));

  // Showing a move

  function follow() {
    if (!document.querySelector(".st-key-instrument")) return state.ending.abort();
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
    state.shown = preview;
    const { content } = Object.assign(document.createElement("template"), { innerHTML: preview?.html ?? "" });
    for (const place of parts()) {
      const part = content.getElementById(place.id);
      if (part) place.own ??= [...place.childNodes];
      if (place.own) place.replaceChildren(...(part?.childNodes ?? place.own));
      if (!part) delete place.own;
      place.shows = preview;
    }
    plot()?.preview?.(preview?.figure, stamp);
  }

  // Fetching ahead

  async function fetchPreviews() {
    const fetched = new Map();
    const isLacking = ([key, reading]) => !previews[key].has(reading);
    while (!signal.aborted) {
      const isFree = isIdle() && plot() && !document.hidden;
      const [key, reading, address] = (isFree && [...likelyMoves()].find(isLacking)) || [];
      if (!key) await new Promise((done) => setTimeout(done, PAUSE));
      else if (fetched.has(address)) previews[key].set(reading, fetched.get(address));
      else fetched.set(address, await (await fetch(address)).json());
      if (key && !signal.aborted) follow();
    }
  }

  // The likeliest first: a number being typed, what the pointer is on, the rest of that control, then
  // each one's nearest.
  function* likelyMoves() {
    for (const key of keys.filter(isTyped)) yield [key, readingOf(key), offered[key][2] + readingOf(key)];
    const moves = (key, ...part) => offered[key][1].slice(...part).map((move) => [key, ...move]);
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

  // Taking over from the page's last run

  const last = window.warlabPreviews;
  const previews = Object.fromEntries(keys.map((key) => [key, new Map()]));
  const state = (window.warlabPreviews = { previews, ending: new AbortController() });
  const { signal } = state.ending;
  last?.ending.abort();
  // While a control is ahead of the page, its last previews still serve.
  if (hasMoved(last?.moved)) {
    previews[last.moved] = last.previews[last.moved];
    previews[last.moved].delete(asDrawn(last.moved));
  }

  const watcher = new MutationObserver(follow);
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: CHANGING });
  signal.addEventListener("abort", () => watcher.disconnect());
  // A number that is being edited changes no attribute.
  for (const name of ["keydown", "click", "input"])
    addEventListener(name, () => requestAnimationFrame(() => signal.aborted || follow()), { capture: true, signal });
  show(wantedPreview());
  // Without previews, a move only waits for the page.
  setTimeout(() => fetchPreviews().catch(() => {}), PAUSE);
})
