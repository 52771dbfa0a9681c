// Streamlit sends a box's text only when the box is left. So a reload, or a new session after the
// connection has dropped, would lose what was being typed.
import { app, isIdle, on, watch } from "./state.js";

const BOX = ".stTextArea textarea";
const PAUSE = 100; // ms
let typed, kept; // each a box's place and text

const placeOf = (box) => `${location.pathname} ${box.ariaLabel}`;
const textIn = (box) => box.matches(BOX) && { place: placeOf(box), text: box.value };
const readyBoxes = () => (isIdle() && !app.inert ? [...document.querySelectorAll(`${BOX}:enabled`)] : []);
const boxOf = (unsent) => readyBoxes().find((box) => placeOf(box) == unsent.place);

// The page may yet overwrite the box, so the text is kept there until the visitor's next action.
function keep(unsent) {
  kept = unsent;
  const box = boxOf(unsent);
  if (box && box.value != unsent.text) {
    box.focus();
    box.select();
    document.execCommand("insertText", false, unsent.text);
  }
  setTimeout(() => kept == unsent && keep(unsent), PAUSE);
}
on("beforeinput", () => (kept = null)); // which only the visitor's own typing fires
for (const name of ["click", "change", "drop"]) on(name, () => kept && boxOf(kept) && (kept = typed = null));

// Boxes are disabled when the connection drops.
on("input", ({ target }) => (typed = textIn(target)));
on("focusout", ({ target }) => target.disabled || (typed = null));
const keepIfCutOff = () => typed && typed != kept && document.querySelector(`${BOX}:disabled`) && keep(typed);
watch(document.body, { subtree: true, attributeFilter: ["disabled"] }, keepIfCutOff);

// A phone may drop a hidden tab without any other warning.
on("visibilitychange", () => (sessionStorage.unsent = JSON.stringify(textIn(document.activeElement))));
const isReturn = performance.getEntriesByType("navigation")[0].type != "navigate";
const unsent = isReturn && JSON.parse(sessionStorage.unsent ?? "false");
if (unsent?.text) keep(unsent);
