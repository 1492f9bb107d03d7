// The map's browser half. It follows camera.js, layers.js, board.js, gestures.js and hands.js in one module.

const BUTTONS = { zoom_in: "M12 5v14M5 12h14", zoom_out: "M5 12h14", fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" };
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
// Kept by the page, so that the zoom outlives a map that is taken away and rendered again.
const views = (globalThis[Symbol.for("hex-map views")] ??= new Map());

export function render({ model }) {
  const root = document.createElement("div");
  root.className = "hex-map";
  root.innerHTML = `<div class="frame" tabindex="0" role="application"><div class="stage" aria-hidden="true"></div></div>
    <div class="controls">${Object.entries(BUTTONS)
      .map(([name, icon]) => `<button type="button" name="${name}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg></button>`)
      .join("")}</div>
    <div class="spoken" aria-live="polite"></div>`;
  const [frame, controls, spoken] = root.children;
  const board = new Board(frame.firstChild);
  const { identity } = model;
  const camera = new Camera(frame, board.stage, views.get(identity) ?? null, () => {
    views.set(identity, camera.view);
    letter();
  });
  let version = null; // null while the whole map is awaited
  let newest = 0;
  let cursor = null;
  let marks = null;
  let lit = [];
  let lettering = 0;
  let revealed = views.has(identity);

  function askForMap() {
    version = null;
    model.send_msg({ kind: "draw" });
  }

  // Once a frame at most, and not at all while the tab is hidden.
  function letter() {
    cancelAnimationFrame(lettering);
    lettering = requestAnimationFrame(() => camera.drawn && board.letter(camera.rested, camera.size, camera.offset(camera.rested)));
  }

  function light() {
    for (const place of lit) place.target.classList.remove("glow");
    lit = board.find(marks.glow);
    for (const place of lit) place.target.classList.add("glow");
    board.mark("lit", marks.glow);
    board.targets.classList.toggle("offering", lit.length > 0);
    reveal();
  }

  function remark(next) {
    const same = String(marks.glow) === String(next.glow);
    marks = next;
    if (same) return;
    revealed = false;
    light();
  }

  function reveal() {
    if (revealed || !camera.ready) return;
    revealed = true;
    const spans = lit.map((place) => place.shape.span).sort((one, other) => one - other);
    camera.reveal(lit.map((place) => place.centre), spans[spans.length >> 2], board.regular);
  }

  function ring() {
    board.mark("chosen", [marks.selected]);
    board.stage.querySelector(".raised")?.classList.remove("raised");
    if (marks.selected_army != null) board.stage.querySelector(`[data-army="${marks.selected_army}"]`)?.classList.add("raised");
  }

  function dress() {
    frame.setAttribute("aria-label", model.words.keys);
    for (const button of controls.children) button.ariaLabel = button.title = model.words[button.name];
    controls.hidden = !model.buttons;
    root.classList.toggle("with-buttons", model.buttons);
    frame.classList.toggle("painting", model.painting || Boolean(model.tool));
    frame.dataset.tool = model.tool ?? "";
  }

  function receive(message) {
    newest = Math.max(newest, message.version ?? 0);
    if (message.spoken) {
      spoken.textContent = message.spoken;
    } else if (message.whole) {
      ({ version, marks } = message);
      board.lay(message.whole);
      camera.survey(message.whole.bounds, Math.min(...message.whole.shapes.map((shape) => shape.span)));
      cursor = board.places.get(cursor?.name) ?? null;
      board.mark("cursor", [cursor?.name]);
      board.guide(message.guides);
      light();
      ring();
      if (version < newest) askForMap(); // a change overtook it
    } else if (version !== null) {
      if (message.version !== ++version) return askForMap();
      if (message.changed) board.swap(message.changed);
      if (message.changed?.labels) letter();
      if ("guides" in message) board.guide(message.guides);
      if (message.marks) remark(message.marks);
      ring();
    }
  }

  function choose(hex, banner) {
    if (!hex) return;
    if (model.painting) model.send_msg({ kind: "paint", hexes: [hex] });
    else if (model.tool) model.send_msg({ kind: "points", points: [board.places.get(hex).centre] });
    else model.send_msg({ kind: "tap", hex, army: banner?.dataset.army ?? null });
  }

  function point(place) {
    cursor = place;
    board.mark("cursor", [place.name]);
    if (!camera.sees(place.centre)) camera.look({ ...camera.now, x: place.centre[0], y: place.centre[1] }, true);
    model.send_msg({ kind: "describe", hex: place.name });
  }

  function start() {
    return board.places.get(marks.selected) ?? lit[0] ?? board.nearest(camera.now.x, camera.now.y).place;
  }

  const commands = {
    zoom_in: () => camera.zoom(1.5),
    zoom_out: () => camera.zoom(1 / 1.5),
    fit: () => camera.look(null, true),
  };
  for (const button of controls.children) button.onclick = () => camera.ready && commands[button.name]();

  frame.addEventListener("keydown", (event) => {
    if (!camera.ready || !board.places.size || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const command = { "+": "zoom_in", "=": "zoom_in", "-": "zoom_out", 0: "fit" }[key];
    if (command) commands[command]();
    else if (key in ARROWS) point(cursor ? board.beyond(cursor, ARROWS[key]) : start());
    else if (event.code === "KeyN") point(lit[(lit.indexOf(cursor) + 1) % lit.length] ?? cursor ?? start());
    else if (key === "Enter" || key === " ") cursor ? event.repeat || choose(cursor.name) : point(start());
    else if (cursor && /^[1-9]$/.test(key)) choose(cursor.name, board.banners(cursor.name)[key - 1]);
    else return;
    event.preventDefault();
  });
  frame.addEventListener("blur", () => (spoken.textContent = ""));

  const hands = { paint: paintingHand(board, model), ...editingHands(board, model) };
  let hand = null;
  followGestures(frame, camera, {
    painting(x, y) {
      hand = model.painting ? hands.paint : hands[model.tool];
      return Boolean(hand?.takes(x, y));
    },
    tap(target, x, y, pointer) {
      if (model.tool) return model.send_msg({ kind: "points", points: [[x, y]] });
      const banner = target.closest("[data-army]");
      if (banner || board.regular) return choose(banner ? board.hexOf(banner) : target.dataset.hex, banner);
      choose(board.meant(x, y, (pointer === "touch" ? THUMB / 2 : SLOP) / camera.now.scale, lit)?.name);
    },
    brush: (x, y) => hand.move(x, y),
    lift: (finished) => hand?.lift(finished),
  });

  const resizing = new ResizeObserver(() => {
    camera.measure();
    reveal();
  });
  resizing.observe(frame);
  model.on("remove", () => resizing.disconnect());
  model.on("msg:custom", receive);
  model.on(["words", "buttons", "painting", "tool"], dress);
  dress();
  askForMap();
  return root;
}
