// Keeps a keyboard user's place when the control that had the focus is gone.

// Call before a repaint, and call what it returns after.
export function holdFocus(root) {
  const around = [];
  if (root.activeElement?.matches(":focus-visible")) {
    for (let each = root.activeElement; each && each !== document.body; each = each.parentElement) around.push(each);
  }
  return (ownPress) => {
    if (document.activeElement !== document.body) return;
    const place = around.find((each) => each.isConnected && each.matches("section, main"));
    if (!place) return;
    // A form's button is never offered to a second Enter, which would send it unread.
    const next = ownPress && place.matches("section") && place.querySelector("button.primary:not(form *)");
    if (!next) place.tabIndex = -1;
    (next || place).focus({ preventScroll: true });
  };
}

const greeted = new WeakSet();

// A field marked `data-take-focus` is ready for typing when a click brings it up. A phone's keyboard would hide the page.
export function offerTyping(root) {
  const field = root.querySelector("[data-take-focus]");
  if (!field || greeted.has(field)) return;
  greeted.add(field);
  if (!matchMedia("(pointer: fine)").matches || root.querySelector(":focus-visible")) return;
  field.focus({ preventScroll: true });
  field.select();
}

// Opening a `<details data-typing>` is as good as pressing its field.
function typeOn(event) {
  const details = event.target.closest("[data-typing] > summary")?.parentElement;
  if (!details || details.open) return;
  event.preventDefault();
  details.open = true;
  details.querySelector("input, select")?.focus();
}

export const typeOnOpening = (page) => page.root.addEventListener("click", typeOn);
