// What every page loads, and what `server/scripts.py` calls.
import "./focus.js";
import "./gestures.js";
import "./typed_first.js";
import "./unsent.js";
import { app, isConnected, isIdle, on, runs, watch } from "./state.js";

// A tab that has outlasted an upgrade would have two sets of scripts.
if (window.hasWarlabsScripts) location.reload();
window.hasWarlabsScripts = true;

export { previewMoves } from "./preview.js";
export const scrollToTop = () => document.querySelector(".stMain").scrollTo(0, 0);

// Streamlit would add an entry to the history for every change of the query, and some of them
// under the path of the page being left. With this, each page has one entry, kept up to date.
const push = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  if (new URL(url, location).pathname != location.pathname) push(state, title, url);
};

export function showAddress(path, query) {
  runs.begun++;
  if (location.pathname.split("/").pop() == path) {
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  }
  waitAfterReconnecting();
}

// Controls are disabled while the connection is down. A new session knows nothing of them until it
// has run the page, so they stay so until that run has ended, or has turned out to be a long one.
let cutOffAt;
function waitAfterReconnecting() {
  if (!isConnected()) cutOffAt = runs.begun;
  else if (runs.begun > cutOffAt && (isIdle() || document.querySelector(".stProgress"))) cutOffAt = undefined;
  app.inert = isConnected() && cutOffAt !== undefined;
}
watch(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] }, waitAfterReconnecting);
watch(app, { subtree: true, childList: true }, () => app.inert && waitAfterReconnecting());

// A connection can be down before anyone knows, and Streamlit never sends a press again.
const LOST = "The connection dropped. If your last press did nothing, press it again.";
const warning = Object.assign(document.createElement("div"), { className: "st-key-notices", role: "alert" });
warning.innerHTML = `<div class="wl-notice wl-warning">${LOST}</div>`;
let pressedAt;
on("click", ({ target }) => {
  warning.remove();
  if (target.closest(".stButton button")) pressedAt = runs.begun;
});
const warnOfALostPress = () => !isConnected() && pressedAt == runs.begun && app.append(warning);
watch(app, { attributeFilter: ["data-test-connection-state"] }, warnOfALostPress);

// Streamlit keeps the choice of light or dark under the path at which the tab was opened.
export function shareTheTheme(paths) {
  const keyOf = (address) => `stActiveTheme-${new URL(address, location).pathname}-v2`;
  const own = keyOf(performance.getEntriesByType("navigation")[0].name);
  on("click", () => {
    const before = localStorage[own];
    setTimeout(() => {
      if (localStorage[own] != before) for (const path of paths) localStorage[keyOf(`./${path}`)] = localStorage[own];
    });
  });
}
