// Numbers each change and press that the visitor makes, for `streamlit_changes.py`. A press is sent
// again with later requests, as Streamlit's values are, in case its own was overtaken.
window.warlabApp ??= (() => {
  const root = document.querySelector(".stApp");
  let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.stateNode?.widgetMgr) fiber = fiber.return;
  const app = fiber.stateNode;
  const { widgetMgr, sendBackMsg } = app;
  const { createWidgetState } = widgetMgr;
  const [numbers, presses] = [{}, {}]; // by the control's id
  let count = 0;

  widgetMgr.createWidgetState = (control, source) => {
    if (source.fromUser) numbers[control.id] = ++count;
    return createWidgetState.call(widgetMgr, control, source);
  };

  const isPress = (state) => /triggerValue$/i.test(state.value);
  function numbered(states) {
    for (const press of states.filter((state) => isPress(state) && presses[state.id] != state)) {
      presses[press.id] = press;
      numbers[press.id] = ++count;
    }
    const values = states.filter((state) => !isPress(state));
    return [...values, ...Object.values(presses), { id: "changes", stringValue: JSON.stringify(numbers) }];
  }

  app.sendBackMsg = (message) => {
    const sent = message.rerunScript?.widgetStates;
    if (sent) sent.widgets = numbered(sent.widgets);
    sendBackMsg(message);
  };
  return app;
})();
