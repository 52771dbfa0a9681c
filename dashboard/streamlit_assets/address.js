// Streamlit would add an entry to the history for every change of the query, and some of them
// under the path of the page being left. With this, each page has one entry, kept up to date.
(({ path, query }) => {
  window.warlabRuns = (window.warlabRuns ?? 0) + 1; // for typed_first.js
  window.warlabPush ??= history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    if (new URL(url, location).pathname != location.pathname) warlabPush(state, title, url);
  };
  if (location.pathname.split("/").pop() == path) {
    history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
  }
})
