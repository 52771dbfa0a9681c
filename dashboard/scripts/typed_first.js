// An action acts on what the visitor sees. Streamlit sends typed text only when its field is left,
// and a button does what it was last drawn to do. So a press waits until the text has been sent and
// the button drawn again, and is then made for the visitor.
import { isIdle, isStale, on, runs } from "./state.js";

const FIELD = ":is(.stTextInput, .stTextArea, .stNumberInput) :is(input, textarea)";
const BUTTON = ":is(.stButton, .stDownloadButton) button";
const PAGE_LINK = "[data-testid=stTopNavLink], [data-testid=stSidebarNavLink], [data-testid=stPageLink-NavLink]";
const CONTROL = "button, summary, label, [role=combobox], [role=slider], .js-plotly-plot";
const ERROR = ".st-key-notices .wl-error";
const PATIENCE = 3000; // ms, for text that turns out to change nothing
let typing, sent, waiting;

const isTyped = () => typing && typing.field.value != typing.was;
const isSent = () => sent && sent.runs == runs.begun && Date.now() < sent.at + PATIENCE;

on("focusin", ({ target }) => {
  if (target.matches(FIELD)) typing = { field: target, was: target.value };
});
on("focusout", () => {
  noteSent();
  typing = null;
});
on("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (key == "Enter" && (target.tagName == "INPUT" || ctrlKey || metaKey)) noteSent();
});
function noteSent() {
  if (!isTyped()) return;
  sent = { field: typing.field, runs: runs.begun, at: Date.now() };
  typing.was = typing.field.value;
}

// A tap reaches another control before the field is left, and that control may remove the field.
on("pointerdown", ({ target }) => {
  const isElsewhere = isTyped() && !typing.field.closest(".stElementContainer").contains(target);
  if (isElsewhere && target.closest(CONTROL) && !target.closest(BUTTON)) typing.field.blur();
});
// Leaving the field now could move the button from under the pointer.
on("mousedown", (event) => {
  if (isTyped() && event.target.closest(`${BUTTON}, ${PAGE_LINK}`)) event.preventDefault();
});

on("click", (event) => {
  if (!event.isTrusted) return;
  stopWaiting();
  const button = event.target.closest(`${BUTTON}, ${PAGE_LINK}`);
  if (!button || !(isTyped() || isSent() || isStale(button))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  typing?.field.blur();
  button.ariaBusy = true;
  const field = isSent() && sent.field;
  waiting = { button, field, label: button.textContent, timer: setInterval(pressIfReady, 30) };
});

function pressIfReady() {
  if (waiting.field?.ariaInvalid == "true") return stopWaiting();
  if (isSent()) return;
  const namesakes = [...document.querySelectorAll(`${BUTTON}, ${PAGE_LINK}`)].filter(
    (each) => each.textContent == waiting.label && each.checkVisibility(),
  );
  const button = waiting.button.isConnected ? waiting.button : namesakes[0];
  if (button ? isStale(button) : !isIdle()) return;
  // An error from before the text stays in sight, though stale, until the run is over.
  const isRefused = waiting.field && [...document.querySelectorAll(ERROR)].some((each) => !isStale(each));
  stopWaiting();
  if (!isRefused) button?.click();
}

function stopWaiting() {
  clearInterval(waiting?.timer);
  waiting?.button.removeAttribute("aria-busy");
  waiting = null;
}
