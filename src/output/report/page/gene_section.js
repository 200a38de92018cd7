// Rewiring against differential expression, and the table of genes.

function isRewired(gene) {
  return gene.degree > 0 || (gene.q_value ?? 1) <= run.fdr;
}

function differsInLevel(gene) {
  return (gene.expression_q_value ?? 1) <= run.fdr;
}

function drawRewiringAgainstLevel(width) {
  const height = clamp(width * 0.5, 320, 400);
  const differences = extent([0, ...genes.map((gene) => gene.expression_difference)]);
  const xAxis = { domain: padded(differences), title: `Expression, ${run.case} minus ${run.control}` };
  const yAxis = { domain: padded(extent(genes.map((gene) => gene.score))), title: "Rewiring score" };
  const frame = plotFrame(width, height, xAxis, yAxis);
  const point = (gene) => ({
    x: frame.x(gene.expression_difference ?? NaN),
    y: frame.y(gene.score ?? NaN),
    title: geneLabel(gene.gene),
    attributes: { "data-gene": gene.gene },
  });
  const kinds = [
    ["rewired only", changeColours.gained, true, false],
    ["rewired and differentially expressed", "#39424e", true, true],
    ["differentially expressed only", changeColours.weaker, false, true],
    ["neither", faintInk, false, false],
  ].map(([words, colour, rewired, differs]) => {
    const members = genes.filter((gene) => isRewired(gene) === rewired && differsInLevel(gene) === differs);
    const radius = (rewired ? 3.6 : 2.8) * (genes.length > 2000 ? 0.7 : 1);
    const marks = dots(members.map(point), radius, { fill: colour, "fill-opacity": 0.85 });
    return { marks, entry: [dotKey(colour), `${words} (${formatCount(members.length)})`] };
  });
  const named = new Set([
    ...genes.slice(0, width / 60),
    ...genes.filter((gene) => isRewired(gene) && !differsInLevel(gene)).slice(0, 6),
  ]);
  const labels = [...named, ...genes.slice(0, 200).filter((gene) => !named.has(gene))]
    .map((gene) => ({ ...point(gene), radius: 4, label: named.has(gene) && geneLabel(gene.gene) }))
    .filter(({ x, y }) => Number.isFinite(x + y));
  return withLegend(
    width,
    height,
    kinds.map(({ entry }) => entry),
    frame.axes,
    segment(frame.x(0), frame.top, frame.x(0), frame.bottom, { stroke: "#dde2e8" }),
    kinds.map(({ marks }) => marks).reverse(),
    placeLabels(labels, { ...frame, top: 0 }),
  );
}

function levelFigure(explorer) {
  const cut = genes.length < genes.total ? ` Only the ${formatCount(genes.length)} most rewired genes are drawn.` : "";
  const caption = `Orange genes are rewired with no clear change of level, so an expression analysis would miss them.
    A gene is rewired if it has a selected edge or its own q-value is at most ${run.fdr}, and differentially expressed
    if that test's q-value is at most ${run.fdr}.${cut}`;
  const card = figure({
    name: "expression",
    title: "Rewiring against expression",
    caption,
    draw: drawRewiringAgainstLevel,
  });
  card.drawing.addEventListener("click", ({ target }) => {
    const mark = target.closest("[data-gene]");
    if (mark) explorer.showGene(mark.dataset.gene);
  });
  return card;
}

function geneSection(explorer) {
  const plottable = genes.some((gene) => Number.isFinite(gene.expression_difference) && Number.isFinite(gene.score));
  const table = dataTable({
    name: "genes",
    title: "Genes, most rewired first",
    rows: genes,
    hidden: otherLayers.length > 0 ? [] : ["layer"],
    cells: { gene: ({ gene }) => linkButton(gene, () => explorer.showGene(gene)) },
    filter: genes.some(isRewired) && ["Rewired only", isRewired],
    note: "Degree is the number of partners in selected edges. Click a gene for its neighbourhood.",
  });
  return [plottable && levelFigure(explorer), table];
}
