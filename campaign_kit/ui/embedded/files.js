// An embedded view's links and pictures name routes of a server that is not there. They are fetched over the line.
import { showDialog } from "./dialogs.js";
import { button, make } from "./dom.js";
import { toast } from "./notices.js";

const KEPT_MS = 600_000; // a page that was opened may be reloaded or printed

function urlOf({ data, type }) {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type }));
}

export class Files {
  constructor(root, send) {
    Object.assign(this, { root, send, asked: new Map(), count: 0, pictures: new Map() });
    this.nearScreen = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) this.showPicture(target);
    }, { rootMargin: "400px" });
    root.addEventListener("click", (event) => this.follow(event), { capture: true });
  }

  fetch(address) {
    return new Promise((resolve) => {
      this.asked.set(++this.count, resolve);
      this.send({ fetch: address, number: this.count });
    });
  }

  receive(answer) {
    this.asked.get(answer.number)?.(answer);
    this.asked.delete(answer.number);
  }

  // Users' text has no bare quotes, so only our own templates can match.
  withPictures(news) {
    for (const [number, html] of Object.entries(news.views ?? {})) {
      news.views[number] = html.replace(/(<img\b[^>]*?) src="(\/[^"]*)"/g, (_, tag, address) => {
        const url = this.pictures.get(address)?.url;
        return `${tag} data-file="${address}"${url ? ` src="${url}"` : ""}`;
      });
    }
    return news;
  }

  showPictures() {
    this.nearScreen.disconnect();
    for (const image of this.root.querySelectorAll("img[data-file]:not([src])")) this.nearScreen.observe(image);
  }

  async showPicture(image) {
    const address = image.dataset.file;
    if (!this.pictures.has(address)) this.pictures.set(address, { coming: this.fetch(address) });
    const picture = this.pictures.get(address);
    const file = await picture.coming;
    if (file.data && image.dataset.file === address) image.src = picture.url ??= urlOf(file);
  }

  async follow(event) {
    const link = event.target.closest("a[href]");
    const address = link?.getAttribute("href");
    if (!/^[/#]/.test(address ?? "")) return;
    event.preventDefault();
    if (address.startsWith("#")) return this.root.getElementById(address.slice(1))?.scrollIntoView({ block: "nearest" });
    if (link.hasAttribute("aria-busy")) return;
    link.setAttribute("aria-busy", "true");
    const file = await this.fetch(address);
    link.removeAttribute("aria-busy");
    if (file.problem) return toast(this.page, file.problem, "bad");
    const title = link.querySelector("img")?.alt ?? link.textContent.trim();
    if (file.address) return window.open(file.address) ?? this.show(title, make("iframe", { src: file.address, title }));
    const url = urlOf(file);
    setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
    if (!file.inline) make("a", { href: url, download: file.name }).click();
    else if (file.type.startsWith("image/")) this.show(title, make("img", { src: url, alt: title }));
    else if (!window.open(url)) this.show(title, make("iframe", { src: url, title }));
  }

  show(title, element) {
    const dialog = showDialog(this.page, title, "viewer", button(this.page.words.close, () => dialog.close()), element);
  }
}
