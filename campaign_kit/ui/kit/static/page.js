// The dashboard's own page, which alone may reload, scroll and keep a history.
import { followHistory } from "./back.js";
import { Connection } from "./connection.js";
import { start } from "./start.js";
import { tabStore } from "./store.js";

const { body } = document;
const connection = new Connection();
const placeKey = `place ${body.dataset.scope}`;
body.toggleAttribute("data-framed", window.parent !== window);
// The projector and the like are not to list what is unsent in the dashboard.
body.dataset.scope += new URLSearchParams(location.search).get("view") ?? "";

// A phone that comes back to the network is put where it was, at the half-written report.
function keepPlace() {
  if ("offline" in body.dataset) tabStore.set(placeKey, scrollY);
}

function returnToPlace() {
  const place = tabStore.get(placeKey);
  tabStore.set(placeKey, null);
  if (place) scrollTo(0, place);
}

function open({ detail: line }) {
  const page = start(document, line, body);
  const keepHistory = followHistory(page);
  connection.watch(page);
  page.onNews = (news) => {
    connection.heard();
    keepHistory(news);
    if (news.views && news.words) returnToPlace();
    if (news.reload) {
      delete body.dataset.ready;
      location.reload();
    }
  };
  window.addEventListener("beforeunload", (event) => {
    if (page.uploads.running && !connection.lost) event.preventDefault();
  });
}

window.addEventListener("pagehide", keepPlace);
window.addEventListener("line-open", open, { once: true });
