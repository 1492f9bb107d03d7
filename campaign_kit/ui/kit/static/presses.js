// Turns clicks, submitted forms and changed fields into presses, and shows the server's answers.
import { accept, fieldsOf, isField, noteEdit, originals, read, rebase } from "./fields.js";
import { clearProblems, showProblem, toast, words } from "./notices.js";

const DOUBLE_CLICK_MS = 450;
const DOUBLE_TAP_MS = 320;
const unanswered = new Map();
let presses = 0;
let lastClick = -Infinity;
let touched = false;
let queue = Promise.resolve();

export const uploading = () => [...unanswered.values()].some((press) => press.upload);

function showBusy() {
  document.body.toggleAttribute("data-busy", unanswered.size > 0);
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function withFiles(entries) {
  const values = Object.create(null);
  for (const [name, value] of entries) {
    (values[name] ??= []).push(value instanceof File ? { name: value.name, data: await base64(value) } : value);
  }
  return values;
}

function entriesOf(fields) {
  return fields.flatMap((field) => {
    if (!field.name || field.disabled || read(field) === false) return [];
    return field.type === "file" ? [...field.files].map((file) => [field.name, file]) : [[field.name, field.value]];
  });
}

function refuseLargeFile(source) {
  const field = fieldsOf(source).find((each) => each.files?.[0]?.size > Number(each.dataset.limit));
  if (!field) return false;
  accept(new Map([[field, read(field)]]));
  showProblem(source, field.dataset.tooLarge, field.name);
  return true;
}

function press(send, source, button = source) {
  const name = button.dataset.do ?? source.dataset.do;
  const given = { ...JSON.parse(source.dataset.values ?? "{}"), ...JSON.parse(button.dataset.values ?? "{}") };
  const view = Number(source.closest("[data-view]").dataset.view);
  const fields = fieldsOf(source);
  const sent = new Map(fields.map((field) => [field, read(field)]));
  const meaning = JSON.stringify([view, name, given, [...sent.values()]]);
  const repeats = "repeat" in button.dataset || isField(source) || "onChange" in source.dataset;
  const same = [...unanswered.values()].filter((other) => other.source === source).at(-1)?.meaning === meaning;
  if (same && (!repeats || fields.length)) return;
  if (button.dataset.confirm && !window.confirm(button.dataset.confirm)) return;
  clearProblems(source);
  if (refuseLargeFile(source)) return;
  if (document.body.hasAttribute("data-offline")) return toast(words.not_sent, "bad");

  const number = ++presses;
  const entries = entriesOf(fields);
  const was = originals(fields);
  unanswered.set(number, { source, button, meaning, sent, upload: entries.some(([, value]) => value instanceof File) });
  button.setAttribute("aria-busy", "true");
  showBusy();
  // Files take time to read, and presses must arrive in order.
  queue = queue
    .then(() => withFiles(entries))
    .then((values) => send({ type: "press", number, view, name, values: { ...values, ...given }, was }))
    .catch(() => answer({ number, problem: words.file_unread }));
}

function save({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function answer({ number, problem, field, file, toast: text }) {
  const { source, button, sent } = unanswered.get(number) ?? { source: document.createElement("p"), sent: new Map() };
  button?.removeAttribute("aria-busy");
  if (problem) {
    // A refused tick or choice that acts at once must not look as if it had been taken.
    const atOnce = isField(source) || ("onChange" in source.dataset && button === source);
    accept(new Map([...sent].filter(([each]) => atOnce && each.matches("select, [type=checkbox], [type=radio], [type=file]"))));
    rebase(sent);
    showProblem(source, problem, field);
  } else if (!(button && "keep" in button.dataset)) {
    accept(sent);
  }
  if (text) toast(text);
  if (file) save(file);
  unanswered.delete(number);
  showBusy();
}

// The second half of a double tap lands on this, whatever has come to be under the finger.
function shield({ clientX, clientY }) {
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  cover.style.left = `${clientX}px`;
  cover.style.top = `${clientY}px`;
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

function isSecondClick(event, button) {
  if ("repeat" in button.dataset || event.detail === 0) return false;
  if (!touched && event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return true;
  if (touched) shield(event);
  lastClick = event.timeStamp;
  return false;
}

export function listen(send) {
  const on = (type, listener) => document.addEventListener(type, listener);
  on("pointerdown", (event) => (touched = event.pointerType !== "mouse"));
  on("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button, input")) event.preventDefault();
  });
  on("click", (event) => {
    const button = event.target.closest("form button, [data-do]:not(form, input, select, textarea)");
    if (!button || event.target.closest("a[href], label, input, select, textarea")) return;
    if (isSecondClick(event, button)) return event.preventDefault();
    if (button.dataset.do && !(button.form && button.type === "submit")) press(send, button);
  });
  on("submit", (event) => {
    event.preventDefault();
    press(send, event.target, event.submitter ?? event.target);
  });
  on("input", ({ target }) => isField(target) && noteEdit(target));
  on("change", ({ target }) => {
    if (!isField(target)) return;
    noteEdit(target);
    if (target.dataset.do) press(send, target);
    else if (target.form && "onChange" in target.form.dataset) press(send, target.form);
    else if (target.type === "file") {
      clearProblems(target);
      refuseLargeFile(target);
    }
  });
  on("dragenter", (event) => {
    if (event.dataTransfer.types.includes("Files")) document.querySelector("details[data-dropping]")?.setAttribute("open", "");
  });
  // A file dropped beside its target would replace the page.
  for (const type of ["dragover", "drop"]) {
    on(type, (event) => {
      if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
    });
  }
}
