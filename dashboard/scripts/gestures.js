// Touches, taps and keys that Streamlit would take wrongly.
import { on } from "./state.js";

const TRACK = ".stSlider [role=group] > [data-orientation]";
const CHOICE = ":is([data-testid=stPopoverBody], [role=dialog]) :is(.stButton, .stDownloadButton) button";
const SIDEWAYS = 8; // px
let held;

// A slider takes any touch for a move, so scrolling from its track would change it. The touch is held
// until it has turned out to be a tap or a sideways drag.
const isOnTrack = ({ target }) => target.closest(TRACK) && !target.closest(`${TRACK} > :has(input)`);
function letGo(now) {
  held?.target.dispatchEvent(new PointerEvent("pointerdown", now));
  held = null;
}

on("pointerdown", (event) => {
  if (!event.isTrusted || event.pointerType != "touch" || !isOnTrack(event)) return;
  event.stopPropagation();
  held = event;
});
on("touchstart", (event) => isOnTrack(event) && event.stopPropagation());
on("pointercancel", () => (held = null));
on("pointermove", (event) => {
  if (!held) return;
  const [across, down] = [event.clientX - held.clientX, event.clientY - held.clientY].map(Math.abs);
  if (across > Math.max(SIDEWAYS, down)) letGo(asPress(event));
});
on("pointerup", () => held && letGo(asPress(held)));

function asPress({ pointerId, pointerType, clientX, clientY }) {
  return { pointerId, pointerType, clientX, clientY, bubbles: true, cancelable: true };
}

// A menu or a dialog stays open until the page has answered, so a double tap would act twice.
on("click", (event) => {
  if (event.detail > 1 && event.target.closest(CHOICE)) event.stopPropagation();
});

// On a phone, the drawer of pages would stay over the page that was chosen.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]"))
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
});

// On a wide screen the variants are stacked, though Streamlit knows them as a row.
on("keydown", (event) => {
  const key = { ArrowUp: "ArrowLeft", ArrowDown: "ArrowRight" }[event.key];
  if (!key || !event.target.closest(".st-key-variants")) return;
  event.preventDefault();
  event.target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
});
