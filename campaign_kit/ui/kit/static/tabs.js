// A row of tabs that is wider than the screen slides. `data-more` names the ends that have more beyond them.

function mark(row) {
  const hidden = { before: row.scrollLeft, after: row.scrollWidth - row.clientWidth - row.scrollLeft };
  const more = Object.keys(hidden).filter((end) => hidden[end] > 4).join(" ");
  if (row.dataset.more !== more) row.dataset.more = more;
}

// Gives the function to call after painting. It keeps the open tab in sight, and measures only when a tab has changed.
export function slider(root) {
  let seen = null;
  const resizing = new ResizeObserver((entries) => entries.forEach((entry) => mark(entry.target)));
  root.addEventListener("scroll", ({ target }) => target.matches?.("nav.tabs") && mark(target), true);
  return () => {
    const open = root.querySelector("nav.tabs > [aria-current]");
    if (!open) return;
    const row = open.parentElement;
    const shown = `${open.dataset.values} ${row.textContent}`;
    if (shown === seen && "more" in row.dataset) return;
    seen = shown;
    const [tab, all] = [open, row].map((each) => each.getBoundingClientRect());
    row.scrollLeft += (tab.left + tab.right - all.left - all.right) / 2;
    resizing.observe(row);
    mark(row);
  };
}
