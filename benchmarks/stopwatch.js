// Times the next click, from the button coming up until the first frame after `watched` has changed is on screen.
// A dot is added to that frame, since the browser tells when a marked text is presented, with all rastering done.
(watched) => {
  window.elapsed = new Promise((resolve) => {
    let pressed = null;
    addEventListener("pointerup", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    const dot = Object.assign(document.createElement("div"), { textContent: ".", elementTiming: "dot" });
    dot.style = "position: fixed; top: 0; left: 0; z-index: 99";
    new PerformanceObserver((entries, presentations) => {
      presentations.disconnect();
      dot.remove();
      resolve(entries.getEntries()[0].renderTime - pressed);
    }).observe({ type: "element" });
    new MutationObserver((_, changes) => {
      if (pressed === null) return;
      changes.disconnect();
      document.body.append(dot);
    }).observe(watched.shadowRoot ?? watched, { subtree: true, childList: true, characterData: true });
  });
}
