// The ways in which a layer holds the server's pieces. Each is made from all of them, and then swaps single ones.

// A line that is not drawn itself, but puts its marker on each of these places.
function through(places) {
  const centres = places.map((place) => place.centre);
  const beside = (x, y) => [x + 1, y + 1]; // the two ends get no marker
  return centres.length ? [beside(...centres[0]), ...centres, beside(...centres[0])].join(" ") : "";
}

function stamp(id, art) {
  return `<g><marker id="${id}" markerUnits="userSpaceOnUse" overflow="visible">${art}</marker>
    <polyline fill="none" marker-mid="url(#${id})"/></g>`;
}

// One element for each piece.
class Elements {
  constructor(holder, pieces) {
    this.holder = holder;
    holder.innerHTML = pieces.map(([, markup]) => markup).join("");
    this.pieces = new Map([...holder.children].map((piece, index) => [pieces[index][0], piece]));
  }

  swap(changes) {
    for (const [key, markup] of changes) {
      const old = this.pieces.get(key);
      this.pieces.delete(key);
      if (markup) {
        if (old) old.insertAdjacentHTML("afterend", markup);
        else this.holder.insertAdjacentHTML("beforeend", markup);
        this.pieces.set(key, old ? old.nextElementSibling : this.holder.lastElementChild);
      }
      old?.remove();
    }
  }
}

// One element for all the hexes that look alike. The browser goes over every placed element in every frame,
// changed or not, so an element for each hex would make a large map slow all of the page.
class Stamps extends Elements {
  constructor(holder, pieces, places) {
    super(holder, pieces.filter(([key]) => !places.has(key)));
    this.places = places;
    this.byArt = new Map();
    this.byHex = new Map();
    this.swap(pieces.filter(([key]) => this.places.has(key)));
  }

  swap(changes) {
    super.swap(changes.filter(([key]) => !this.places.has(key)));
    const touched = new Set();
    for (const [name, art] of changes.filter(([key]) => this.places.has(key))) {
      const [place, old, next] = [this.places.get(name), this.byHex.get(name), art ? this.of(art) : undefined];
      old?.places.delete(place);
      next?.places.add(place);
      this.byHex.set(name, next);
      touched.add(old).add(next);
    }
    for (const each of touched) each?.line.setAttribute("points", through([...each.places]));
  }

  of(art) {
    if (!this.byArt.has(art)) {
      this.holder.insertAdjacentHTML("beforeend", stamp(`${this.holder.classList[0]}-${this.byArt.size}`, art));
      this.byArt.set(art, { line: this.holder.lastElementChild.lastElementChild, places: new Set() });
      if (this.pieces.has("routes")) this.holder.append(this.pieces.get("routes")); // they cross the ground
    }
    return this.byArt.get(art);
  }
}

// One kind of mark, such as the ring round a chosen place. Places that share a shape get a stamp, and the rest one path.
class Marks {
  constructor(holder, kind, line) {
    holder.insertAdjacentHTML("beforeend", `<g><path class="${kind}"/></g>`);
    Object.assign(this, { holder: holder.lastElementChild, kind, line, byShape: new Map() });
  }

  show(places) {
    const lone = places.filter(({ shape }) => shape.lone).map(({ centre, shape }) => `M${centre}${shape[this.line]}`).join("");
    if (lone !== (this.lone ?? "")) this.holder.firstChild.setAttribute("d", (this.lone = lone));
    for (const { shape } of places) {
      if (shape.lone || this.byShape.has(shape)) continue;
      const art = `<path class="${this.kind}" d="M0 0${shape[this.line]}"/>`;
      this.holder.insertAdjacentHTML("beforeend", stamp(`${this.kind}-${this.byShape.size}`, art));
      this.byShape.set(shape, this.holder.lastElementChild.lastElementChild);
    }
    for (const [shape, stamped] of this.byShape) stamped.setAttribute("points", through(places.filter((place) => place.shape === shape)));
  }
}
