// Hands page.js its line.
export function render({ model, view }) {
  window.dispatchEvent(new CustomEvent("line-open", { detail: lineOf(model, view) }));
}
