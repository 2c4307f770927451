// Builds nodes without parsing markup, so that a user's text stays text.
//   el("button", {class: "primary", onclick: go, disabled: false}, "Go", [more, nodes])
//   svg("line", {x1: 0, style: {"--turn": "90deg"}})
//   fill(node, ...children)   replaces a node's children
// `on…` adds a listener and `style` takes an object, since the content policy forbids style attributes.
// Null, undefined and false leave out an attribute or a child; `aria-…` attributes spell out true and false.

const absent = (value) => value === null || value === undefined || value === false;

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (!absent(child)) node.append(child);
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, value);
    else if (absent(value)) continue;
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const entry of Object.entries(value)) node.style.setProperty(...entry);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const el = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const errorLine = (...children) => el("p", { class: "error", role: "alert" }, children);

export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);
