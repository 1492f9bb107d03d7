// When someone's own press changes a `data-reveal` element's value, its top is brought into view.
// A `data-focus` field inside it gets the keyboard. Other people's moves never scroll the page.

export function revealer(root) {
  let shown = new Map();
  return (ownPress) => {
    const before = shown;
    shown = new Map([...root.querySelectorAll("[data-reveal]")].map((each) => [each.id, each.dataset.reveal]));
    if (!ownPress) return;
    for (const [id, value] of shown) {
      const element = root.getElementById(id);
      if (!value || value === before.get(id)) continue;
      const field = element.querySelector("[data-focus]");
      if (field) {
        element.scrollIntoView({ block: "nearest" });
        field.focus();
        return field.select?.();
      }
      if (element.getBoundingClientRect().top < 0) return element.scrollIntoView({ block: "start" });
    }
  };
}
