// On a phone, the drawer of pages would stay over the page that was chosen.
window.warlabDrawer ??= ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]"))
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
};
document.addEventListener("click", warlabDrawer);
