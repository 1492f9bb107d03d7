// A field follows the server until someone types in it, and again once the server has taken what was typed.

const edited = new WeakMap(); // field -> what it showed when typing began

export const isTick = (field) => field.type === "checkbox" || field.type === "radio";
export const isField = (element) => element.matches("input, select, textarea");
export const fieldsOf = (source) => (isField(source) ? [source] : [...source.querySelectorAll("input, select, textarea")]);

export function read(field) {
  if (field.type === "file") return [...field.files].map((file) => `${file.name} ${file.size} ${file.lastModified}`).join();
  return isTick(field) ? field.checked : field.value;
}

export const fileNames = (field) => [...field.files].map((file) => file.name).join(", ");

function write(field, value) {
  if (read(field) !== value) field[isTick(field) ? "checked" : "value"] = value;
  if (field.type === "file") showFileNames(field);
}

function fromServer(field) {
  if (isTick(field)) return field.defaultChecked;
  if (field.nodeName !== "SELECT") return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function showFileNames(field) {
  const output = field.closest("label")?.querySelector("output");
  if (output) output.textContent = fileNames(field);
}

const offers = (field, value) => field.nodeName !== "SELECT" || [...field.options].some((option) => option.value === value);
export const isEdited = (field) => edited.has(field);
export const isUnsent = (field) => edited.has(field) && read(field) !== fromServer(field);
export const original = (field) => edited.get(field);

export function refresh(field, update) {
  const typed = read(field);
  update();
  if (!offers(field, typed)) edited.delete(field);
  write(field, edited.has(field) ? typed : fromServer(field));
}

export function noteEdit(field) {
  const group = field.type === "radio" && field.form ? fieldsOf(field.form).filter((f) => f.name === field.name) : [field];
  for (const each of group) if (!edited.has(each)) edited.set(each, fromServer(each));
  if (field.type === "file") showFileNames(field);
}

// As if it had just been typed. False if the field has no such choice.
export function fill(field, value, was) {
  if (!offers(field, value)) return false;
  edited.set(field, was ?? fromServer(field));
  write(field, value);
  return true;
}

export function attach(field, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  field.files = transfer.files;
  noteEdit(field);
}

export function reset(field) {
  edited.delete(field);
  write(field, fromServer(field));
}

// What was typed after the press is not part of it, and stays.
export function accept(sent) {
  for (const [field, value] of sent) if (read(field) === value) reset(field);
}

// Whoever has been told of a clash may send the same again, and mean it.
export function rebase(sent) {
  for (const field of sent.keys()) if (edited.has(field)) edited.set(field, fromServer(field));
}

export function originals(fields) {
  const typedIn = fields.filter((field) => edited.has(field) && !isTick(field));
  return Object.fromEntries(typedIn.map((field) => [field.name, edited.get(field)]));
}
