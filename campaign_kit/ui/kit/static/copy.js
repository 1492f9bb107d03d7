// A button with data-copy copies the field with that id. The clipboard API needs HTTPS, which a club's network lacks.
import { toast } from "./notices.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  // Where this is refused, the text stays selected for copying by hand.
  if (document.execCommand("copy")) toast(button.dataset.copied);
});
