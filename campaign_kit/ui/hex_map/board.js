// The server draws every piece of the map; the board holds them by layer and hex, and swaps those that change.

// From the bottom up, each with the line of a shape that it follows.
const MARKS = { "lit-edge": "ring", lit: "ring", stroke: "edge", "chosen-edge": "edge", chosen: "edge", "cursor-edge": "ring", cursor: "ring" };

function placesOf(shape) {
  shape.lone = !shape.places.includes(",");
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
  lay({ definitions, style, shapes, regular, stamped, layers }) {
    Object.assign(this, { regular, guides: "" });
    const group = (name) => `<g class="${name}" ${style}></g>`;
    this.places = new Map(shapes.flatMap(placesOf).map((place) => [place.name, place]));
    const targets = [...this.places.values()].map(({ name, centre, shape }) => `<path data-hex="${name}" d="M${centre}${shape.edge}"/>`);
    this.stage.innerHTML = `<svg>${definitions}${group("terrain")}</svg>
      <svg>${group("empires")}</svg>
      <svg><g class="targets">${targets.join("")}</g><g class="marks"></g></svg>
      <svg>${group("buildings")}${group("armies")}<g class="guides"></g></svg>
      <canvas></canvas><svg>${group("labels")}<path class="pen-edge"/><path class="pen"/></svg>`;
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

  guide(art) {
    if (art !== this.guides) this.stage.querySelector(".guides").innerHTML = this.guides = art;
  }

  // The line that a hand is drawing.
  trail(points) {
    for (const line of this.stage.querySelectorAll(".pen, .pen-edge")) line.setAttribute("d", points.length ? `M${points.join(" ")}h0` : "");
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
    const pen = canvas.getContext("2d");
    const family = getComputedStyle(this.stage).fontFamily;
    Object.assign(pen, { textAlign: "center", lineJoin: "round" });
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale(scale * density, scale * density);
    let inked = null; // setting a font is slow, and most labels have the same
    for (const { name, centre } of this.places.values()) {
      if (Math.abs(centre[0] - x) > width / 2 / scale + 2 * HEX || Math.abs(centre[1] - y) > height / 2 / scale + HEX) continue;
      const label = this.layers.labels.pieces.get(name);
      for (const line of label.tagName === "text" ? [label] : label.querySelectorAll(":scope > .name")) {
        const [size, fill, stroke, halo, left, top] = ["font-size", "fill", "stroke", "stroke-width", "x", "y"].map((key) => line.getAttribute(key));
        if (size * scale < SPECK) continue;
        if (inked !== (inked = `${size}${fill}${stroke}`)) {
          Object.assign(pen, { font: `700 ${size}px ${family}`, fillStyle: fill, strokeStyle: stroke, lineWidth: halo });
        }
        if (stroke) pen.strokeText(line.textContent, left - x, top - y);
        pen.fillText(line.textContent, left - x, top - y);
      }
    }
  }

  // The topmost place at a point.
  at(x, y) {
    return [...this.places.values()].findLast((place) => {
      const box = (place.box ??= place.target.getBBox());
      return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height && place.target.isPointInFill(new DOMPoint(x, y));
    });
  }

  // What a tap is taken to mean, when a finger may be out by `reach`. `offered` are the places that can be chosen.
  meant(x, y, reach, offered) {
    const hit = this.at(x, y);
    if (offered.includes(hit)) return hit;
    const away = ({ centre, shape }) => Math.hypot(centre[0] - x, centre[1] - y) - shape.span / 2;
    const isSmall = ({ shape }) => shape.span < 1.5 * reach;
    const near = [...this.places.values()].filter((place) => isSmall(place) && away(place) < reach / 2).sort((one, other) => away(one) - away(other));
    const small = near.find((place) => offered.includes(place)) ?? (hit && isSmall(hit) ? hit : near[0]);
    return small ?? hit ?? this.around(x, y, reach);
  }

  around(x, y, reach) {
    for (const far of [reach / 3, (2 * reach) / 3, reach]) {
      for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 6) {
        const place = this.at(x + far * Math.cos(turn), y + far * Math.sin(turn));
        if (place) return place;
      }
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

  // The next place in a row or a column, over any gap in the map. A drawn map has rows, but no columns to keep to.
  beyond(from, [across, down]) {
    const ahead = (place) => (place.column - from.column) * across + (place.row - from.row) * down;
    const aside = (place) => Math.abs(across ? place.row - from.row : place.column - from.column);
    const cost = this.regular ? (place) => ahead(place) + 100 * aside(place) : (place) => 1e6 * ahead(place) + aside(place);
    const widest = this.regular ? Math.abs(across) : across ? 0 : Infinity;
    const onward = [...this.places.values()].filter((place) => ahead(place) > 0 && aside(place) <= widest);
    return onward.sort((one, other) => cost(one) - cost(other))[0] ?? from;
  }

  banners(name) {
    return [...(this.layers.armies.pieces.get(name)?.querySelectorAll("[data-army]") ?? [])];
  }

  hexOf(banner) {
    return [...this.layers.armies.pieces].find(([, piece]) => piece.contains(banner))?.[0];
  }
}
