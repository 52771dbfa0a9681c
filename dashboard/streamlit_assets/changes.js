// Numbers each change and press that the visitor makes, for `streamlit_changes.py`. A press is sent
// again with later requests, as Streamlit's values are, in case its own was overtaken.
window.warlabApp ??= (() => {
  const PAUSE = 100; // ms
  const root = document.querySelector(".stApp");
  let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.stateNode?.widgetMgr) fiber = fiber.return;
  const app = fiber.stateNode;
  const { widgetMgr, sendBackMsg } = app;
  const { createWidgetState } = widgetMgr;
  const [numbers, presses] = [{}, {}]; // by the control's id
  let count = 0;
  const early = new Map(); // changes since the last press, made before the page had answered

  const isAtWork = () => !app.hasReceivedNewSession || app.state.scriptRunState != "notRunning";
  widgetMgr.createWidgetState = (control, source) => {
    const state = createWidgetState.call(widgetMgr, control, source);
    if (source.fromUser) numbers[control.id] = ++count;
    if (!source.fromUser) queueMicrotask(() => askAgainIfCrossed(state));
    else if (isAtWork()) early.set(control.id, state);
    else early.clear();
    return state;
  };

  // That answer may overwrite the control, and the server wouldn't know that it had.
  function askAgainIfCrossed(state) {
    const changed = early.get(state.id);
    if (!changed || JSON.stringify(state) == JSON.stringify(changed)) return;
    early.delete(state.id);
    askOnceAnswered();
  }
  const askOnceAnswered = () => setTimeout(() => (isAtWork() ? askOnceAnswered() : widgetMgr.scheduleFlush()), PAUSE);

  const isPress = (state) => /triggerValue$/i.test(state.value);
  function numbered(states) {
    for (const press of states.filter((state) => isPress(state) && presses[state.id] != state)) {
      presses[press.id] = press;
      numbers[press.id] = ++count;
      early.clear();
    }
    const values = states.filter((state) => !isPress(state));
    return [...values, ...Object.values(presses), { id: "changes", stringValue: JSON.stringify(numbers) }];
  }

  // A new session knows nothing of the page until it has run it. So after reconnecting, requests wait
  // for that first run to end, or to turn out a long one.
  let held;
  function catchUp() {
    const [finished, requests] = [app.state.scriptRunFinishedSequence, (held = [])];
    const isAwaited = () => app.state.scriptRunFinishedSequence == finished && !document.querySelector(".stProgress");
    const timer = setInterval(() => {
      if (app.isServerConnected() && isAwaited()) return;
      clearInterval(timer);
      held = null;
      requests.forEach((request) => sendBackMsg(request));
    }, PAUSE);
  }

  app.sendBackMsg = (message) => {
    const sent = message.rerunScript?.widgetStates;
    if (sent) sent.widgets = numbered(sent.widgets);
    if (sent && held) return held.push(message);
    if (sent && !app.sessionInfo.current.isConnected) catchUp();
    sendBackMsg(message);
  };
  return app;
})();
