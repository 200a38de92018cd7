// The network with its controls, beside the evidence for one edge.

const mostDrawnEdges = 1000;
const networkKeys = ["focus", "change", "count"];

/** Few enough to read. A very small network is shown among its best candidates. */
function openingEdgeCount(selected, focus) {
  if (selected >= (focus ? 1 : 3)) return Math.min(selected, innerWidth < 600 ? 20 : 80);
  return focus?.isGene ? 10 : 20;
}

function touchesFocus(edge, focus) {
  return !focus || focus.genes.has(edge.source) || focus.genes.has(edge.target);
}

/** The selected edges among a gene's partners, up to as many as it has itself. */
function edgesAmongPartners(own, touches, passes) {
  const near = new Set(own.flatMap((edge) => [edge.source, edge.target]));
  const joinsPartners = (edge) => !touches(edge) && near.has(edge.source) && near.has(edge.target);
  return rankedEdges.filter((edge) => edge.selected && passes(edge) && joinsPartners(edge)).slice(0, own.length);
}

/** The focus and the filter say which edges match, and the count how many of the strongest are shown. */
const chooseNetwork = remembered((focus, change, count) => {
  const touches = (edge) => touchesFocus(edge, focus);
  const passes = (edge) => !change || edge.change === change;
  const matching = rankedEdges.filter((edge) => touches(edge) && passes(edge));
  const selected = matching.filter((edge) => edge.selected).length;
  const shown = matching.slice(0, count ?? openingEdgeCount(selected, focus));
  const among = focus?.isGene ? edgesAmongPartners(shown, touches, passes) : [];
  const most = Math.min(matching.length, clamp(2 * selected, 100, mostDrawnEdges));
  return { shown, among, selected, most, graph: buildGraph([...shown, ...among]) };
});

function networkChoice() {
  return chooseNetwork(state.focus, state.change, state.count);
}

function chosenEdge() {
  return state.edge ?? networkChoice().shown[0];
}

/** How many selected edges match in edges.tsv, or undefined if the page cannot know. */
function selectedInAll({ selected }) {
  const { focus, change } = state;
  if (!focus) return change ? (embedded.edgeCounts.selected?.[change] ?? 0) : edges.selected;
  const leftOut = sumOf([...focus.genes], partnersLeftOut);
  return leftOut === 0 || (leftOut > 0 && focus.isGene && !change) ? selected + leftOut : undefined;
}

function networkCaption(choice) {
  if (state.focus?.isGene && ![...state.focus.genes].some(wasGeneTested)) return "";
  const { shown, among, graph } = choice;
  const [total, drawn] = [selectedInAll(choice), shown.filter((edge) => edge.selected).length];
  const kind = prose(
    state.change && changeLabel(state.change),
    state.focus && `at ${state.focus.isGene ? "this gene" : "these genes"}`,
  );
  const which = (count) => prose(countOf(count, "selected edge"), kind);
  const arrows = (direction) => graph.links.some(({ edge }) => edge.direction === direction);
  return prose(
    total === 0 && `There is no ${prose("selected edge", kind)}.`,
    total > 0 && `Showing ${drawn < total ? `${formatCount(drawn)} of ` : ""}the ${which(total)}.`,
    total === undefined && `Showing ${which(drawn)}. edges.tsv may have more than this page holds.`,
    total > choice.selected && `This page holds ${formatCount(choice.selected)} of them; edges.tsv has them all.`,
    among.length > 0 && `Pale: ${countOf(among.length, "selected edge")} among its partners.`,
    shown.length > drawn && `Dashed: ${countOf(shown.length - drawn, "candidate")} that may well be chance.`,
    arrows("inferred") && "An inferred direction rests on the premise that only the target's regulation changed.",
    state.lens && "Only part of the network is in view.",
  );
}

function networkTitle({ shown, selected }) {
  if (selected === 0) return "Best candidates";
  return shown.length > selected ? "Rewired edges and the best candidates" : "Rewired edges";
}

function emptyNetworkWords() {
  const { focus, change } = state;
  if (change) return `No edge here is ${changeLabel(change)}. Set Change to Any for the others.`;
  if (focus?.isGene) return geneStanding([...focus.genes][0]);
  return focus ? "This page holds no edge of these genes." : "No pair of genes shows any sign of rewiring.";
}

/** The genes in focus, each a link to its card. */
function focusList({ genes: names, isGene }) {
  const links = separated([...names].slice(0, 60).map(geneLink));
  const more = names.size > 60 && `, and ${formatCount(names.size - 60)} more`;
  return isGene
    ? aside("All about ", links)
    : aside(`${countOf(names.size, "gene")}, most rewired first: `, links, more);
}

function networkFigure() {
  let scene;
  const draw = (width) => {
    const { graph } = networkChoice();
    scene = undefined;
    if (graph.links.length === 0) return messageCanvas(width, 240, emptyNetworkWords());
    const roomy = clamp(220 + 50 * Math.sqrt(graph.nodes.length), 340, width < 560 ? 480 : 580);
    const height = state.arrangement?.height ?? roomy;
    const grid = state.sideBySide && panelGrid(sides.length, width, 340, () => height + 20);
    scene = networkScene(graph, grid ? grid.width : width, height);
    return grid ? drawGroups(scene, chosenEdge(), grid, width) : drawChanges(scene, chosenEdge());
  };
  const button = (words, click, title) => html("button", { class: "small", title, click }, words);
  const buttons = derived(html("span", { class: "buttons" }), ["focus", "arrangement"], () => [
    state.focus && button("Whole network", () => visit(focusing(undefined))),
    state.arrangement && button("Reset layout", () => update({ arrangement: undefined })),
    button("+", () => zoomNetwork(1.5), "Zoom in"),
    button("−", () => zoomNetwork(1 / 1.5), "Zoom out"),
  ]);
  const card = figure({
    name: "network",
    watches: [...networkKeys, "edge", "sideBySide", "arrangement", "lens"],
    controls: buttons,
    hint: "Click an edge for its evidence or a gene for its neighbourhood. Drag genes to arrange them.",
    content: () => ({
      title: state.focus?.title ?? networkTitle(networkChoice()),
      caption: networkCaption(networkChoice()),
      draw,
      below: state.focus && networkChoice().shown.length + !state.focus.isGene > 0 && focusList(state.focus),
    }),
  });
  watch(["lens"], () => card.drawing.classList.toggle("zoomed", Boolean(state.lens)));
  followPointer(card.drawing, () => scene);
  return card;
}

function countSlider() {
  const input = ({ target }) => update({ count: target.valueAsNumber });
  const [slider, words] = [
    html("input", { type: "range", min: 1, "aria-label": "Strongest edges", input }),
    html("output"),
  ];
  watch(networkKeys, () => {
    const { shown, most } = networkChoice();
    const last = shown.at(-1);
    Object.assign(slider, { max: most, value: shown.length, disabled: most < 2 });
    const limit =
      last && (last.q_value === null ? `score ≥ ${formatNumber(last.score)}` : `q ≤ ${formatNumber(last.q_value, 2)}`);
    words.textContent = [countOf(shown.length, "edge"), limit].filter(Boolean).join(", ");
  });
  return html("label", {}, "Strongest", slider, words);
}

function networkControls() {
  const changes = Object.keys(changeColours).filter((change) => rankedEdges.some((edge) => edge.change === change));
  const views = [
    [false, "Changes"],
    [true, trait ? "Each end" : "Each group"],
  ];
  const choose = (change) => update({ ...focusing(state.focus), change });
  return html(
    "div",
    { class: "controls" },
    stateMenu("View", "sideBySide", views),
    stateMenu("Change", "change", [[undefined, "Any"], ...changes.map((each) => [each, each])], { choose }),
    countSlider(),
  );
}

function networkSection() {
  const verdict = run.rule === "fdr" ? "No edge is significant" : "No edge was selected";
  const warning = html(
    "p",
    { class: "warning" },
    `${verdict}. These are only the best candidates, and may well be chance.`,
  );
  const panels = html("div", { id: "network-panels" });
  // The panels must have their widths before their figures are drawn.
  watch(["sideBySide"], () => (panels.className = state.sideBySide ? "stacked" : "with-side"));
  fill(panels, {}, [networkFigure(), evidenceFigure("evidence", [...networkKeys, "edge"], chosenEdge)]);
  return {
    title: "Network",
    lead: `An edge is a pair of genes whose ${run.measure} ${trait ? `changes with ${trait}` : "differs between the groups"}.`,
    content: [rankedEdges.length > 0 && [edges.selected === 0 && warning, networkControls()], panels],
  };
}
