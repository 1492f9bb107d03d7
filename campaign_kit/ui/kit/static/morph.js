// Brings a view's elements into line with new HTML, leaving alone all that a person is in the middle of.
import { refresh } from "./fields.js";

const HIDDEN_VIEWS_KEPT = 100;
const STATEFUL = "form, details[data-key], [id]";
const OURS = new Set(["aria-invalid", "aria-errormessage", "aria-busy", "data-more"]);
const openAsSent = new WeakMap();

export class Views {
  constructor(root) {
    this.root = root;
    this.elements = new Map(); // also those off show, so that what is open or typed outlives a look at another tab
  }

  element(number) {
    const element = this.elements.get(number) ?? document.createElement("div");
    element.dataset.view = number;
    this.elements.delete(number);
    this.elements.set(number, element);
    return element;
  }

  paint(htmlByView) {
    const focused = this.root.activeElement;
    for (const [number, html] of Object.entries(htmlByView)) {
      const template = document.createElement("template");
      template.innerHTML = html;
      const element = this.element(number);
      morphChildren(element, template.content, { views: this, movable: movable(element) });
    }
    if (focused?.isConnected && this.root.activeElement !== focused) focused.focus({ preventScroll: true });
    const hidden = [...this.elements].filter(([, element]) => !element.isConnected);
    for (const [number] of hidden.slice(0, -HIDDEN_VIEWS_KEPT)) this.elements.delete(number);
  }
}

// An element with an identity is never reused for another.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return null;
  const { key, view, pane, values } = node.dataset;
  const id = node.getAttribute("id");
  if (view) return `view ${view}`;
  if (pane) return `pane ${pane}`;
  if (key || id) return `${node.nodeName} ${key ?? id}`;
  if (node.matches("form")) return `form ${node.dataset.do} ${values}`;
  if (node.matches("[type=checkbox], [type=radio]")) return `tick ${node.name} ${node.value} ${values}`;
  if (node.matches("input, select, textarea")) return `${node.type} ${node.name} ${values}`;
  if (node.matches("label")) {
    const field = node.querySelector("input, select, textarea");
    return field && `label ${identity(field)}`;
  }
  return null;
}

function likeness(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { do: name, values } = node.dataset;
  return identity(node) ?? `${node.nodeName} ${name ? name + values : node.getAttribute("class")}`;
}

// Forms and the like are found again even when all around them has changed.
function movable(view) {
  const found = new Map();
  for (const element of view.querySelectorAll(`${STATEFUL}, [data-pane]`)) {
    if (element.closest("[data-view]") !== view || element.closest("[data-ours]")) continue;
    const key = identity(element);
    found.set(key, found.has(key) ? null : element);
  }
  return found;
}

function take(groups, key) {
  return groups.get(key)?.shift();
}

function grouped(nodes, keyOf) {
  const groups = new Map();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(node);
  }
  return groups;
}

const isOurs = (node) => node.dataset?.ours !== undefined;

function morphChildren(parent, model, pool) {
  const wanted = [...model.childNodes];
  const present = [...parent.childNodes].filter((node) => !isOurs(node));
  const alike = grouped(present, likeness);
  const exact = wanted.map((node) => take(alike, likeness(node)));
  const taken = new Set(exact);
  const spare = grouped(present.filter((node) => !taken.has(node) && !identity(node)), (node) => node.nodeName);
  const nodes = wanted.map((node, index) => {
    if (node.dataset?.view) return pool.views.element(node.dataset.view);
    const key = identity(node);
    const found = exact[index] ?? (key ? pool.movable.get(key) : take(spare, node.nodeName));
    pool.movable.delete(key);
    return found ?? document.importNode(node, false);
  });

  const staying = new Set(nodes);
  for (const node of present) if (!staying.has(node)) parent.removeChild(node);
  let cursor = parent.firstChild;
  for (const node of nodes) {
    while (cursor && isOurs(cursor)) cursor = cursor.nextSibling;
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
  nodes.forEach((node, index) => morph(node, wanted[index], pool));
}

function morph(node, model, pool) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.dataset.view || node.dataset.pane) return;
  if (node.nodeName === "DETAILS") {
    const asSent = model.open;
    if (openAsSent.get(node) === asSent) model.open = node.open;
    openAsSent.set(node, asSent);
  }
  const update = () => {
    for (const { name } of [...node.attributes]) {
      if (!model.hasAttribute(name) && !OURS.has(name)) node.removeAttribute(name);
    }
    for (const { name, value } of model.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    if (node.nodeName !== "OUTPUT") morphChildren(node, model, pool);
  };
  if (node.matches("input, select, textarea")) refresh(node, update);
  else update();
}
