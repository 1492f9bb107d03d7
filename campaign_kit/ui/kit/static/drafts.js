// Whatever is typed or attached is a draft until the server has taken it, and again if that is undone.
// A draft goes back into its fields whenever they are on show. What has no field on show is listed as not sent.
import { button, make, ours } from "./dom.js";
import { attach, fill, isEdited, isField, isUnsent, read, reset } from "./fields.js";
import { entryOf, keyOf, namedFields, sendsItself, sheetsIn, titleOf } from "./sheets.js";
import { fileStore, store } from "./store.js";
import { Unsent } from "./unsent.js";

const SENT_KEPT = 30;
const isEmpty = (object) => !Object.keys(object).length;
const without = (object, unwanted) => Object.fromEntries(Object.entries(object).filter((pair) => !unwanted(...pair)));

export class Drafts {
  constructor(page) {
    this.page = page;
    this.keys = new WeakMap(); // sheet -> its key when it was last looked at
    this.notes = new WeakMap();
    this.borrowed = new WeakSet(); // fields that were filled from a draft, and not typed in since
    this.onShow = new Map(); // key -> the names of those of the draft's fields that are on show
    this.unsent = new Unsent(page, (key, names) => this.discard(key, names));
    this.missing = new Set(); // files that the browser has not kept
    this.filePrefix = `${page.scope} `;
    window.addEventListener("storage", ({ key }) => {
      if (key === `drafts ${page.scope}` && "ready" in page.body.dataset) this.restore(true);
    });
  }

  // Read each time, since the same person's other tabs write there too. Memory stands in where storage is refused.
  get kept() {
    return (this.stored !== false && store.get(`drafts ${this.page.scope}`)) || this.memory || { drafts: {}, sent: [] };
  }

  change(work) {
    const kept = (this.memory = this.kept);
    work(kept);
    kept.drafts = without(kept.drafts, (key, draft) => isEmpty(draft.fields));
    this.stored = store.set(`drafts ${this.page.scope}`, kept);
  }

  sheetsOf(key) {
    return sheetsIn(this.page.root).filter((sheet) => keyOf(sheet) === key);
  }

  fieldsIn(key) {
    return this.kept.drafts[key]?.fields ?? {};
  }

  forget(key, names) {
    this.change(({ drafts }) => names.forEach((name) => delete drafts[key]?.fields[name]));
  }

  // After a change to one of a sheet's fields.
  save(sheet, changed) {
    const key = keyOf(sheet);
    this.borrowed.delete(changed);
    this.change(({ drafts }) => {
      const draft = (drafts[key] ??= { fields: {} });
      draft.title = titleOf(sheet) || draft.title;
      for (const [name, field] of namedFields(sheet)) {
        if (!isEdited(field) && field !== changed) continue;
        delete draft.fields[name];
        if (!isUnsent(field)) continue;
        draft.fields[name] = entryOf(field);
        if (field.type === "file") fileStore.set(this.filePrefix + read(field), [...field.files]);
      }
    });
    this.onShow.set(key, new Set([...(this.onShow.get(key) ?? []), ...namedFields(sheet).map(([name]) => name)]));
    this.dropNote(sheet);
  }

  // What a press is about to send, for `taken`. The sheet may have gone, or be another, by then.
  // It speaks for all the sheets on show that share its draft, as a preview does for the text behind it.
  sending(sheet) {
    const key = keyOf(sheet);
    const fields = this.sheetsOf(key).flatMap(namedFields).filter(([, field]) => !field.disabled);
    const values = Object.fromEntries(fields.map(([name, field]) => [name, read(field)]));
    const typed = without(this.fieldsIn(key), (name) => !(name in values));
    return { sheet, key, values, title: titleOf(sheet), fields: typed };
  }

  // `revision` is the entry of the journal that the press made, if it made one.
  taken({ sheet, key, values, title, fields }, revision) {
    this.change((kept) => {
      const draft = kept.drafts[key];
      if (draft) draft.fields = without(draft.fields, (name, entry) => entry.value === values[name]);
      if (!revision || isEmpty(fields)) return;
      const earlier = kept.sent.filter((each) => each.revision < revision);
      kept.sent = [...earlier, { key, title, fields, revision }].slice(-SENT_KEPT);
    });
    // A second sheet with this key may have been filled from the draft before the answer was read.
    for (const other of [sheet, ...this.sheetsOf(key)]) {
      for (const [name, field] of namedFields(other)) if (read(field) === values[name]) reset(field);
      this.dropNote(other);
    }
    this.sweep();
  }

  // The server keeps up with a `data-keep` form, so a field that it took away is not missed.
  followed({ sheet, key, values }) {
    const present = new Set(namedFields(sheet).map(([name]) => name));
    const gone = Object.keys(values).filter((name) => !present.has(name));
    if (sheet.isConnected) this.forget(key, gone);
  }

  discard(key, names = Object.keys(this.fieldsIn(key))) {
    this.forget(key, names);
    for (const sheet of this.sheetsOf(key)) {
      for (const [name, field] of namedFields(sheet)) if (names.includes(name)) reset(field);
      this.dropNote(sheet);
      this.page.presses.refilled(sheet);
    }
    this.unsent.show(this.astray());
    this.sweep();
  }

  // An undo makes what was sent a draft again, and a redo takes that back.
  retrace(undone) {
    const turned = (sent) => Boolean(sent.undone) !== undone.includes(sent.revision);
    const changes = this.kept.sent.filter(turned);
    if (!changes.length) return;
    for (const { key, fields } of changes.filter((sent) => sent.undone)) {
      const now = this.fieldsIn(key);
      this.discard(key, Object.keys(fields).filter((name) => now[name]?.value === fields[name].value));
    }
    this.change(({ drafts, sent }) => {
      for (const each of sent.filter(turned).reverse()) {
        each.undone = !each.undone;
        if (each.undone) drafts[each.key] = { title: each.title, fields: { ...each.fields, ...drafts[each.key]?.fields } };
      }
    });
  }

  // After a repaint. `quietly` is for one that the person made by going to another tab.
  restore(quietly) {
    const before = this.onShow;
    const sheets = sheetsIn(this.page.root);
    for (const sheet of sheets) {
      const [old, key] = [this.keys.get(sheet), keyOf(sheet)];
      this.keys.set(sheet, key);
      if (!old || old === key || !this.kept.drafts[old]) continue;
      this.change(({ drafts }) => delete drafts[old]);
      this.save(sheet);
    }
    this.onShow = new Map();
    for (const note of this.page.root.querySelectorAll(".draft-note")) if (!note.sheet.isConnected) note.remove();
    const { drafts } = this.kept;
    for (const sheet of sheets) {
      const key = keyOf(sheet);
      if (this.notes.has(sheet)) this.giveBack(sheet, drafts[key]?.fields ?? {});
      if (drafts[key]) this.fillIn(sheet, key, drafts[key].fields);
    }
    const astray = this.astray();
    const left = astray.some(({ key, fields }) => Object.keys(fields).some((name) => before.get(key)?.has(name)));
    this.unsent.show(astray, left && !quietly);
  }

  // The same person's other tab may have changed the draft, or sent it.
  giveBack(sheet, entries) {
    for (const [name, field] of namedFields(sheet)) {
      if (entries[name]?.value !== read(field) && this.borrowed.delete(field)) reset(field);
    }
    this.dropNote(sheet);
  }

  fillIn(sheet, key, entries) {
    const shown = this.onShow.get(key) ?? new Set();
    this.onShow.set(key, shown);
    const filled = [];
    for (const [name, field] of namedFields(sheet)) {
      const entry = entries[name];
      if (!entry) continue;
      if (field.disabled) {
        if (read(field) === entry.value) this.forget(key, [name]);
        continue;
      }
      if (!isEdited(field)) {
        if (entry.file ? this.missing.has(entry.value) : !fill(field, entry.value, entry.was)) continue;
        if (entry.file) this.reattach(field, entry);
        if (!entry.file && !isUnsent(field)) {
          this.forget(key, [name]);
          reset(field);
        } else filled.push(field);
        if (!entry.file) this.borrowed.add(field);
      }
      shown.add(name);
    }
    if (!filled.length) return;
    for (const field of filled) {
      for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
    this.addNote(sheet);
    this.page.presses.refilled(sheet);
  }

  async reattach(field, entry) {
    const files = await fileStore.get(this.filePrefix + entry.value);
    if (files) {
      attach(field, files);
      return this.borrowed.add(field);
    }
    this.missing.add(entry.value);
    this.restore();
  }

  // A field that was filled in for somebody must not pass for what is saved.
  addNote(sheet) {
    const { words, presses } = this.page;
    this.notes.get(sheet)?.remove();
    const names = () => namedFields(sheet).map(([name]) => name);
    const note = ours(make("div", { className: "notice warn row draft-note" }, make("span", { className: "grow" }, words.draft_back)));
    if (sendsItself(sheet) && !sheet.querySelector("button:not([type=button])")) {
      note.append(button(words.save, () => presses.press(sheet), "small"));
    }
    note.append(button(words.discard, () => this.discard(keyOf(sheet), names()), "small quiet"));
    this.notes.set(sheet, Object.assign(note, { sheet }));
    if (isField(sheet)) (sheet.closest("label") ?? sheet).after(note);
    else sheet.prepend(note);
  }

  dropNote(sheet) {
    if (!namedFields(sheet).some(([, field]) => isUnsent(field))) this.notes.get(sheet)?.remove();
  }

  astray() {
    return Object.entries(this.kept.drafts)
      .filter(([key]) => !this.page.presses.awaits(key))
      .map(([key, { title, fields }]) => ({ key, title, fields: without(fields, (name) => this.onShow.get(key)?.has(name)) }))
      .filter(({ fields }) => !isEmpty(fields));
  }

  sweep() {
    fileStore.sweep(this.filePrefix, (key) => {
      const { drafts, sent } = this.kept;
      const entries = [...Object.values(drafts), ...sent].flatMap(({ fields }) => Object.values(fields));
      return entries.some((entry) => this.filePrefix + entry.value === key);
    });
  }
}
