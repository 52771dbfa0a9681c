const OUT_OF_SIGHT = 1500; // ms

// Runs whenever its figure or the theme changes. The element stays, and Plotly redraws it in place.
export default async ({ parentElement, data: bytes, setTriggerValue }) => {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  await window.warlabPlotly;
  const place = (parentElement.plot ??= parentElement.appendChild(document.createElement("div")));
  Object.assign(place, { role: "img", ariaLabel: data.alt });
  place.style.height = `max(${data.least}px, var(--wl-chart-height, ${data.height}px))`;
  offerDownloads(parentElement, data.downloads);
  // The page's own figure may come after the news of its run, and the last one mustn't show meanwhile.
  const shown = () => {
    if (place.awaited == data.stamp) place.previewed = undefined;
    return place.previewed ? { ...data, figure: place.previewed } : data;
  };
  place.redraw = (atOnce) => draw(place, shown(), (point) => setTriggerValue("point", point), atOnce);
  place.preview = (figure, stamp) => {
    place.previewed = figure ?? place.previewed;
    place.awaited = figure ? undefined : stamp;
    place.redraw();
  };
  place.redraw();
  place.watchers ??= [ResizeObserver, IntersectionObserver].map((Each) => new Each(() => place.redraw()));
  place.watchers.forEach((each) => each.observe(place));
  return () => {
    place.watchers.forEach((each) => each.disconnect());
    Plotly.purge(place);
  };
};

function draw(place, { figure, config, clickable }, send, atOnce) {
  const style = getComputedStyle(place);
  const { width, height, top, bottom } = place.getBoundingClientRect();
  const drawing = [figure, style.color, width, height].join();
  if (!width || drawing == place.drawing) return;
  // Out of sight, it waits to be scrolled to, or for the charts in sight to be painted.
  clearTimeout(place.later);
  if (!atOnce && (top > innerHeight || bottom < 0))
    return void (place.later = setTimeout(() => place.redraw(true), OUT_OF_SIGHT));
  place.drawing = drawing;

  const { data, layout } = JSON.parse(figure);
  const font = { color: style.color, family: style.fontFamily, size: 12 };
  const hoverlabel = { font, bgcolor: style.getPropertyValue("--st-background-color") };
  Plotly.react(place, data, { ...layout, width, height, font, hoverlabel }, config);
  place.removeAllListeners("plotly_click");
  if (clickable) {
    place.on("plotly_click", ({ points: [{ x, y, pointIndex, customdata }] }) =>
      send({ x, y, index: pointIndex, customdata }),
    );
  }
}
