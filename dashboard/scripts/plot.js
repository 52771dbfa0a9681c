// The component of widgets/plot.py.
import { offerDownloads } from "./downloads.js";
import "./plotly.js";

// Out of sight, a chart is drawn only for the printer: it would be in the way of the next move.
addEventListener("beforeprint", () => document.querySelectorAll("div[role=img]").forEach((each) => each.redraw?.(true)));

// Runs whenever its data or the theme changes. The element stays, and Plotly redraws it in place.
export function plot({ parentElement, data: bytes, setTriggerValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const place = (parentElement.plot ??= parentElement.appendChild(document.createElement("div")));
  Object.assign(place, { role: "img", ariaLabel: data.alt });
  place.style.height = `max(${data.least}px, var(--wl-chart-height, ${data.height}px))`;
  offerDownloads(parentElement, data.downloads);
  place.redraw = (isPrinted) => draw(place, data, (point) => setTriggerValue("point", point), isPrinted);
  place.redraw();
  place.watchers ??= [ResizeObserver, IntersectionObserver].map((Each) => new Each(() => place.redraw()));
  place.watchers.forEach((each) => each.observe(place));
  return () => {
    place.watchers.forEach((each) => each.disconnect());
    Plotly.purge(place);
  };
}

function draw(place, { figure: own, config, clickable }, send, isPrinted) {
  const figure = place.previewed ?? own;
  const style = getComputedStyle(place);
  const { width, height, top, bottom } = place.getBoundingClientRect();
  const drawing = [figure, style.color, width, height].join();
  const isSeen = isPrinted || (top <= innerHeight && bottom >= 0);
  if (!width || !isSeen || drawing == place.drawing) return;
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
