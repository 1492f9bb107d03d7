// Starts the kit in a shadow root of its own, so that no style or id gets in or out.

// The kit's modules come as text. They are linked once, for all the views on a page.
const linked = (globalThis[Symbol.for("campaign-kit modules")] ??= new Map());

// For each kernel, the outputs that it has been told of since this page drew them.
const arrived = (globalThis[Symbol.for("campaign-kit outputs")] ??= new Map());

// An output with no view in it cannot ask to be brought up to date, so any live view asks for them all.
function announceOutputs(model) {
  if (!model.kernel) return;
  if (!arrived.has(model.kernel)) arrived.set(model.kernel, new WeakSet());
  const told = arrived.get(model.kernel);
  // Panel drops what is sent to an output that is not yet drawn and connected.
  const listens = (output) =>
    output.roots().length > 0 &&
    output.roots()[0].id in Bokeh.index &&
    output.roots().every((root) => root._client_comm?.connected !== false);
  const fresh = Bokeh.documents.filter((output) => !told.has(output) && listens(output));
  fresh.forEach((output) => told.add(output));
  if (fresh.length) model.send_msg({ arrived: fresh.map((output) => output.roots()[0].id) });
}

function load(scripts) {
  if (!linked.has(scripts)) {
    const sources = JSON.parse(scripts);
    const urls = {};
    const url = (name) => {
      const link = () => sources[name].replace(/"\.\/(\w+\.js)"/g, (_, other) => `"${url(other)}"`);
      return (urls[name] ??= URL.createObjectURL(new Blob([link()], { type: "text/javascript" })));
    };
    linked.set(scripts, Promise.all(["start.js", "files.js", "pulse.js"].map((name) => import(url(name)))));
  }
  return linked.get(scripts);
}

export function render({ model, view }) {
  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style></style><div class="window"><div data-page data-framed>
    <div id="offline" role="alert"></div><div id="screen"><p class="loading"></p></div><div id="toasts" role="status"></div>
    </div></div>`;
  root.querySelector("style").textContent = model.rules;
  root.querySelector(".loading").textContent = model.loading_words;
  root.querySelector("[data-page]").dataset.scope = model.scope;
  // Jupyter would take letters typed in a field for its own commands.
  host.addEventListener("keydown", (event) => event.stopPropagation());
  view.el.dataset.lmSuppressShortcuts = "";

  function fit() {
    const set = view.model.height != null || ["stretch_height", "stretch_both"].includes(view.model.sizing_mode);
    root.querySelector(".window").classList.toggle("of-set-height", set);
  }
  const { height, sizing_mode } = view.model.properties;
  view.on_change([height, sizing_mode], fit);
  fit();

  // Until a view has been live, its output's still says more than an empty frame would.
  function showStill(shown) {
    const still = view.root.el.closest(".ck-output")?.querySelector(".ck-still");
    if (!still) return;
    still.style.display = shown ? "" : "none";
    view.root.el.parentElement.style.cssText = shown ? "height: 1px; overflow: hidden" : "";
  }

  function tell(lost) {
    const body = root.querySelector("[data-page]");
    body.toggleAttribute("data-offline", lost);
    root.getElementById("offline").textContent = lost ? model.silence_words : "";
    showStill(lost && !("ready" in body.dataset));
  }

  load(model.scripts).then(([{ start }, { Files }, { takePulse }]) => {
    showStill(false);
    const files = new Files(root, (request) => model.send_msg(request));
    model.on("msg:custom", (message) => message.fetched && files.receive(JSON.parse(message.fetched)));
    const line = lineOf(model, view);
    const pulse = takePulse(host, {
      // A greeting is lost if it is sent before Jupyter has found its kernel.
      ask: () => ("ready" in page.body.dataset ? line.send({ type: "ping" }) : page.greet()),
      excused: () => page.uploads.running,
      tell,
    });
    // Jupyter draws a cell only when it comes near the screen.
    const lookout = setInterval(() => "ready" in page.body.dataset && announceOutputs(model), 500);
    model.on("remove", () => {
      pulse.stop();
      clearInterval(lookout);
    });
    const onMessage = (listener) =>
      line.onMessage((news) => {
        pulse.heard();
        announceOutputs(model);
        // The news of a page since reloaded is only what had changed for that page.
        if (!news.words && !("ready" in page.body.dataset)) return;
        listener(files.withPictures(news));
        files.showPictures();
      });
    const page = (files.page = start(root, { ...line, onMessage, onClose: () => line.onClose(() => tell(true)) }));
  });
  return host;
}
