// Notes when the next click's button comes up, and when the first frame after `watched` has changed is on screen.
// A dot is added to that frame, since the browser tells when a marked text is presented, with all rastering done.
// Both are by the wall clock, which all the tabs share.
(watched) => {
  const byTheWall = (time) => performance.timeOrigin + time;
  addEventListener("pointerup", (event) => (window.pressed = byTheWall(event.timeStamp)), { once: true, capture: true });
  window.painted = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the press changed nothing in this tab")), 60_000);
    const dot = Object.assign(document.createElement("div"), { textContent: ".", elementTiming: "dot" });
    dot.style = "position: fixed; top: 0; left: 0; z-index: 99";
    new PerformanceObserver((entries, presentations) => {
      presentations.disconnect();
      dot.remove();
      resolve(byTheWall(entries.getEntries()[0].renderTime));
    }).observe({ type: "element" });
    new MutationObserver((_, changes) => {
      changes.disconnect();
      document.body.append(dot);
    }).observe(watched.shadowRoot ?? watched, { subtree: true, childList: true, characterData: true });
  });
}
