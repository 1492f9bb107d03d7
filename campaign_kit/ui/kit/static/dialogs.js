// Questions and other pages, shown in this one: an editor's notebook blocks `confirm` and new tabs.
import { button, make, ours } from "./dom.js";

export function showDialog(page, label, kind, ...children) {
  const dialog = ours(make("dialog", { className: kind, onclose: () => dialog.remove() }, ...children));
  dialog.setAttribute("aria-label", label);
  page.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function ask(page, question, yes, then) {
  const cancel = button(page.words.cancel, () => dialog.close());
  const agreed = (event) => {
    // The second half of the double tap that brought the question up is no answer to it.
    if (event.detail > 1 || page.body.querySelector(".shield")) return;
    dialog.close();
    then();
  };
  const agree = button(yes, agreed, "primary");
  cancel.autofocus = true;
  const dialog = showDialog(page, question, "question", make("p", {}, question), make("div", { className: "row" }, agree, cancel));
}

function showInPage(page, link) {
  const picture = link.querySelector("img");
  const title = picture?.alt ?? link.textContent.trim();
  const shown = picture ? make("img", { src: link.href, alt: title }) : make("iframe", { src: link.href, title });
  const dialog = showDialog(page, title, "viewer", button(page.words.close, () => dialog.close()), shown);
}

export function followLinks(page) {
  page.root.addEventListener("click", (event) => {
    const link = event.target.closest("a[target=_blank]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const picture = link.querySelector("img");
    if (!picture && link.origin !== location.origin) return;
    event.preventDefault();
    if (picture || !window.open(link.href)) showInPage(page, link);
  });
}
