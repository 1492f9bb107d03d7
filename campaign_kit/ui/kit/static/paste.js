// A form with data-on-paste takes whatever is pasted while no other field is being typed in, and sends it at once.
import { fill } from "./fields.js";

function paste(page, event) {
  const field = page.root.querySelector("form[data-on-paste] textarea");
  const text = event.clipboardData.getData("text/plain");
  const isTyping = event.target.matches?.(":read-write") && (event.target !== field || field.value);
  if (!field || field.closest("details:not([open])") || !text.trim() || isTyping) return;
  event.preventDefault();
  fill(field, text);
  page.presses.press(field.form);
}

export const sendOnPaste = (page) => page.root.addEventListener("paste", (event) => paste(page, event));
