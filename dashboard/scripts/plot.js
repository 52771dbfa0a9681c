// The component of widgets/plot.py.
import { offerDownloads } from "./downloads.js";
import "./plotly.js";
import { previewMoves } from "./preview.js";

const OUT_OF_SIGHT = 1500; // ms

// Runs whenever its data or the theme changes. The element stays, and Plotly redraws it in place.
export function plot({ parentElement, data: bytes, setTriggerValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const place = (parentElement.plot ??= parentElement.appendChild(document.createElement("div")));
  Object.assign(place, { role: "img", ariaLabel: data.alt });
  place.style.height = `max(${data.least}px, var(--wl-chart-height, ${data.height}px))`;
  offerDownloads(parentElement, data.downloads);
  function show(figure = data.figure) {
    place.redraw = (atOnce) => draw(place, { ...data, figure }, (point) => setTriggerValue("point", point), atOnce);
    place.redraw();
  }
  if (data.moves) place.previews = previewMoves(data.moves, show, place.previews);
  else show();
  place.watchers ??= [ResizeObserver, IntersectionObserver].map((Each) => new Each(() => place.redraw()));
  place.watchers.forEach((each) => each.observe(place));
  return () => {
    place.previews?.stop();
    place.watchers.forEach((each) => each.disconnect());
    clearTimeout(place.later);
    Plotly.purge(place);
  };
}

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
