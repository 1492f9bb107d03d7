// Mouse, pen and fingers. One pointer taps, pans or paints; two pinch and pan.

const SLOP = 8; // pixels that a tap may wander

function followGestures(surface, camera, { painting, tap, brush, lift }) {
  const pointers = new Map();
  let press = null;

  function span() {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, gap: Math.hypot(one.x - other.x, one.y - other.y) };
  }

  // A quick hand skips hexes between two events, so the line between them is painted too.
  function paint(from, to) {
    const [[x, y], [toX, toY]] = [from, to].map((point) => camera.toMap(point.x, point.y));
    const steps = Math.ceil(Math.hypot(toX - x, toY - y) / 15) || 1;
    for (let step = 0; step <= steps; step++) brush(x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (!camera.ready || event.button > 1) return;
    const point = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, point);
    surface.setPointerCapture(event.pointerId);
    if (pointers.size > 1) {
      lift(false);
      press = { moved: true };
      return;
    }
    const main = event.button === 0;
    press = { ...point, target: event.target, moved: !main, paints: main && painting(...camera.toMap(point.x, point.y)) };
    if (press.paints) paint(point, point);
  });

  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const point = { x: event.clientX, y: event.clientY };
    if (!press.moved && Math.hypot(point.x - press.x, point.y - press.y) < SLOP) return;
    press.moved = true;
    const before = span();
    pointers.set(event.pointerId, point);
    const after = span();
    if (press.paints) return paint(before, after);
    if (before.gap && after.gap) camera.zoom(after.gap / before.gap, camera.toMap(before.x, before.y));
    camera.pan(after.x - before.x, after.y - before.y);
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    surface.addEventListener(ending, (event) => {
      if (!pointers.delete(event.pointerId) || pointers.size) return;
      if (press.paints) lift(ending === "pointerup");
      else if (ending === "pointerup" && !press.moved) tap(press.target, ...camera.toMap(press.x, press.y), event.pointerType);
    });
  }

  surface.addEventListener(
    "wheel",
    (event) => {
      if (!camera.ready) return;
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      camera.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), camera.toMap(event.clientX, event.clientY));
    },
    { passive: false },
  );
}
