// Tells the second half of a double click or a double tap from a press that was meant.
import { make } from "./dom.js";

const DOUBLE_CLICK_MS = 450;
const DOUBLE_TAP_MS = 320;

// The second half of a double tap lands on this, whatever has come to be under the finger.
function shield(page, { clientX, clientY }) {
  const cover = make("div", { className: "shield" });
  cover.style.left = `${clientX}px`;
  cover.style.top = `${clientY}px`;
  page.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

export function secondClicks(page) {
  let lastClick = -Infinity;
  let touched = false;
  page.root.addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"));
  return (event, button) => {
    if ("repeat" in button.dataset || event.detail === 0) return false;
    if (!touched && event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return true;
    if (touched) shield(page, event);
    lastClick = event.timeStamp;
    return false;
  };
}
