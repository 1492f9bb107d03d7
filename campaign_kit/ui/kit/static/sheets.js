// A sheet is what one press sends: a form, or a field that stands alone. Here is how a draft knows it again.
import { fieldsOf, fileNames, isField, isTick, original, read } from "./fields.js";

const SHEETS = "form[data-do], :is(input, select, textarea)[data-do]";
const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

// One marked `data-passing`, such as a search, holds nothing that anybody would miss.
const isKept = (sheet) => !("passing" in sheet.dataset);
export const sheetsIn = (root) => [...root.querySelectorAll(SHEETS)].filter(isKept);
export const sheetOf = (field) => [field.closest(SHEETS)].find((sheet) => sheet && isKept(sheet));
export const sendsItself = (sheet) => isField(sheet) || "onChange" in sheet.dataset;

export function keyOf(sheet) {
  const { draft, do: handler, values } = sheet.dataset;
  return draft ?? [handler, values, isField(sheet) ? sheet.name : ""].join(" ");
}

export function namedFields(sheet) {
  const seen = {};
  return fieldsOf(sheet)
    .filter((field) => field.type !== "hidden" && field.closest(SHEETS) === sheet)
    .map((field) => {
      const name = isTick(field) ? `${field.name}=${field.value}` : field.name;
      seen[name] = (seen[name] ?? 0) + 1;
      return [`${name} ${seen[name]}`, field];
    });
}

export function titleOf(sheet) {
  const around = sheet.parentElement?.closest("details, article, section, .card");
  return words(around?.querySelector("summary, h2, h3"));
}

// With its label and its value in words, to be shown when the field itself has gone.
export function entryOf(field) {
  const own = field.getAttribute("aria-label") ?? words(field.closest("label")?.querySelector("span, small"));
  const label = [words(field.closest("fieldset")?.querySelector("legend")), own].filter(Boolean).join(": ");
  let shown = field.value;
  if (isTick(field)) shown = field.checked ? "✓" : "✗";
  else if (field.type === "file") shown = fileNames(field);
  else if (field.nodeName === "SELECT") shown = words(field.selectedOptions[0]);
  return { value: read(field), was: original(field), label, shown, file: field.type === "file" };
}
