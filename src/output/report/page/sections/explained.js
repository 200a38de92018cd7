// Large changes that are not rewiring, each with its explanation.

const mostExplainedRows = 20;

/** By the first word of the explanation. */
const explanationKinds = {
  module: "both genes follow a module that changed",
  edge: "an echo of a rewired edge",
  spread: "one gene varies more or less",
  noise: "one group is noisier",
  silent: "a gene is off in one group",
  same: "two probes of one locus",
};

const explainedCounts = Object.entries(embedded.edgeCounts?.explained ?? {}).sort(([, a], [, b]) => b - a);
const explainedCount = explainedCounts.reduce((sum, [, count]) => sum + count, 0);

/** The explained edges of a kind with the largest changes. No gene fills more than two rows, and no one explanation more than four. */
const largestExplained = remembered((kind) => {
  const ofKind = edges.filter(({ explanation }) => explanation && (!kind || explanation.split(" ")[0] === kind));
  const rowsOf = new Map();
  const hasRoom = (edge) => {
    const isFull = rowsOf.get(edge.source) >= 2 || rowsOf.get(edge.target) >= 2;
    if (isFull || (!kind && rowsOf.get(edge.explanation) >= 4)) return false;
    for (const name of [edge.source, edge.target, edge.explanation]) rowsOf.set(name, (rowsOf.get(name) ?? 0) + 1);
    return true;
  };
  return sortedBy(ofKind, (edge) => Math.abs(edge.difference), -1)
    .filter(hasRoom)
    .slice(0, mostExplainedRows);
});

function explainedFigures() {
  const watches = ["explanationKind", "explainedEdge"];
  const chosen = () => state.explainedEdge ?? largestExplained(state.explanationKind)[0];
  const choices = explainedCounts.map(([kind, count]) => [
    kind,
    `${explanationKinds[kind] ?? kind} (${formatCount(count)})`,
  ]);
  const choose = (explanationKind) => update({ explanationKind, explainedEdge: undefined });
  const content = () => {
    const entries = largestExplained(state.explanationKind).map((relation) => ({
      label: relationLabel(relation),
      relation,
      pick: () => update({ explainedEdge: relation }),
    }));
    const total = embedded.edgeCounts.explained[state.explanationKind] ?? explainedCount;
    const caption = `${formatCount(entries.length)} of ${countOf(total, "pair")}: the largest changes on this page, with only a few for one gene or explanation.`;
    const draw = (width) => drawRelations(entries, width, { axisTitle: capitalised(run.measure), chosen: chosen() });
    return entries.length > 0 ? { title: "Changes with another explanation", caption, draw } : undefined;
  };
  const chooser = stateMenu(
    "Explanation",
    "explanationKind",
    [[undefined, `any (${formatCount(explainedCount)})`], ...choices],
    { choose },
  );
  const chart = figure({ name: "explained", watches, hint: "Click a row for the plot behind it.", content });
  return [
    html("div", { class: "controls" }, chooser),
    beside("with-side", chart, evidenceFigure("explained-evidence", watches, chosen)),
  ];
}

function explainedGeneTable(rows) {
  const names = ["gene", "explanation", "expression_difference", "expression_q_value"];
  return dataTable({
    name: "explained-genes",
    title: "Genes whose change has another explanation",
    rows: Object.assign(
      sortedBy(rows, (gene) => gene.expression_q_value ?? null, 1),
      { names },
    ),
    geneKeys: ["gene"],
    cells: { gene: ({ gene }) => geneLink(gene), explanation: explanationWords },
  });
}

function explainedSection() {
  const explainedGenes = genes.filter((gene) => gene.explanation);
  if (explainedCount + explainedGenes.length === 0) return undefined;
  return {
    title: "Not rewiring",
    lead: "Something other than the genes' own regulation accounts for these changes, so none is selected.",
    content: [
      explainedCount > 0 && explainedFigures(),
      explainedGenes.length > 0 && explainedGeneTable(explainedGenes),
    ],
  };
}
