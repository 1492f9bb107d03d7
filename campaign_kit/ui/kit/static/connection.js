// Notices a closed or silently dead socket, says so, and reloads once the server can be reached again.
import { words } from "./notices.js";
import { uploading } from "./presses.js";

const QUIET_MS = 4000; // before asking for a sign of life
const PATIENCE_MS = 4000; // before saying that there is none
const UPLOAD_PATIENCE_MS = 120_000;
const GRACE_MS = 1500; // for the socket to catch up with a server that was only busy
const FIRST_WORD_MS = 30_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let ping = null;
let heardAt = Date.now();
let askedAt = null;
let closed = false;
let lost = false;

function showLost(value) {
  lost = value;
  document.body.toggleAttribute("data-offline", lost);
  document.getElementById("offline").textContent = lost ? words.offline ?? "" : "";
}

export function heard() {
  heardAt = Date.now();
  askedAt = null;
  if (lost && !closed) showLost(false);
}

async function serverAnswers() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 3000);
  return fetch("/alive", { cache: "no-store", signal: abort.signal }).then((response) => response.ok, () => false);
}

async function recover() {
  if (lost) return;
  showLost(true);
  while (lost) {
    const reachable = await serverAnswers();
    if (reachable && closed) return location.reload();
    await pause(reachable ? GRACE_MS : 500);
    if (reachable && lost) return location.reload();
  }
}

function check(woken) {
  if (lost || document.hidden) return;
  const now = Date.now();
  if (!ping) {
    if (now - heardAt > FIRST_WORD_MS) recover();
  } else if (askedAt !== null) {
    if (now - askedAt > (uploading() ? UPLOAD_PATIENCE_MS : PATIENCE_MS)) recover();
  } else if (woken || now - heardAt > QUIET_MS) {
    askedAt = now;
    ping();
  }
}

export function watch(line) {
  ping = () => line.send({ type: "ping" });
  line.onClose(() => {
    closed = true;
    recover();
  });
}

setInterval(() => check(false), 1000);
document.addEventListener("visibilitychange", () => check(true));
for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, () => check(true));
