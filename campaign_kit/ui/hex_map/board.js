// The server draws every piece of the map; the board holds them by layer and hex, and swaps those that change.

const SHAPE = "m-25-43.3h50l25 43.3-25 43.3h-50l-25-43.3z";
const RING = "m-23-39.8h46l23 39.8-23 39.8h-46l-23-39.8z";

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
      <canvas></canvas><svg>${group("labels")}</svg>`;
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

  // As SVG text, a large map's labels slow every repaint of the page, so those in sight are copied to a canvas.
  letter({ x, y, scale }, [width, height]) {
    const canvas = this.stage.querySelector("canvas");
    const density = Math.min(devicePixelRatio, 3);
    [canvas.width, canvas.height] = [width * density, height * density];
    if (scale < FAR) return;
    const pen = canvas.getContext("2d");
    const family = getComputedStyle(this.stage).fontFamily;
    Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 2.6 });
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(scale * density, scale * density);
    for (const [name, label] of this.layers.labels.pieces) {
      if (label.tagName !== "text") continue;
      const [left, top] = [label.getAttribute("x") - x, label.getAttribute("y") - y];
      if (Math.abs(left) > width / 2 / scale + HEX || Math.abs(top) > height / 2 / scale + HEX) continue;
      pen.font = `700 ${label.getAttribute("font-size")}px ${family}`;
      pen.fillStyle = label.getAttribute("fill");
      pen.strokeStyle = label.getAttribute("stroke") ?? "transparent";
      pen.strokeText(name, left, top);
      pen.fillText(name, left, top);
    }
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
