// Hands page.js a line to the server, so that nothing else in the browser knows of Panel or Bokeh.
export function render({ model, view }) {
  const line = {
    send: (message) => model.send_msg(JSON.stringify(message)),
    onMessage: (listener) => model.on("msg:custom", (text) => listener(JSON.parse(text))),
    onClose: (listener) => view.model.document.on_event("connection_lost", listener),
    onPanes: (listener) => model.on("panes", listener),
    mount(index, place) {
      const pane = model.get_child("panes")[index];
      if (!pane || pane.parentNode === place) return;
      place.replaceChildren(pane);
      view.render_children();
    },
  };
  window.dispatchEvent(new CustomEvent("line-open", { detail: line }));
}
