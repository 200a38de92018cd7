// The network with its controls, beside the evidence for one edge.

const mostDrawnEdges = 1000;

/** Few enough to read. A very small network is shown among its best candidates. */
function openingEdgeCount() {
  const readable = innerWidth < 600 ? 20 : 80;
  return Math.min(run.selected < 3 ? 20 : Math.min(run.selected, readable), rankedEdges.length);
}

/** The selected and leading edges at the genes in focus, with those among a single gene's partners. */
function edgesAround({ genes: centre, partners }, count) {
  const touches = (edge) => centre.has(edge.source) || centre.has(edge.target);
  const passing = rankedEdges.filter((edge, rank) => edge.selected || rank < count);
  const own = passing.some(touches) ? passing.filter(touches) : rankedEdges.filter(touches).slice(0, 10);
  const near = new Set(partners ? own.flatMap((edge) => [edge.source, edge.target]) : []);
  const among = passing.filter((edge) => !touches(edge) && near.has(edge.source) && near.has(edge.target));
  return [...own, ...among];
}

function matchingGenes(query) {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [];
  const names = new Set([...rankedEdges.flatMap((edge) => [edge.source, edge.target]), ...geneRows.keys()]);
  const spellings = (name) => [name.toLowerCase(), geneRows.get(name)?.alias?.toLowerCase() ?? ""];
  const matches = [...names].filter((name) => spellings(name).some((spelling) => spelling.includes(wanted)));
  const closeness = (name) => Number(spellings(name).includes(wanted)) + Number(name === query.trim());
  return matches.sort((a, b) => closeness(b) - closeness(a)).slice(0, 10);
}

function geneSearch(choose) {
  const suggestions = html("datalist", { id: "gene-suggestions" });
  const input = ({ target }) => {
    refill(
      suggestions,
      matchingGenes(target.value).map((name) => html("option", { value: name }, geneLabel(name))),
    );
    if (!target.value) choose(undefined);
  };
  const change = ({ target }) => target.value.trim() && choose(matchingGenes(target.value)[0] ?? target.value.trim());
  const words = { placeholder: "Find a gene", "aria-label": "Find a gene" };
  return [html("input", { type: "search", list: suggestions.id, ...words, input, change }), suggestions];
}

function thresholdText(count) {
  const last = rankedEdges[count - 1];
  const limit = last.q_value === null ? `score ≥ ${formatNumber(last.score)}` : `q ≤ ${formatNumber(last.q_value, 2)}`;
  return `${countOf(count, "edge")}, ${limit}`;
}

function networkCaption({ graph, focus }) {
  const selected = graph.links.filter(({ edge }) => edge.selected).length;
  const candidates = graph.links.length - selected;
  const parts = [
    selected > 0 &&
      `${selected < run.selected ? formatCount(selected) + " of " : ""}the ${countOf(run.selected, "selected edge")}`,
    candidates > 0 && `${countOf(candidates, "candidate")} (dashed, ${unselectedWord})`,
  ].filter(Boolean);
  if (parts.length === 0) return focus ? "" : "The method found no difference between the groups.";
  return `Showing ${parts.join(" and ")}. Width is strength and node size is the number of partners shown; an arrow
    means that the direction is known. Click an edge for its evidence, or a gene for its neighbourhood. Drag a gene to
    move it, and zoom in for more names.`;
}

class Explorer {
  state = { count: openingEdgeCount(), change: undefined, sideBySide: false, focus: undefined, edge: rankedEdges[0] };
  caption = html("span");
  threshold = html("output");
  back = html("button", { click: () => this.update({ focus: undefined }) }, "Whole network");
  evidence = evidenceFigure(
    () => this.state.edge,
    (name) => this.showGene(name),
  );

  constructor() {
    const zoomer = (sign, title, factor) =>
      html("button", { class: "small", title, click: () => this.zoom(factor) }, sign);
    const zoomers = html("span", { class: "buttons" }, zoomer("+", "Zoom in", 1.5), zoomer("−", "Zoom out", 1 / 1.5));
    const draw = (width) => this.draw(width);
    this.network = figure({ name: "network", caption: this.caption, controls: [this.back, zoomers], draw });
    this.panels = html("div", {}, this.network, this.evidence);
    this.element = [rankedEdges.length > 0 && this.controls(), this.panels];
    followPointer(this.network.drawing, this.state, {
      redraw: this.network.redraw,
      zoom: (factor) => this.zoom(factor),
      chooseEdge: (edge) => this.showEdge(edge),
      chooseGene: (name) => this.showGene(name),
    });
    this.update({});
  }

  controls() {
    const max = Math.min(rankedEdges.length, clamp(2 * run.selected, 100, mostDrawnEdges));
    const input = ({ target }) => this.update({ count: target.valueAsNumber });
    const slider = html("input", {
      type: "range",
      min: 1,
      max,
      value: this.state.count,
      "aria-label": "Strongest edges",
      input,
    });
    const changes = Object.keys(changeColours).filter((change) => rankedEdges.some((edge) => edge.change === change));
    return html(
      "div",
      { class: "controls" },
      geneSearch((name) => (name === undefined ? this.update({ focus: undefined }) : this.focusOnGene(name))),
      menu(
        "View",
        [
          [false, "Changes"],
          [true, "Each group"],
        ],
        (sideBySide) => this.update({ sideBySide }),
      ),
      menu("Change", [[undefined, "Any"], ...changes.map((each) => [each, each])], (change) => this.update({ change })),
      html("label", {}, "Strongest", slider, this.threshold),
    );
  }

  update(changes) {
    const state = Object.assign(this.state, changes, { view: undefined, zoom: 1 });
    const passing = state.focus ? edgesAround(state.focus, state.count) : rankedEdges.slice(0, state.count);
    const shown = passing.filter((edge) => !state.change || edge.change === state.change).slice(0, mostDrawnEdges);
    state.graph = buildGraph(shown);
    if (shown.length > 0 && !shown.includes(state.edge)) state.edge = shown[0];
    this.back.hidden = !state.focus;
    this.panels.className = state.sideBySide ? "" : "with-side";
    this.network.heading.textContent = state.focus?.title ?? (run.selected > 0 ? "Rewired edges" : "Best candidates");
    this.caption.textContent = networkCaption(state);
    if (state.count > 0) this.threshold.textContent = thresholdText(state.count);
    this.network.redraw();
    this.evidence.update();
  }

  draw(width) {
    const { state } = this;
    this.network.drawing.classList.toggle("zoomed", state.zoom > 1);
    if (state.graph.links.length === 0) return messageCanvas(width, 240, "There is no such edge in this report.");
    const panelWidth = state.sideBySide ? twoPanels(width, 0).width : width;
    const height = clamp(220 + 50 * Math.sqrt(state.graph.nodes.length), 340, width < 560 ? 480 : 580);
    if (!state.view || state.panelWidth !== panelWidth) {
      layOut(state.graph.nodes, panelWidth / height);
      Object.assign(state, { panelWidth, zoom: 1, view: fitView(state.graph.nodes, panelWidth, height) });
      state.home = { ...state.view };
    }
    return (state.sideBySide ? drawGroups : drawChanges)(state, width, height);
  }

  zoom(factor) {
    const { state } = this;
    if (!state.view) return;
    state.zoom = clamp(state.zoom * factor, 1, 20);
    if (state.zoom < 1.01) Object.assign(state, { zoom: 1, view: { ...state.home } });
    Object.assign(state.view, { scaleX: state.home.scaleX * state.zoom, scaleY: state.home.scaleY * state.zoom });
    this.network.redraw();
  }

  focusOnGene(name) {
    this.update({ focus: { title: `Neighbourhood of ${geneLabel(name)}`, genes: new Set([name]), partners: true } });
  }

  showGene(name) {
    this.focusOnGene(name);
    this.network.scrollIntoView({ block: "nearest" });
  }

  showGeneSet(title, names) {
    this.update({ focus: { title, genes: new Set(names) } });
    this.network.scrollIntoView({ block: "nearest" });
  }

  showEdge(edge) {
    this.state.edge = edge;
    this.network.redraw();
    this.evidence.update();
    this.evidence.scrollIntoView({ block: "nearest" });
  }
}
