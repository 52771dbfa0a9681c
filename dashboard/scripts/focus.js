// Keeping the keyboard's focus where the visitor expects it.
import { on, watch } from "./state.js";

const CONTROL = ".stElementContainer";
const STOP = "input, textarea, button";
let inUse;

// A control that the page has changed is a new one: see `bound` in widgets/controls.py.
const keyOf = (control) => control.className.match(/st-key-\S+/)?.[0].replace(/--\d+$/, "");
const isReplaced = (element) => !element.isConnected || element.closest("[data-retained]");

on("focusin", ({ target }) => {
  const control = target.closest(CONTROL);
  inUse = control && { target, key: keyOf(control), place: [...control.querySelectorAll(STOP)].indexOf(target) };
});
on("pointerdown", ({ target }) => {
  if (!target.closest("[role=listbox]") && !target.closest(CONTROL)?.contains(inUse?.target ?? null)) inUse = null;
});

function handOver() {
  if (!inUse?.key || !isReplaced(inUse.target)) return;
  const successor = [...document.querySelectorAll(`[class*="${inUse.key}--"]`)].find((each) => !isReplaced(each));
  successor?.querySelectorAll(STOP)[inUse.place]?.focus({ preventScroll: true });
}

// A menu's items come a moment after it opens, too late for Streamlit to give them the focus.
function enterTheMenu() {
  if (document.activeElement.matches("[data-testid=stPopoverButton][aria-expanded=true]:focus-visible"))
    document.querySelector("[data-testid=stPopoverBody] :is(input, button:enabled)")?.focus();
}

// A rule that has just been opened may lie below the screen's edge. Its name's field comes last.
let shown;
function showTheOpenRule() {
  const editor = document.querySelector("[class*=st-key-editor-]:has(.stTextInput)");
  if (editor && editor != shown) editor.scrollIntoView({ block: "nearest", behavior: "smooth" });
  shown = editor;
}

watch(document.body, { subtree: true, childList: true, attributeFilter: ["data-retained"] }, () => {
  handOver();
  enterTheMenu();
  showTheOpenRule();
});
