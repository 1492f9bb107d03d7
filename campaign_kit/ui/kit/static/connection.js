// Notices a closed or silently dead socket, says so, and reloads once the server can be reached again.
import { pause } from "./dom.js";
import { tabStore } from "./store.js";

const QUIET_MS = 4000; // before asking for a sign of life
const PATIENCE_MS = 4000; // before saying that there is none
const UPLOAD_PATIENCE_MS = 120_000; // a file may leave a slow link no room
const GRACE_MS = 1500; // for the socket to catch up with a server that was only busy
const FIRST_WORD_MS = 10_000; // before saying that the socket has not opened
const SECOND_TRY_MS = 30_000;

async function serverAnswers() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 3000);
  return fetch("/alive", { cache: "no-store", signal: abort.signal }).then((response) => response.ok, () => false);
}

export function showLost(page, lost) {
  page.body.toggleAttribute("data-offline", lost);
  page.root.getElementById("offline").textContent = lost ? page.words.offline ?? "" : "";
}

// The page's first painting replaces this, if the socket was only slow.
function showStuck() {
  const notice = document.getElementById("stuck").content.cloneNode(true);
  for (const link of notice.querySelectorAll("[data-by-name]")) {
    link.href = Object.assign(new URL(location), { hostname: link.dataset.byName });
  }
  document.querySelector("#screen > .loading")?.replaceWith(notice);
}

// For the dashboard's own page, from the moment that it loads.
export class Connection {
  constructor() {
    this.heardAt = Date.now();
    this.askedAt = null;
    setInterval(() => this.check(false), 1000);
    document.addEventListener("visibilitychange", () => this.check(true));
    for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, () => this.check(true));
  }

  watch(page) {
    this.page = page;
    tabStore.set("tried again", null);
    page.line.onClose(() => {
      this.closed = true;
      this.recover();
    });
  }

  heard() {
    this.heardAt = Date.now();
    this.askedAt = null;
    if (this.lost && !this.closed) this.setLost(false);
  }

  setLost(lost) {
    this.lost = lost;
    if (this.page) showLost(this.page, lost);
  }

  async recover() {
    if (this.lost) return;
    this.setLost(true);
    while (this.lost) {
      const reachable = await serverAnswers();
      if (reachable && this.closed) return location.reload();
      await pause(reachable ? GRACE_MS : 500);
      if (reachable && this.lost) return location.reload();
    }
  }

  // One reload mends a page that came from a server since restarted. More would not mend a browser that refuses.
  async withoutSocket(waited) {
    if (this.probing) return;
    this.probing = true;
    const reachable = await serverAnswers();
    if (this.page) return;
    if (reachable) showStuck();
    // Not sooner, since a server that is only busy with a whole club's phones would get them all again.
    if (waited > SECOND_TRY_MS) {
      if (!reachable) this.recover();
      else if (!tabStore.get("tried again") && tabStore.set("tried again", true)) location.reload();
    }
    await pause(QUIET_MS);
    this.probing = false;
  }

  check(woken) {
    if (this.lost || document.hidden) return;
    const now = Date.now();
    if (!this.page) {
      if (now - this.heardAt > FIRST_WORD_MS) this.withoutSocket(now - this.heardAt);
    } else if (this.askedAt !== null) {
      if (now - this.askedAt > (this.page.uploads.running ? UPLOAD_PATIENCE_MS : PATIENCE_MS)) this.recover();
    } else if (woken || now - this.heardAt > QUIET_MS) {
      this.askedAt = now;
      this.page.line.send({ type: "ping" });
    }
  }
}
