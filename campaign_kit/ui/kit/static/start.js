// Joins a root, the document or a shadow root, to its tab on the server. One document may hold several.
//
// The root has #screen, #toasts and #offline. `body` is the element around them: it carries the page's state
// as attributes, and its `data-scope` says whose drafts and memory these are.
import { typeAhead } from "./ahead.js";
import { showLost } from "./connection.js";
import { copyOnClick } from "./copy.js";
import { followLinks } from "./dialogs.js";
import { showDownloads } from "./downloads.js";
import { Drafts } from "./drafts.js";
import { holdFocus, offerTyping, typeOnOpening } from "./focus.js";
import { Views } from "./morph.js";
import { sendOnPaste } from "./paste.js";
import { Presses } from "./presses.js";
import { revealer } from "./reveal.js";
import { store, tabStore } from "./store.js";
import { slider } from "./tabs.js";
import { Uploads } from "./uploads.js";

export function start(root, line, body = root.querySelector("[data-page]")) {
  const page = { root, line, body, scope: body.dataset.scope, words: {} };
  Object.assign(page, { presses: new Presses(page), drafts: new Drafts(page), uploads: new Uploads(page) });
  const views = new Views(root);
  const reveal = revealer(root);
  const slideTabs = slider(root);
  const memoryKey = `memory ${page.scope}`;
  const hello = (language) => line.send({ type: "hello", language, memory: tabStore.get(memoryKey) ?? {} });

  function mountPanes() {
    for (const place of root.querySelectorAll("[data-pane]")) line.mount(Number(place.dataset.pane), place);
  }

  function paint(news) {
    if (body.dataset.ready === undefined) root.getElementById("screen").replaceChildren(views.element("0"));
    const restoreFocus = holdFocus(root);
    views.paint(news.views);
    mountPanes();
    slideTabs();
    reveal(Boolean(news.answers));
    restoreFocus(Boolean(news.answers));
    offerTyping(root);
    body.dataset.ready = "";
  }

  line.onMessage((news) => {
    Object.assign(page.words, news.words);
    if (news.language) (root.documentElement ?? body).lang = news.language;
    if (news.page) (root.documentElement ?? body).dataset.look = news.page.look;
    if (news.memory) tabStore.set(memoryKey, { ...tabStore.get(memoryKey), ...news.memory });
    if (news.views) paint(news);
    if (news.words) delete body.dataset.switching;
    const pressed = (news.answers ?? []).map((answer) => page.presses.answer(answer));
    if (news.journal) page.drafts.retrace(news.journal.undone);
    if (news.views || news.answers || news.journal) page.drafts.restore(pressed.some((button) => button?.matches("nav.tabs *")));
    page.onNews?.(news);
  });
  line.onPanes(mountPanes);
  line.onClose(() => showLost(page, true));
  page.presses.listen();
  for (const listen of [copyOnClick, followLinks, sendOnPaste, showDownloads, typeAhead, typeOnOpening]) listen(page);
  root.addEventListener("click", (event) => {
    const language = event.target.closest("[data-language]")?.dataset.language;
    if (!language || event.detail > 1) return;
    store.set("language", language);
    body.dataset.switching = "";
    hello(language);
  });
  page.greet = () => hello(store.get("language"));
  page.greet();
  return page;
}
