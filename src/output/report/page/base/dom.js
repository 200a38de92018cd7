// Builds elements. Text is always added as text and never parsed, so no name can become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** Attributes that are functions become listeners. Children may be nested arrays; empty ones are skipped. */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

function linkButton(text, click, title) {
  return html("button", { class: "plain link", click, title }, text);
}

/** A labelled menu of [value, text] pairs. */
function menu(name, choices, choose) {
  const change = (event) => choose(choices[event.target.selectedIndex][0]);
  const options = choices.map(([, text]) => html("option", {}, text));
  return html("label", {}, name, html("select", { change, "aria-label": name }, options));
}

function aside(...text) {
  return html("p", { class: "aside" }, text);
}

/** The items with commas between them. */
function separated(items) {
  return items.map((item, k) => [k > 0 && ", ", item]);
}

/** A list of [name, value] pairs, of which any may be absent. */
function factList(facts) {
  const entries = facts.filter(Boolean).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  return html("dl", {}, entries);
}

/** Parts side by side where there is room. The class `layout` says how they share it. */
function beside(layout, ...parts) {
  const present = parts.filter(Boolean);
  return present.length > 1 ? html("div", { class: layout }, present) : present[0];
}
