// The ways in which a layer holds the server's pieces. Each is made from all of them, and then swaps single ones.

const isHex = (key) => /^[A-Z]/.test(key);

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
    super(holder, pieces.filter(([key]) => !isHex(key)));
    this.places = places;
    this.byArt = new Map();
    this.byHex = new Map();
    this.swap(pieces.filter(([key]) => isHex(key)));
  }

  swap(changes) {
    super.swap(changes.filter(([key]) => !isHex(key)));
    const touched = new Set();
    for (const [name, markup] of changes.filter(([key]) => isHex(key))) {
      // A hex's piece is its art inside a group that moves it into place.
      const art = markup.slice(markup.indexOf(">") + 1, -"</g>".length);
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
    }
    return this.byArt.get(art);
  }
}
