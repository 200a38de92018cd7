// One gene's card, rewiring against differential expression, and the table of genes.

const hasGeneTest = genes.some((gene) => gene.q_value !== null);

function isRewired(gene) {
  return hasGeneTest ? (gene.q_value ?? 1) <= run.fdr : gene.degree > 0;
}

function differsInLevel(gene) {
  return (gene.expression_q_value ?? 1) <= run.fdr;
}

/** The figure's key and the table's filter both come from these. */
function geneKinds() {
  return [
    ["rewired only", changeColours.gained, true, false],
    ["rewired and differentially expressed", "#39424e", true, true],
    ["differentially expressed only", changeColours.weaker, false, true],
    ["neither", faintInk, false, false],
  ].map(([name, colour, rewired, differs]) => {
    const test = (gene) => isRewired(gene) === rewired && differsInLevel(gene) === differs;
    const members = genes.filter(test);
    return { words: `${name} (${formatCount(members.length)})`, colour, rewired, test, members };
  });
}

/** Unlogged values differ by thousands in a few genes and by fractions in the rest, so their axis is compressed. */
function levelAxis() {
  const sizes = genes.map((gene) => Math.abs(gene.expression_difference)).sort((a, b) => a - b);
  const typical = sizes[Math.floor(0.75 * sizes.length)];
  const differences = extent([0, ...genes.map((gene) => gene.expression_difference)]);
  const title = hasManyGroups
    ? "Expression, highest group minus lowest"
    : `Expression, ${sides[0].name} minus ${sides[1].name}`;
  if (!(typical > 0 && sizes.at(-1) > 30 * typical)) return { domain: padded(differences), title };
  const linearUpTo = 10 ** Math.floor(Math.log10(sizes[Math.floor(sizes.length / 2)] || typical));
  return { domain: differences.map((end) => 1.5 * end), linearUpTo, title: `${title} (compressed scale)` };
}

function drawRewiringAgainstLevel(width) {
  const height = clamp(width * 0.5, 320, 400);
  const yAxis = { domain: padded(extent(genes.map((gene) => gene.score))), title: "Rewiring score" };
  const frame = plotFrame(width, height, levelAxis(), yAxis);
  const point = (gene) => ({
    x: frame.x(gene.expression_difference ?? NaN),
    y: frame.y(gene.score ?? NaN),
    title: geneLabel(gene.gene),
    attributes: { "data-gene": gene.gene },
  });
  const kinds = geneKinds();
  const marks = kinds.map(({ members, colour, rewired }) => {
    const radius = (rewired ? 3.6 : 2.8) * (genes.length > 2000 ? 0.55 : 1);
    return dots(members.map(point), radius, { fill: colour, "fill-opacity": 0.8 });
  });
  const named = new Set([...genes.slice(0, width / 60), ...kinds[0].members.slice(0, 6)]);
  const labels = [...named, ...genes.slice(0, 200).filter((gene) => !named.has(gene))]
    .map((gene) => ({ ...point(gene), radius: 4, label: named.has(gene) && geneLabel(gene.gene) }))
    .filter(({ x, y }) => Number.isFinite(x + y));
  return withLegend(
    width,
    height,
    kinds.map(({ colour, words }) => [dotKey(colour), words]),
    frame.axes,
    segment(frame.x(0), frame.top, frame.x(0), frame.bottom, { stroke: "#dde2e8" }),
    marks.reverse(),
    placeLabels(labels, { ...frame, top: 0 }),
  );
}

function expressionFigure() {
  const caption = prose(
    `Orange genes are rewired with no clear change of level, so an expression analysis would miss them. A gene is
    rewired if ${hasGeneTest ? `its own q-value is at most ${run.fdr}` : "it has a selected edge"}, and differentially
    expressed if that test's q-value is at most ${run.fdr}.`,
    genes.length < genes.total && `Only the ${formatCount(genes.length)} most rewired genes are drawn.`,
  );
  const content = () => ({ title: "Rewiring against expression", caption, draw: drawRewiringAgainstLevel });
  const card = figure({ name: "expression", content });
  card.drawing.addEventListener("click", ({ target }) => {
    const mark = target.closest("[data-gene]");
    if (mark) showGene(mark.dataset.gene);
  });
  return card;
}

function geneTable() {
  const other = genes.names.includes("symbol") ? "symbol" : "alias";
  return dataTable({
    name: "genes",
    title: "Genes, most rewired first",
    rows: genes,
    hidden: [otherLayers.length === 0 && "layer", other === "symbol" && "alias"],
    geneKeys: ["gene"],
    titles: { [other]: "Other name" },
    cells: {
      gene: ({ gene }) => geneLink(gene),
      [other]: (row) => (geneLabel(row.gene) === row.gene ? row[other] : row.gene),
    },
    filters: [
      genes.some(isRewired) && [`rewired (${formatCount(genes.filter(isRewired).length)})`, isRewired],
      ...geneKinds().map(({ words, test, members }) => members.length > 0 && [words, test]),
    ],
    note: "Degree is the number of partners in selected edges.",
  });
}

function geneSection() {
  const plottable = genes.some((gene) => Number.isFinite(gene.expression_difference) && Number.isFinite(gene.score));
  return {
    title: "Genes",
    lead: "Find any gene of the input at the top of the page, or click its name anywhere.",
    content: [geneCard(), plottable && expressionFigure(), geneTable()],
  };
}
