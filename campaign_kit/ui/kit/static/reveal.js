// When someone's own press changes a `data-reveal` element's value, its top is brought into view.
// Other people's moves never scroll the page.

let shown = new Map();

export function reveal(ownPress) {
  const before = shown;
  shown = new Map([...document.querySelectorAll("[data-reveal]")].map((each) => [each.id, each.dataset.reveal]));
  if (!ownPress) return;
  for (const [id, value] of shown) {
    const element = document.getElementById(id);
    if (value && value !== before.get(id) && element.getBoundingClientRect().top < 0) {
      return element.scrollIntoView({ block: "start" });
    }
  }
}
