// A field follows the server until someone types in it, and again once the server has taken what was typed.
import { store } from "./store.js";

const edited = new WeakMap(); // field -> what it showed when typing began
const restored = new WeakSet();

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
export const isField = (element) => element.matches("input, select, textarea");
export const fieldsOf = (source) => (isField(source) ? [source] : [...source.querySelectorAll("input, select, textarea")]);
export const read = (field) => (isTick(field) ? field.checked : field.value);

function write(field, value) {
  if (read(field) !== value) field[isTick(field) ? "checked" : "value"] = value;
  if (field.type === "file") showFileName(field);
}

function fromServer(field) {
  if (isTick(field)) return field.defaultChecked;
  if (field.nodeName !== "SELECT") return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function showFileName(field) {
  const output = field.closest("label")?.querySelector("output");
  if (output) output.textContent = field.files[0]?.name ?? "";
}

export function refresh(field, update) {
  const typed = read(field);
  update();
  const gone = field.nodeName === "SELECT" && ![...field.options].some((option) => option.value === typed);
  if (gone) edited.delete(field);
  write(field, edited.has(field) ? typed : fromServer(field));
}

export function noteEdit(field) {
  const group = field.type === "radio" && field.form ? fieldsOf(field.form).filter((f) => f.name === field.name) : [field];
  for (const each of group) if (!edited.has(each)) edited.set(each, fromServer(each));
  if (field.type === "file") showFileName(field);
  saveDraft(field.form);
}

// What was typed after the press is not part of it, and stays.
export function accept(sent) {
  for (const [field, value] of sent) {
    if (read(field) !== value) continue;
    edited.delete(field);
    write(field, fromServer(field));
  }
  for (const form of new Set([...sent.keys()].map((field) => field.form))) saveDraft(form);
}

// Whoever has been told of a clash may send the same again, and mean it.
export function rebase(sent) {
  for (const field of sent.keys()) if (edited.has(field)) edited.set(field, fromServer(field));
}

export function originals(fields) {
  const typedIn = fields.filter((field) => edited.has(field) && !isTick(field));
  return Object.fromEntries(typedIn.map((field) => [field.name, edited.get(field)]));
}

function draftable(form) {
  const seen = {};
  return fieldsOf(form)
    .filter((field) => !["file", "hidden"].includes(field.type))
    .map((field) => {
      const name = isTick(field) ? `${field.name}=${field.value}` : field.name;
      seen[name] = (seen[name] ?? 0) + 1;
      return [`${name} ${seen[name]}`, field];
    });
}

const draftKey = (form) => `draft ${document.body.dataset.scope} ${form.dataset.draft}`;

function saveDraft(form) {
  if (!form?.dataset.draft) return;
  const typed = draftable(form).filter(([, field]) => edited.has(field));
  store.set(draftKey(form), typed.length ? Object.fromEntries(typed.map(([key, field]) => [key, read(field)])) : null);
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    if (restored.has(form)) continue;
    restored.add(form);
    const draft = store.get(draftKey(form)) ?? {};
    for (const [key, field] of draftable(form)) {
      if (!(key in draft)) continue;
      edited.set(field, fromServer(field));
      write(field, draft[key]);
      field.closest("details")?.setAttribute("open", "");
    }
  }
}
