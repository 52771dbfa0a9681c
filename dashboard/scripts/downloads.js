// A chart's menu of downloads.
const MENU = `<summary title="Download this chart" aria-label="Download this chart">
  <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 4v11m-5-5 5 5 5-5M5 20h14"/></svg>
</summary><div role="status"></div>`;

export function offerDownloads(parent, downloads) {
  const menu = (parent.menu ??= parent.appendChild(newMenu()));
  menu.downloads = downloads;
  parent.style.position = "relative";
}

function newMenu() {
  const menu = Object.assign(document.createElement("details"), { className: "wl-save", innerHTML: MENU });
  const choices = menu.lastChild;
  const buttons = ["PNG", "SVG", "CSV"].map((format) => {
    const button = Object.assign(document.createElement("button"), { textContent: format });
    button.onclick = () =>
      download(menu.downloads, format.toLowerCase()).then(
        () => close(),
        () => choices.replaceChildren("That failed. Reload the page, and try again."),
      );
    return button;
  });
  function close() {
    menu.open = false;
    menu.firstChild.focus();
  }
  menu.ontoggle = () => choices.replaceChildren(...buttons);
  menu.addEventListener("keydown", ({ key }) => key == "Escape" && close());
  return menu;
}

async function download({ name, picture, numbers }, format) {
  const found = await (await fetch(format == "csv" ? numbers : picture)).json();
  if (!found) throw new Error("The page has moved on.");
  const file = format == "csv" ? new Blob([found], { type: "text/csv" }) : await drawn(found, format);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function drawn(figure, format) {
  const { width, height } = figure.layout;
  const address = await Plotly.toImage(figure, { format, width, height, scale: format == "png" ? 2 : 1 });
  return (await fetch(address)).blob();
}
