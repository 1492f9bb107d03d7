// The server draws every piece of the map; the board holds them by layer and hex, and swaps those that change.

// From the bottom up, each with the line of a shape that it follows.
const MARKS = { "lit-edge": "ring", lit: "ring", stroke: "edge", "chosen-edge": "edge", chosen: "edge", "cursor-edge": "ring", cursor: "ring" };

function placesOf(shape) {
  return (shape.places.match(/[^,]+/g) ?? []).map((place) => {
    const [name, ...numbers] = place.split(" ");
    const [x, y, column, row] = numbers.map(Number);
    return { name, shape, column, row, centre: [x, y] };
  });
}

class Board {
  constructor(stage) {
    this.stage = stage;
    this.places = new Map();
    this.layers = {};
    this.marks = {};
  }

  // Separate sheets, so that a move does not make the browser paint every hex again.
  lay({ definitions, style, shapes, stamped, layers }) {
    const group = (name) => `<g class="${name}" ${style}></g>`;
    this.places = new Map(shapes.flatMap(placesOf).map((place) => [place.name, place]));
    const targets = [...this.places.values()].map(({ name, centre, shape }) => `<path data-hex="${name}" d="M${centre}${shape.edge}"/>`);
    this.stage.innerHTML = `<svg>${definitions}${group("terrain")}</svg>
      <svg>${group("empires")}</svg>
      <svg><g class="targets">${targets.join("")}</g><g class="marks"></g></svg>
      <svg>${group("buildings")}${group("armies")}</svg>
      <canvas></canvas><svg>${group("labels")}</svg>`;
    for (const [name, pieces] of Object.entries(layers)) {
      const Layer = stamped.includes(name) ? Stamps : Elements;
      this.layers[name] = new Layer(this.stage.querySelector(`.${name}`), Object.entries(pieces), this.places);
    }
    this.targets = this.stage.querySelector(".targets");
    for (const target of this.targets.children) this.places.get(target.dataset.hex).target = target;
    this.marks = Object.fromEntries(Object.entries(MARKS).map(([kind, line]) => [kind, new Marks(this.stage.querySelector(".marks"), kind, line)]));
  }

  swap(changed) {
    for (const [name, changes] of Object.entries(changed)) this.layers[name].swap(Object.entries(changes));
  }

  find(names) {
    return names.map((name) => this.places.get(name)).filter(Boolean);
  }

  mark(kind, names) {
    const places = this.find(names);
    for (const name of [kind, `${kind}-edge`]) this.marks[name]?.show(places);
  }

  // As SVG text, a large map's labels slow every repaint of the page, so those in sight are copied to a canvas.
  letter({ x, y, scale }, [width, height], [across, down]) {
    const canvas = this.stage.querySelector("canvas");
    const density = Math.min(devicePixelRatio, 3);
    [canvas.width, canvas.height] = [width * density, height * density];
    canvas.style.transform = `translate(${-across}px, ${-down}px)`;
    if (scale < FAR) return;
    const pen = canvas.getContext("2d");
    const family = getComputedStyle(this.stage).fontFamily;
    Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 2.6 });
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(scale * density, scale * density);
    let inked = false; // plain labels differ only in their words and places
    for (const { name, centre } of this.places.values()) {
      if (Math.abs(centre[0] - x) > width / 2 / scale + HEX / 2 || Math.abs(centre[1] - y) > height / 2 / scale + HEX / 2) continue;
      const label = this.layers.labels.pieces.get(name);
      if (label.tagName !== "text") continue;
      if (!inked) {
        pen.font = `700 ${label.getAttribute("font-size")}px ${family}`;
        [pen.fillStyle, pen.strokeStyle] = [label.getAttribute("fill"), label.getAttribute("stroke")];
        inked = true;
      }
      const [left, top] = [label.getAttribute("x") - x, label.getAttribute("y") - y];
      if (label.hasAttribute("stroke")) pen.strokeText(name, left, top);
      pen.fillText(name, left, top);
    }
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
