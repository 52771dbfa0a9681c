// On a phone, the drawer of pages would stay over the page that was chosen.
window.warlabDrawer ??= ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]"))
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
};
document.addEventListener("click", warlabDrawer);

// A menu's items come a moment after it opens, too late for Streamlit to give them the focus.
window.warlabMenus ??= new MutationObserver(() => {
  const button = document.activeElement;
  if (button.matches("[data-testid=stPopoverButton][aria-expanded=true]:focus-visible"))
    document.querySelector("[data-testid=stPopoverBody] :is(input, button:enabled)")?.focus();
});
warlabMenus.observe(document.body, { subtree: true, childList: true });
