// A list with new labels is a new control. The old one would stay in sight beside it until the run
// ends, and then take the keyboard's focus away with it.
window.warlabKeepFocus ??= (() => {
  const LIST = ".stSelectbox [role=combobox]";
  let inUse;

  const isReplaced = (list) => !list.isConnected || list.closest("[data-retained]");
  addEventListener("focusin", ({ target }) => (inUse = target.matches(LIST) ? target : null), true);
  addEventListener("pointerdown", ({ target }) => target.closest(".stSelectbox, [role=listbox]") || (inUse = null), true);

  new MutationObserver(() => {
    if (!inUse || !isReplaced(inUse)) return;
    const isNamesake = (list) => list.ariaLabel == inUse.ariaLabel && !isReplaced(list);
    [...document.querySelectorAll(LIST)].find(isNamesake)?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-retained"] });
  return true;
})();
