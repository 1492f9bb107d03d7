// A browser shows nothing while a file is being made. The answer sets a cookie, which says that the wait is over.
import { make } from "./dom.js";

const QUIET_MS = 500;
const LOOK_MS = 100;
const LONGEST_MS = 120_000; // a download that is cancelled sets no cookie

export function showDownloads(page) {
  if (page.root !== document) return; // an embedded view fetches its files itself
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (!link || event.defaultPrevented || !link.getAttribute("href").startsWith("/")) return;
    const [plain, ticket] = [link.getAttribute("href"), Math.random().toString().slice(2, 14)];
    link.href = `${plain}${plain.includes("?") ? "&" : "?"}ready=${ticket}`;
    setTimeout(() => link.setAttribute("href", plain));
    waitFor(page, `campaign-kit-ready-${ticket}=`);
  });
}

function waitFor({ words }, cookie) {
  const notice = make("div", { className: "toast making" }, make("span", {}, words.making_file), make("progress"));
  notice.lastChild.setAttribute("aria-label", words.making_file);
  const showing = setTimeout(() => document.getElementById("toasts").append(notice), QUIET_MS);
  const until = Date.now() + LONGEST_MS;
  const looking = setInterval(() => {
    if (!document.cookie.includes(cookie) && Date.now() < until) return;
    clearTimeout(showing);
    clearInterval(looking);
    notice.remove();
    document.cookie = `${cookie}; path=/; max-age=0`;
  }, LOOK_MS);
}
