// Sends a press's files ahead of it: over HTTP where the server has an address for that, else down the line in pieces.
import { button, make, pause } from "./dom.js";

const PIECE_BYTES = 192 * 1024;
const PREPARING_MS = 250;

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

export class Refused extends Error {}

export class Uploads {
  constructor(page) {
    this.page = page;
    this.tickets = new WeakMap(); // file -> its ticket, so that a refused form does not send it twice
    this.running = 0;
  }

  // `files` are (file, field) pairs. Each then has a ticket.
  async send(files) {
    const { words, root } = this.page;
    const waiting = files.filter(([file]) => !this.tickets.has(file));
    const stop = new AbortController();
    const bar = make("progress", { max: waiting.reduce((sum, [file]) => sum + file.size, 0) || 1, value: 0 });
    const label = make("span", {}, words.uploading);
    const box = make("div", { className: "card upload" }, label, bar, button(words.cancel, () => stop.abort(), "small"));
    bar.setAttribute("aria-label", words.uploading);
    root.getElementById("toasts").before(box);
    this.running += 1;
    try {
      let done = 0;
      for (const [file, field] of waiting) {
        const progress = (bytes) => {
          bar.value = done + bytes;
          label.textContent = `${words.uploading} ${file.name}: ${Math.floor(100 * bar.position)}%`;
        };
        await this.one(file, field, progress, stop.signal).catch((error) => {
          const why = stop.signal.aborted ? words.upload_stopped : error instanceof Refused ? error.message : words.upload_failed;
          throw Object.assign(new Refused(why), { field: field.name });
        });
        done += file.size;
      }
    } finally {
      this.running -= 1;
      box.remove();
    }
  }

  async one(file, field, progress, signal) {
    const request = async (message) => {
      if (signal.aborted) throw new Error();
      const { problem, upload } = await this.page.presses.request(message);
      if (problem) throw new Refused(problem);
      return upload;
    };
    const picture = field.accept.startsWith("image/");
    let receipt = await request({ type: "offer", name: file.name, size: file.size, picture });
    const { ticket } = receipt;
    const routed = this.page.root === document;
    if (routed) await put(`/upload/${ticket}`, file, progress, signal);
    // An empty piece asks whether the server has finished with a picture.
    for (let at = routed ? file.size : 0; !receipt.ready; at += PIECE_BYTES) {
      receipt = await request({ type: "piece", ticket, data: await base64(file.slice(at, at + PIECE_BYTES)) });
      progress(Math.min(at + PIECE_BYTES, file.size));
      if (!receipt.ready && at >= file.size) await pause(PREPARING_MS);
    }
    this.tickets.set(file, ticket);
  }
}

function put(url, file, progress, signal) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { onerror: reject, onabort: reject });
    request.onload = () => (request.status === 204 ? resolve() : reject());
    request.upload.onprogress = ({ loaded }) => progress(loaded);
    signal.addEventListener("abort", () => request.abort());
    request.open("PUT", url);
    request.send(file);
  });
}
