// A click on the map brings up a field a moment later, and a quick typist does not wait for it.
// While a view has `data-type-ahead`, her letters are caught and then put in its `data-take-focus` field.
// If she has gone on by then, they go to the handler that it names, which the server hears before her next click.
import { make, ours } from "./dom.js";
import { isUnsent } from "./fields.js";

export function typeAhead(page) {
  const { root, presses } = page;

  root.addEventListener("pointerup", async ({ target, pointerType }) => {
    const host = root.querySelector("[data-type-ahead]");
    if (!host || pointerType !== "mouse" || !target.closest("[data-pane]")) return;
    const view = Number(host.closest("[data-view]").dataset.view);
    const send = (name) => presses.request({ type: "press", view, name: host.dataset.typeAhead, values: { name } });
    const catcher = ours(make("input", { className: "catcher", tabIndex: -1, ariaLabel: host.dataset.typeLabel }));
    catcher.addEventListener("keydown", ({ key }) => key === "Enter" && catcher.blur());
    catcher.onblur = async () => catcher.value && presses.show(await send(catcher.value), host);
    page.body.append(catcher);
    catcher.focus({ preventScroll: true });

    await send(""); // it is answered once the click has been drawn
    const field = root.activeElement === catcher && root.querySelector("[data-take-focus]");
    if (field) {
      catcher.onblur = null;
      field.focus({ preventScroll: true });
      field.select();
      if (catcher.value) {
        field.value = catcher.value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
    catcher.blur();
    catcher.remove();
  });

  // A browser reports no change to a field that was filled in for her, from here or from a draft.
  root.addEventListener("focusout", ({ target }) => {
    if (target.isConnected && target.matches("[data-take-focus]") && isUnsent(target)) presses.press(target);
  });
}
