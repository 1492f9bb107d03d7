// The few elements that the page makes by itself. Text is always set as text.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, kind = "") => make("button", { type: "button", className: `button ${kind}`, onclick }, label);

// A repaint leaves such an element where it is.
export function ours(element) {
  element.dataset.ours = "";
  return element;
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
