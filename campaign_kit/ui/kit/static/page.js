// Joins the page to its tab on the server.
import { heard, watch } from "./connection.js";
import "./copy.js";
import { restoreDrafts } from "./fields.js";
import { holdFocus } from "./focus.js";
import { paint, viewElement } from "./morph.js";
import { toast, words } from "./notices.js";
import { answer, listen } from "./presses.js";
import { reveal } from "./reveal.js";
import { store, tabStore } from "./store.js";

const { body } = document;
const memoryKey = `memory ${body.dataset.scope}`;
const placeKey = `place ${body.dataset.scope}`;
body.toggleAttribute("data-framed", window.parent !== window);

function mountPanes(line) {
  for (const place of document.querySelectorAll("[data-pane]")) line.mount(Number(place.dataset.pane), place);
}

function keepKey(key) {
  const address = new URL(location.href);
  address.searchParams.set("key", key);
  history.replaceState(null, "", address);
}

// A phone that comes back to the network is put where it was, at the half-written report.
function keepPlace() {
  if ("offline" in body.dataset) tabStore.set(placeKey, scrollY);
}

function returnToPlace() {
  const place = tabStore.get(placeKey);
  tabStore.set(placeKey, null);
  if (place) scrollTo(0, place);
}

function receive(line, news) {
  heard();
  Object.assign(words, news.words);
  if (news.language) document.documentElement.lang = news.language;
  if (news.key) keepKey(news.key);
  if (news.memory) tabStore.set(memoryKey, { ...tabStore.get(memoryKey), ...news.memory });
  if (news.views) {
    if (body.dataset.ready === undefined) {
      document.getElementById("screen").replaceChildren(viewElement("0"));
      if ("revoked" in body.dataset) toast(words.link_revoked, "bad");
    }
    const restoreFocus = holdFocus();
    paint(news.views);
    restoreDrafts();
    mountPanes(line);
    reveal(Boolean(news.answers));
    restoreFocus(Boolean(news.answers));
    if (body.dataset.ready === undefined) returnToPlace();
    body.dataset.ready = "";
  }
  if (news.words) delete body.dataset.switching;
  news.answers?.forEach(answer);
  if (news.reload) {
    delete body.dataset.ready;
    location.reload();
  }
}

function open({ detail: line }) {
  const hello = (language) => line.send({ type: "hello", language, memory: tabStore.get(memoryKey) ?? {} });
  line.onMessage((news) => receive(line, news));
  line.onPanes(() => mountPanes(line));
  watch(line);
  listen(line.send);
  document.addEventListener("click", (event) => {
    const language = event.target.closest("[data-language]")?.dataset.language;
    if (!language || event.detail > 1) return;
    store.set("language", language);
    body.dataset.switching = "";
    hello(language);
  });
  hello(store.get("language"));
}

window.addEventListener("pagehide", keepPlace);
window.addEventListener("line-open", open, { once: true });
