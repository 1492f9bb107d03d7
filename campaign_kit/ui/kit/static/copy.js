// A button with data-copy copies the field with that id. The clipboard API needs HTTPS, which a club's network lacks.
import { toast } from "./notices.js";

function copy(page, event) {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = page.root.getElementById(button.dataset.copy);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  // Where this is refused, the text stays selected for copying by hand.
  if (document.execCommand("copy")) toast(page, button.dataset.copied);
}

export const copyOnClick = (page) => page.root.addEventListener("click", (event) => copy(page, event));
