// A page's line to its tab, so that nothing else in the browser knows of Panel or Bokeh. A surface.js follows it.
function lineOf(model, view) {
  return {
    send: (message) => model.send_msg(JSON.stringify(message)),
    onMessage: (listener) => model.on("msg:custom", (text) => typeof text === "string" && listener(JSON.parse(text))),
    onClose: (listener) => view.model.document.on_event("connection_lost", listener),
    onPanes: (listener) => model.on("panes", listener),
    mount(index, place) {
      const pane = model.get_child("panes")[index];
      if (!pane || pane.parentNode === place) return;
      place.replaceChildren(pane);
      view.render_children();
    },
  };
}
