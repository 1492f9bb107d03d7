// The map's browser half. It follows camera.js and gestures.js in one module.
// The server draws every piece; this holds them by layer and hex, and swaps those that change.

const SHAPE = "m-25-43.3h50l25 43.3-25 43.3h-50l-25-43.3z";
const RING = "m-23-39.8h46l23 39.8-23 39.8h-46l-23-39.8z";
const BUTTONS = { zoom_in: "M12 5v14M5 12h14", zoom_out: "M5 12h14", fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" };
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
// Kept by the page, so that the zoom outlives a map that is taken away and rendered again.
const views = (globalThis[Symbol.for("hex-map views")] ??= new Map());

function locate(name) {
  const [, letters, number] = /^([A-Z]+)(\d+)$/.exec(name);
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  const row = number - 1;
  return { name, column, row, centre: [50 + 75 * column, 43.3 * (1 + 2 * row + (column % 2))] };
}

function around(place, shape) {
  return place ? `M${place.centre[0]} ${place.centre[1].toFixed(1)}${shape}` : "";
}

class Board {
  constructor(stage) {
    this.stage = stage;
    this.places = new Map();
    this.layers = {};
  }

  // Separate sheets, so that a move does not make the browser paint every hex again.
  lay({ definitions, style, land, layers }) {
    const group = (name) => `<g class="${name}" ${style}>${layers[name][1]}</g>`;
    const names = layers.terrain[0].filter((key) => /^[A-Z]/.test(key));
    this.land = land;
    this.places = new Map(names.map((name) => [name, locate(name)]));
    const targets = [...this.places.values()].map((place) => `<path data-hex="${place.name}" d="${around(place, SHAPE)}"/>`);
    const marks = (...kinds) => kinds.map((kind) => `<path class="${kind}"/>`).join("");
    this.stage.innerHTML = `<svg>${definitions}${group("terrain")}</svg>
      <svg>${group("empires")}</svg>
      <svg><g class="targets">${targets.join("")}</g></svg>
      <svg>${marks("shadow", "lit-edge", "lit", "stroke", "chosen-edge", "chosen", "cursor-edge", "cursor")}
        ${group("buildings")}${group("armies")}</svg>
      <svg>${group("labels")}</svg>`;
    for (const [name, [keys]] of Object.entries(layers)) {
      const holder = this.stage.querySelector(`.${name}`);
      this.layers[name] = { holder, pieces: new Map([...holder.children].map((piece, index) => [keys[index], piece])) };
    }
    for (const target of this.stage.querySelector(".targets").children) this.places.get(target.dataset.hex).target = target;
    this.marks = Object.fromEntries([...this.stage.querySelectorAll("svg > path[class]")].map((path) => [path.classList[0], path]));
  }

  swap(changed) {
    for (const [name, changes] of Object.entries(changed)) {
      const { holder, pieces } = this.layers[name];
      for (const [key, markup] of Object.entries(changes)) {
        const old = pieces.get(key);
        pieces.delete(key);
        if (markup) {
          if (old) old.insertAdjacentHTML("afterend", markup);
          else holder.insertAdjacentHTML("beforeend", markup);
          pieces.set(key, old ? old.nextElementSibling : holder.lastElementChild);
        }
        old?.remove();
      }
    }
  }

  mark(kind, names, shape = RING) {
    const path = names.map((name) => around(this.places.get(name), shape)).join("");
    for (const name of [kind, `${kind}-edge`]) this.marks?.[name]?.setAttribute("d", path);
  }

  // The shore's outline with the lit hexes cut out of it: one shape, however large the map.
  shadow(lit) {
    const holes = lit.map((place) => around(place, SHAPE)).join("");
    this.marks?.shadow.setAttribute("d", holes && this.land + holes);
  }

  nearest(x, y) {
    let best = null;
    for (const place of this.places.values()) {
      const away = Math.hypot(place.centre[0] - x, place.centre[1] - y);
      if (!best || away < best.away) best = { place, away };
    }
    return best;
  }

  // The next hex in a row or a column, over any gap in the map.
  beyond(from, [across, down]) {
    const ahead = (place) => (place.column - from.column) * across + (place.row - from.row) * down;
    const aside = (place) => Math.abs(across ? place.row - from.row : place.column - from.column);
    const cost = (place) => ahead(place) + 100 * aside(place);
    const onward = [...this.places.values()].filter((place) => ahead(place) > 0 && aside(place) <= Math.abs(across));
    return onward.sort((one, other) => cost(one) - cost(other))[0] ?? from;
  }

  banners(name) {
    return [...(this.layers.armies.pieces.get(name)?.querySelectorAll("[data-army]") ?? [])];
  }

  hexOf(banner) {
    return [...this.layers.armies.pieces].find(([, piece]) => piece.contains(banner))?.[0];
  }
}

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
  const camera = new Camera(frame, board.stage, views.get(identity) ?? null, (seen) => views.set(identity, seen));
  const stroke = new Set();
  let version = null; // null while the whole map is awaited
  let newest = 0;
  let cursor = null;
  let lit = [];
  let revealed = views.has(identity);

  function askForMap() {
    version = null;
    model.send_msg({ kind: "draw" });
  }

  function light() {
    for (const place of lit) place.target.classList.remove("glow");
    lit = model.glow.map((name) => board.places.get(name)).filter(Boolean);
    for (const place of lit) place.target.classList.add("glow");
    board.mark("lit", model.glow);
    board.shadow(lit);
    reveal();
  }

  function reveal() {
    if (revealed || !camera.ready) return;
    revealed = true;
    camera.reveal(lit.map((place) => place.centre));
  }

  function ring() {
    board.mark("chosen", [model.selected], SHAPE);
    board.stage.querySelector(".raised")?.classList.remove("raised");
    if (model.selected_army != null) board.stage.querySelector(`[data-army="${model.selected_army}"]`)?.classList.add("raised");
  }

  function dress() {
    frame.setAttribute("aria-label", model.words.keys);
    for (const button of controls.children) button.ariaLabel = button.title = model.words[button.name];
    controls.hidden = !model.buttons;
    camera.strip = model.buttons ? 52 : 0;
    camera.look(camera.view, true);
    frame.classList.toggle("painting", model.painting);
  }

  function receive(message) {
    newest = Math.max(newest, message.version ?? 0);
    if (message.spoken) {
      spoken.textContent = message.spoken;
    } else if (message.whole) {
      version = message.version;
      board.lay(message.whole);
      camera.bounds = message.whole.bounds;
      camera.measure();
      cursor = null;
      light();
      ring();
      if (version < newest) askForMap(); // a change overtook it
    } else if (version !== null) {
      if (message.version !== ++version) return askForMap();
      board.swap(message.changed);
      if (message.changed.armies) ring();
    }
  }

  function choose(hex, banner) {
    if (!hex) return;
    if (model.painting) model.send_msg({ kind: "paint", hexes: [hex] });
    else model.send_msg({ kind: "tap", hex, army: banner?.dataset.army ?? null });
  }

  function point(place) {
    cursor = place;
    board.mark("cursor", [place.name]);
    if (!camera.sees(place.centre)) camera.look({ ...camera.now, x: place.centre[0], y: place.centre[1] }, true);
    model.send_msg({ kind: "describe", hex: place.name });
  }

  function start() {
    return board.places.get(model.selected) ?? lit[0] ?? board.nearest(camera.now.x, camera.now.y).place;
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

  followGestures(frame, camera, {
    painting: () => model.painting,
    tap(target) {
      const banner = target.closest("[data-army]");
      choose(banner ? board.hexOf(banner) : target.dataset.hex, banner);
    },
    brush(x, y) {
      // Corners do not count, so that a stroke along a row of hexes does not spill into the next.
      const found = board.nearest(x, y);
      if (!found || found.away > (stroke.size ? 40 : 50) || stroke.has(found.place.name)) return;
      stroke.add(found.place.name);
      board.mark("stroke", [...stroke], SHAPE);
    },
    lift(finished) {
      if (finished && stroke.size) model.send_msg({ kind: "paint", hexes: [...stroke] });
      stroke.clear();
      board.mark("stroke", []);
    },
  });

  const resizing = new ResizeObserver(() => {
    camera.measure();
    reveal();
  });
  resizing.observe(frame);
  model.on("remove", () => resizing.disconnect());
  model.on("msg:custom", receive);
  model.on("glow", () => {
    revealed = false;
    light();
  });
  model.on(["selected", "selected_army"], ring);
  model.on(["words", "buttons", "painting"], dress);
  dress();
  askForMap();
  return root;
}
