// The list of what was typed in forms that are not on show, to be read, copied or thrown away.
import { showDialog } from "./dialogs.js";
import { button, make, ours } from "./dom.js";
import { toast } from "./notices.js";

export class Unsent {
  constructor(page, discard) {
    this.page = page;
    this.discard = discard;
    this.drafts = [];
    this.opener = ours(button("", () => this.open(), "small unsent"));
  }

  show(drafts, announce = false) {
    const { page, opener } = this;
    this.drafts = drafts;
    opener.textContent = `${page.words.unsent}: ${drafts.length}`;
    if (!drafts.length) opener.remove();
    else if (!opener.isConnected) page.root.getElementById("toasts").after(opener);
    if (announce) toast(page, page.words.form_gone, "warn");
  }

  open() {
    const { words } = this.page;
    const close = button(words.close, () => dialog.close());
    const cards = this.drafts.map(({ key, title, fields }) => {
      const lines = Object.values(fields).flatMap(({ label, shown }) => [make("dt", { className: "label" }, label), make("dd", {}, shown)]);
      const drop = () => {
        this.discard(key, Object.keys(fields));
        card.remove();
        if (!this.drafts.length) dialog.close();
      };
      const card = make("section", { className: "card" }, make("h3", {}, title ?? ""), make("dl", {}, ...lines), button(words.discard, drop, "small danger"));
      return card;
    });
    const head = make("div", { className: "row spread" }, make("h2", {}, words.unsent), close);
    const dialog = showDialog(this.page, words.unsent, "unsent-list", head, make("p", { className: "small muted" }, words.unsent_about), ...cards);
  }
}
