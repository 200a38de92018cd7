// All that the reader has chosen. Every drawing, caption and control is derived from it, so that they cannot disagree.
// Whatever is undefined has the value that its view finds best.

const state = {
  /** The gene in the gene's card, or a name that was searched for in vain, and the relation whose evidence it shows. */
  gene: undefined,
  geneRelation: undefined,
  /** The same for the module's card, with the column of the sample table that its score is drawn against. */
  module: undefined,
  moduleRelation: undefined,
  moduleColumn: undefined,
  /** The network: { title, genes, isGene } in focus, the kind of change, the number of edges, and the chosen edge. */
  focus: undefined,
  change: undefined,
  count: undefined,
  edge: undefined,
  sideBySide: false,
  /** The reader's own places for genes, as { places, height }, and the part of the network in view. */
  arrangement: undefined,
  lens: undefined,
  /** Whether scatter plots show the values as measured, rather than as analysed. */
  asMeasured: false,
  explanationKind: undefined,
  explainedEdge: undefined,
  sampleColumn: undefined,
  pathwayTest: undefined,
  hub: undefined,
  findingKind: undefined,
};

const watchers = [];

/** Calls `render` now, and again whenever one of these keys of the state is set. */
function watch(keys, render) {
  watchers.push({ keys, render });
  render();
}

function update(changes) {
  Object.assign(state, changes);
  for (const { keys, render } of watchers) if (keys.some((key) => key in changes)) render();
}

/** An element whose children `render` makes anew whenever one of these keys is set. */
function derived(element, keys, render) {
  watch(keys, () => refill(element, render()));
  return element;
}

/** A menu that shows `current()` and sets it through `choose`. */
function stateMenu(
  name,
  key,
  choices,
  { current = () => state[key], choose = (value) => update({ [key]: value }) } = {},
) {
  const label = menu(name, choices, choose);
  watch([key], () => (label.lastChild.selectedIndex = choices.findIndex(([value]) => value === current())));
  return label;
}

/** `compute` for its last arguments is not repeated. */
function remembered(compute) {
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, k) => input === inputs[k])) last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}

const visited = new Map();

function saveVisit(write) {
  const key = `${performance.timeOrigin} ${visited.size}`;
  // Going back must not undo the reader's arrangement.
  const { arrangement, ...choices } = state;
  visited.set(key, { choices, top: scrollY });
  history[write](key, "");
}

/** A step that the browser's Back undoes. It scrolls to the element with the id `place`, if one is named. */
function visit(changes, place) {
  saveVisit("replaceState");
  saveVisit("pushState");
  update(changes);
  document.getElementById(place)?.scrollIntoView();
  saveVisit("replaceState");
}

addEventListener("popstate", (event) => {
  const { choices, top } = visited.get(event.state) ?? {};
  if (!choices) return;
  update(choices);
  scrollTo({ top });
});

/** A new focus starts without the filter and the count that suited the last. */
function focusing(focus) {
  return { focus, change: undefined, count: undefined, edge: undefined, lens: undefined };
}

function showGene(gene, place = "gene-card") {
  const focus = { title: `Neighbourhood of ${geneLabel(gene)}`, genes: new Set([gene]), isGene: true };
  visit({ gene, geneRelation: undefined, ...focusing(focus) }, place);
}

function showGeneSet(title, names) {
  visit(focusing({ title, genes: new Set(names) }), "network");
}

function showEdge(edge) {
  visit({ edge }, "network-panels");
}

function showModule(module, moduleRelation) {
  visit({ module, moduleRelation, moduleColumn: undefined }, moduleRelation ? "module-changes" : "modules");
}

function geneLink(name) {
  return linkButton(geneLabel(name), () => showGene(name), name);
}

function moduleLink(module, words = moduleLabel(module)) {
  return linkButton(words, () => showModule(module));
}

/** It does not follow its address, which in a notebook's frame would be the notebook's. */
function sectionLink(id, attributes, ...children) {
  const click = (event) => {
    event.preventDefault();
    visit({}, id);
  };
  return html("a", { href: `#${id}`, click, ...attributes }, children);
}
