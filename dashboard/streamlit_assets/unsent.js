// Streamlit sends a box's text only when the box is left, so a reload would lose what was being typed.
window.warlabUnsent ??= (() => {
  const BOX = ".stTextArea textarea";
  const PAUSE = 100; // ms
  const placeOf = (box) => `${location.pathname} ${box.ariaLabel}`;

  // A phone may drop a hidden tab without any other warning.
  document.addEventListener("visibilitychange", () => {
    const box = document.activeElement;
    sessionStorage.unsent = JSON.stringify(box.matches(BOX) && { place: placeOf(box), text: box.value });
  });

  function typeAgain(unsent) {
    const boxes = document.querySelectorAll(`[data-test-script-state=notRunning] ${BOX}`);
    const box = [...boxes].find((each) => placeOf(each) == unsent.place);
    if (!box) return setTimeout(typeAgain, PAUSE, unsent);
    if (box.value == unsent.text) return;
    box.focus();
    box.select();
    document.execCommand("insertText", false, unsent.text);
  }

  // So would a new session. A box is disabled, and so left, when the connection drops.
  let typed;
  const on = (name, listener) => document.addEventListener(name, listener, true);
  on("input", ({ target }) => (typed = target.matches(BOX) && { place: placeOf(target), text: target.value }));
  on("focusout", ({ target }) => target.disabled || (typed = null));
  on("warlab-caught-up", () => typed && typeAgain(typed));

  const isReturn = performance.getEntriesByType("navigation")[0].type != "navigate";
  const unsent = isReturn && JSON.parse(sessionStorage.unsent ?? "false");
  if (unsent?.text) typeAgain(unsent);
  return true;
})();
