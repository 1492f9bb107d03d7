// Which part of the map is in the frame. Lengths are the picture's, in which a hex is 100 wide.

const HEX = 100;
const THUMB = 46; // pixels
const CLOSEST = 2.6;
const FAR = 0.4; // from further off, borders are too fine to tell empires by
const SPECK = 4.6; // pixels, below which a label cannot be read

class Camera {
  // `view` is null while the whole map is shown, so that it stays whole when the frame changes size.
  constructor(frame, stage, view, onDrawn) {
    Object.assign(this, { frame, stage, view, onDrawn });
    this.bounds = null;
    this.closest = CLOSEST;
    this.size = [0, 0];
    this.drawn = null; // the view that the sheets were drawn for
    this.rested = null; // the view in which the camera last came to rest
  }

  get ready() {
    return this.bounds !== null && this.size[0] > 0 && this.size[1] > 0;
  }

  get whole() {
    const [x, y, width, height] = this.bounds;
    const scale = Math.max(0.01, Math.min(this.size[0] / width, this.size[1] / height, CLOSEST));
    return { x: x + width / 2, y: y + height / 2, scale };
  }

  get now() {
    return this.view ?? this.whole;
  }

  // `span` is that of the smallest place, which can be brought close enough for a thumb.
  survey(bounds, span) {
    Object.assign(this, { bounds, closest: Math.min(Math.max(CLOSEST, (1.5 * THUMB) / span), 30) });
    this.measure();
  }

  measure() {
    this.size = [this.frame.clientWidth, this.frame.clientHeight];
    this.drawn = null;
    this.look(this.view, true);
  }

  toMap(clientX, clientY) {
    const box = this.frame.getBoundingClientRect();
    const { x, y, scale } = this.now;
    return [x + (clientX - box.left - box.width / 2) / scale, y + (clientY - box.top - box.height / 2) / scale];
  }

  pan(across, down) {
    const { x, y, scale } = this.now;
    this.look({ x: x - across / scale, y: y - down / scale, scale });
  }

  // The point `about` stays where it is on the screen.
  zoom(factor, about) {
    const { x, y, scale } = this.now;
    const [fixedX, fixedY] = about ?? [x, y];
    const next = Math.min(scale * factor, this.closest);
    const kept = scale / next;
    this.look({ x: fixedX + (x - fixedX) * kept, y: fixedY + (y - fixedY) * kept, scale: next }, !about);
  }

  sees([pointX, pointY], { x, y, scale } = this.now) {
    const inside = (offset, side) => (Math.abs(offset) + 0.4 * HEX) * scale <= side / 2;
    return inside(pointX - x, this.size[0]) && inside(pointY - y, this.size[1]);
  }

  // Moves only if these places, of which a smallish one is `span` across, cannot be tapped as things are.
  reveal(points, span, regular) {
    if (!points.length) return;
    const least = (matchMedia("(pointer: coarse)").matches ? THUMB : THUMB * 0.7) / Math.max(span, HEX / 2);
    const current = this.now;
    if (current.scale >= least && points.every((point) => this.sees(point))) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = points.map((point) => point[axis]);
      return [Math.min(...along), Math.max(...along)];
    });
    const fits = Math.min(this.size[0] / (right - left + 1.2 * HEX), this.size[1] / (bottom - top + 1.2 * HEX));
    const wanted = current.scale >= least ? current.scale : least * 1.5;
    const view = { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(least, Math.min(fits, wanted)) };
    if (fits < least && !regular && fits > current.scale) {
      view.scale = fits; // a few vast places must not leave the rest as specks
    } else if (fits < least) {
      // They are too far apart to show at a useful size. If any is in sight, the viewer can take it from there.
      if (points.some((point) => this.sees(point))) return;
      const away = ([x, y]) => Math.hypot(x - current.x, y - current.y);
      [view.x, view.y] = points.reduce((best, point) => (away(point) < away(best) ? point : best));
    }
    this.look(view, true);
  }

  // During a gesture the finished picture is only slid about, and it is made sharp once the hand rests.
  look(view, atOnce = false) {
    if (!this.ready) return;
    this.view = this.confined(view);
    clearTimeout(this.resting);
    if (atOnce || !this.drawn) return this.draw();
    this.slide();
    this.resting = setTimeout(() => this.draw(), 120);
  }

  confined(view) {
    if (!view || view.scale <= this.whole.scale * 1.001) return null;
    const [left, top, width, height] = this.bounds;
    const within = (value, start, length, side) => {
      const reach = Math.max(0, (length - side / view.scale) / 2);
      return Math.min(Math.max(value, start + length / 2 - reach), start + length / 2 + reach);
    };
    return { x: within(view.x, left, width, this.size[0]), y: within(view.y, top, height, this.size[1]), scale: view.scale };
  }

  // How far the sheets must slide to show this view. Whole pixels keep them sharp.
  offset({ x, y, scale }) {
    return [this.drawn.x - x, this.drawn.y - y].map((length) => Math.round(length * scale * devicePixelRatio) / devicePixelRatio);
  }

  slide() {
    const [across, down] = this.offset(this.now);
    this.stage.style.transform = `translate(${across}px, ${down}px) scale(${this.now.scale / this.drawn.scale})`;
  }

  // The sheets reach beyond the frame, so only another scale needs them drawn again.
  draw() {
    const { x, y, scale } = (this.rested = this.now);
    if (scale !== this.drawn?.scale) {
      this.drawn = this.rested;
      const [width, height] = this.size.map((side) => side / scale);
      const box = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
      for (const sheet of this.stage.querySelectorAll(":scope > svg")) {
        if (sheet.getAttribute("viewBox") !== box) sheet.setAttribute("viewBox", box);
      }
    }
    this.slide();
    this.frame.classList.toggle("far", scale < FAR);
    this.frame.classList.toggle("zoomed", this.view !== null);
    this.onDrawn();
  }
}
