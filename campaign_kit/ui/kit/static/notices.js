// Messages for the person: beside the field or form that they are about, or else as a toast.
import { fieldsOf } from "./fields.js";

let problems = 0;

export function toast({ root, words }, text, kind = "good") {
  const toasts = root.getElementById("toasts");
  for (const old of [...toasts.children]) if (old.firstChild.textContent === text) old.remove();
  const box = Object.assign(document.createElement("div"), { className: `toast ${kind}` });
  const close = Object.assign(document.createElement("button"), { textContent: "×", onclick: () => box.remove() });
  close.setAttribute("aria-label", words.dismiss);
  if (kind !== "good") box.setAttribute("role", "alert");
  box.append(Object.assign(document.createElement("span"), { textContent: text }), close);
  toasts.append(box);
  if (toasts.children.length > 3) toasts.firstChild.remove();
  setTimeout(() => box.remove(), kind === "good" ? 4000 : 8000 + 60 * text.length);
}

export function clearProblems(page, source) {
  const around = source.closest("label") ?? source;
  for (const old of around.querySelectorAll(".problem[data-ours]")) old.remove();
  for (const old of page.root.querySelectorAll(".toast.bad")) old.remove();
  for (const field of fieldsOf(source)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

export function showProblem(page, source, text, name) {
  const field = fieldsOf(source).find((each) => each === source || (each.name === name && each.type !== "hidden"));
  const place = field?.closest(".field") ?? (source.matches("form") ? source : null);
  if (!place?.isConnected) return toast(page, text, "bad");
  const problem = Object.assign(document.createElement("span"), { className: "problem", textContent: text });
  problem.id = `problem-${++problems}`;
  problem.dataset.ours = "";
  problem.setAttribute("role", "alert");
  place.append(problem);
  place.closest("details")?.setAttribute("open", "");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-errormessage", problem.id);
  problem.scrollIntoView({ block: "nearest" });
}
