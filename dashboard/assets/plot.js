// Runs whenever its figure or the theme changes. The element stays, and Plotly redraws it in place.
export default async ({ parentElement, data, setTriggerValue }) => {
  await window.warlabPlotly;
  const place = (parentElement.plot ??= parentElement.appendChild(document.createElement("div")));
  Object.assign(place, { role: "img", ariaLabel: data.alt });
  place.redraw = () => draw(place, data, (point) => setTriggerValue("point", point));
  place.redraw();
  place.watcher ??= new ResizeObserver(() => place.redraw());
  place.watcher.observe(place);
  return () => {
    place.watcher.disconnect();
    Plotly.purge(place);
  };
};

function draw(place, { figure, config, clickable }, send) {
  const style = getComputedStyle(place);
  const width = place.clientWidth;
  const drawing = [figure, style.color, width].join();
  if (!width || drawing == place.drawing) return;
  place.drawing = drawing;

  const { data, layout } = JSON.parse(figure);
  const font = { color: style.color, family: style.fontFamily, size: 12 };
  const hoverlabel = { font, bgcolor: style.getPropertyValue("--st-background-color") };
  Plotly.react(place, data, { ...layout, width, font, hoverlabel }, config);
  place.removeAllListeners("plotly_click");
  if (clickable) {
    place.on("plotly_click", ({ points: [{ x, y, pointIndex, customdata }] }) =>
      send({ x, y, index: pointIndex, customdata }),
    );
  }
}
