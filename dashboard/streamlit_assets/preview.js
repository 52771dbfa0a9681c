// Streamlit tells of a slider only when it is let go, and then runs the page. This shows the screenful
// of each stop as the thumb reaches it, from previews that are fetched while nothing is going on.
(({ stop, addresses }) => {
  const SLIDER = "[class*=st-key-card-] .stSlider [aria-valuetext]";
  const PAUSE = 150; // ms, for the run that has just ended to be painted
  const stopOf = () => document.querySelector(SLIDER)?.ariaValueText;
  const plot = () => document.querySelector(".st-key-main-chart .js-plotly-plot");

  window.warlabPreviews ??= {};
  const state = warlabPreviews;
  // While the thumb is ahead of the page, the last previews still serve.
  const previews = (state.previews = new Map(stopOf() == stop ? [] : state.previews));
  previews.delete(stop);

  function show(preview) {
    const parts = Object.assign(document.createElement("template"), { innerHTML: preview?.html ?? "" });
    for (const place of document.querySelectorAll(".wl-part")) {
      const part = parts.content.getElementById(place.id);
      if (part) place.own ??= [...place.childNodes];
      if (place.own) place.replaceChildren(...(part?.childNodes ?? place.own));
      if (!part) delete place.own;
    }
    plot()?.preview?.(preview?.figure);
  }

  state.watcher?.disconnect();
  state.watcher = new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.matches(SLIDER))) show(previews.get(stopOf()));
  });
  state.watcher.observe(document.body, { subtree: true, attributeFilter: ["aria-valuetext"] });
  show(previews.get(stopOf()));

  const isWanted = () =>
    state.previews == previews && document.querySelector(".st-key-instrument") && !document.hidden;
  const isIdle = () => document.querySelector("[data-test-script-state=notRunning]");
  const pause = () => new Promise((done) => setTimeout(done, PAUSE));
  (async () => {
    do await pause();
    while (isWanted() && !plot());
    for (const [label, address] of addresses) {
      while (isWanted() && !isIdle()) await pause();
      if (!isWanted()) return;
      previews.set(label, await (await fetch(address)).json());
    }
  })().catch(() => {}); // without previews, a move only waits for the page
})
