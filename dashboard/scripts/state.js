// What Streamlit's page says of itself.
export const app = document.querySelector(".stApp");
export const runs = { begun: 0 };

export const isConnected = () => app.matches("[data-test-connection-state=CONNECTED]");
export const isIdle = () => app.matches("[data-test-script-state=notRunning]");
export const isStale = (element) => element.closest("[data-stale=true]");

// Before the page's own listeners.
export const on = (name, listener, options) => addEventListener(name, listener, { capture: true, ...options });

export function watch(target, changes, listener) {
  const observer = new MutationObserver(listener);
  observer.observe(target, changes);
  return observer;
}
