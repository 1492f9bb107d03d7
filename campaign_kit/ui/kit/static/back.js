// The browser's Back and Forward move between the outermost tabs.

const tabs = () => [...(document.querySelector("nav.tabs")?.children ?? [])];
const openTab = () => tabs().find((tab) => tab.hasAttribute("aria-current"))?.dataset.values;

export function followHistory(page) {
  let returning = false;

  window.addEventListener("popstate", ({ state }) => {
    page.body.querySelector("dialog")?.close();
    const tab = tabs().find((each) => each.dataset.values === state?.tab);
    if (!tab) return;
    returning = true;
    tab.click();
  });

  return (news) => {
    const tab = openTab();
    // Until a Back has been answered, the page still shows the tab that it left.
    if (returning && page.body.hasAttribute("data-busy")) return;
    if (tab && tab !== history.state?.tab) {
      const moved = history.state?.tab && news.answers && !returning && window.parent === window;
      history[moved ? "pushState" : "replaceState"]({ tab }, "");
    }
    returning = false;
  };
}
