// Turns clicks, submitted forms and changed fields into presses, and shows the server's answers.
import { ask } from "./dialogs.js";
import { make } from "./dom.js";
import { accept, fieldsOf, isField, noteEdit, originals, read, rebase } from "./fields.js";
import { clearProblems, showProblem, toast } from "./notices.js";
import { sendsItself, sheetOf } from "./sheets.js";
import { secondClicks } from "./taps.js";

const FOLLOW_MS = 150;
const viewOf = (element) => Number(element.closest("[data-view]").dataset.view);
const valuesOf = (element) => JSON.parse(element.dataset.values ?? "{}");

function entriesOf(fields) {
  return fields.flatMap((field) => {
    if (!field.name || field.disabled || read(field) === false) return [];
    return field.type === "file" ? [...field.files].map((file) => [file, field]) : [[field.value, field]];
  });
}

function download({ name, data }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Presses {
  constructor(page) {
    this.page = page;
    this.unanswered = new Set();
    this.requests = new Map(); // number -> what to do with its answer
    this.count = 0;
  }

  send(message, onAnswer) {
    this.requests.set(++this.count, onAnswer);
    this.page.line.send({ ...message, number: this.count });
  }

  request(message) {
    return new Promise((resolve) => this.send(message, resolve));
  }

  awaits(key) {
    return [...this.unanswered].some((press) => press.draft?.key === key);
  }

  // Returns the button that was pressed, if there was one.
  answer(answer) {
    const onAnswer = this.requests.get(answer.number) ?? (() => this.show(answer, make("p")));
    this.requests.delete(answer.number);
    return onAnswer(answer);
  }

  press(source, button = source) {
    const fields = fieldsOf(source);
    const message = {
      type: "press",
      view: viewOf(source),
      name: button.dataset.do ?? source.dataset.do,
      values: { ...valuesOf(source), ...valuesOf(button) },
      was: originals(fields),
    };
    const sent = new Map(fields.map((field) => [field, read(field)]));
    const meaning = JSON.stringify([message.view, message.name, message.values, [...sent.values()]]);
    const repeats = "repeat" in button.dataset || sendsItself(source);
    const last = [...this.unanswered].filter((other) => other.source === source).at(-1);
    if (last?.uploading || (last?.meaning === meaning && (!repeats || fields.length))) return;
    const draft = sheetOf(source) === source ? this.page.drafts.sending(source) : null;
    // Settled before the question, so that a yes is to what was on the screen when it was asked.
    const go = this.start.bind(this, { source, button, meaning, sent, draft, entries: entriesOf(fields) }, message);
    if (button.dataset.confirm) ask(this.page, button.dataset.confirm, button.textContent.trim(), go);
    else go();
  }

  async start(press, message) {
    const { page } = this;
    const { source, button, entries } = press;
    press.again = () => this.start(press, { ...message, values: { ...message.values, sure: true } });
    clearProblems(page, source);
    if (this.refuseLargeFile(source)) return;
    if (page.body.hasAttribute("data-offline")) return toast(page, page.words.not_sent, "bad");
    this.unanswered.add(press);
    button.setAttribute("aria-busy", "true");
    page.body.toggleAttribute("data-busy", true);
    press.files = entries.filter(([value]) => value instanceof File);
    if (press.files.length) {
      press.uploading = true;
      try {
        await page.uploads.send(press.files);
      } catch ({ message: problem, field }) {
        this.finish(press, { problem, field });
        return page.drafts.restore();
      }
    }
    const values = Object.create(null);
    for (const [value, { name }] of entries) {
      (values[name] ??= []).push(value instanceof File ? { ticket: page.uploads.tickets.get(value) } : value);
    }
    this.send({ ...message, values: { ...values, ...message.values } }, (answer) => this.finish(press, answer));
  }

  finish(press, answer) {
    const { drafts, uploads, body } = this.page;
    const { source, button, sent, draft, files } = press;
    const atOnce = sendsItself(source) && button === source;
    this.unanswered.delete(press);
    button.removeAttribute("aria-busy");
    for (const [file, field] of files) if (!answer.problem || answer.field === field.name) uploads.tickets.delete(file);
    if (answer.problem) {
      // A refused tick or choice that acts at once must not look as if it had been taken.
      if (atOnce) this.takeBack([...sent].filter(([each]) => each.matches("select, [type=checkbox], [type=radio], [type=file]")));
      rebase(sent);
    } else if ("keep" in button.dataset) {
      if (draft) drafts.followed(draft);
    } else {
      accept(sent);
      // Undoing a change that took effect at once is meant to show the old value.
      if (draft) drafts.taken(draft, atOnce ? null : answer.revision);
    }
    press.uploading = false;
    if (answer.asks) ask(this.page, answer.problem, button.getAttribute("aria-label") ?? button.textContent.trim(), press.again);
    else this.show(answer, source);
    body.toggleAttribute("data-busy", this.unanswered.size > 0);
    return button;
  }

  show({ problem, field, file, toast: text }, source) {
    if (problem) showProblem(this.page, source, problem, field);
    if (text) toast(this.page, text);
    if (file) download(file);
  }

  takeBack(sent) {
    accept(sent);
    for (const [field] of sent) this.edited(field);
  }

  refuseLargeFile(source) {
    const field = fieldsOf(source).find((each) => [...(each.files ?? [])].some((file) => file.size > Number(each.dataset.limit)));
    if (!field) return false;
    this.takeBack([[field, read(field)]]);
    showProblem(this.page, source, field.dataset.tooLarge, field.name);
    return true;
  }

  edited(field) {
    const sheet = sheetOf(field);
    if (sheet) this.page.drafts.save(sheet, field);
  }

  // A preview keeps up with fields that the page has filled in or emptied, as it does with typing.
  refilled(sheet) {
    if (sendsItself(sheet) && "keep" in sheet.dataset) this.press(sheet);
    else this.follow(sheet);
  }

  // The handler that a field's `data-follow` names is told its value as it is typed. The field stays unsent.
  follow(source) {
    for (const field of fieldsOf(source).filter((each) => each.dataset.follow)) {
      clearTimeout(field.following);
      field.following = setTimeout(() => {
        if (!field.isConnected) return;
        const values = { ...valuesOf(field.form ?? field), [field.name]: field.value };
        this.send({ type: "press", view: viewOf(field), name: field.dataset.follow, values }, () => null);
      }, FOLLOW_MS);
    }
  }

  listen() {
    const { page } = this;
    const on = (type, listener) => page.root.addEventListener(type, listener);
    const isSecondClick = secondClicks(page);
    const typed = (field) => {
      noteEdit(field);
      this.edited(field);
    };
    on("keydown", (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches("button, input")) event.preventDefault();
    });
    on("click", (event) => {
      const button = event.target.closest("form button, [data-do]:not(form, input, select, textarea)");
      if (!button || event.target.closest("a[href], label, input, select, textarea")) return;
      if (isSecondClick(event, button)) return event.preventDefault();
      if (button.dataset.do && !(button.form && button.type === "submit")) this.press(button);
    });
    on("submit", (event) => {
      event.preventDefault();
      this.press(event.target, event.submitter ?? event.target);
    });
    on("input", ({ target }) => {
      if (!isField(target)) return;
      typed(target);
      this.follow(target);
    });
    on("change", ({ target }) => {
      if (!isField(target)) return;
      typed(target);
      if (target.dataset.do) this.press(target);
      else if (target.form && "onChange" in target.form.dataset) this.press(target.form);
      else if (target.type === "file") {
        clearProblems(page, target);
        this.refuseLargeFile(target);
      }
    });
    on("dragenter", (event) => {
      if (event.dataTransfer.types.includes("Files")) page.root.querySelector("details[data-dropping]")?.setAttribute("open", "");
    });
    // A file dropped beside its target would replace the page.
    for (const type of ["dragover", "drop"]) {
      on(type, (event) => {
        if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
      });
    }
  }
}
