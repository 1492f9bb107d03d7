// Times the next click, from the button coming up to the first frame drawn after `watched` has changed.
(watched) => {
  window.elapsed = new Promise((resolve) => {
    let pressed = null;
    addEventListener("pointerup", (event) => (pressed = event.timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (pressed === null) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(watched.shadowRoot ?? watched, { subtree: true, childList: true, characterData: true });
  });
}
