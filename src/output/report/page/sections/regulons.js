// With known regulations: how closely each regulator goes with its targets.

const regulons = readTable("regulons");

function regulonFigure() {
  const leading = regulons.slice(0, 12);
  const entries = leading.map((relation) => ({
    label: `${geneLabel(relation.regulator)} (${countOf(relation.targets, "target")})`,
    note: relation.selected ? qText(relation) : unselectedWord,
    relation,
    pick: () => showGene(relation.regulator, "network"),
  }));
  const caption =
    prose(`${shareShown(leading.length, regulons.total, "regulator")}, of which ${formatCount(regulons.selected)}
    ${regulons.selected === 1 ? "is" : "are"} selected.`);
  const draw = (width) =>
    drawRelations(entries, width, { axisTitle: "Mean correlation with its targets, signed as known" });
  const content = () => ({ title: "Regulators and their known targets", caption, draw });
  return figure({ name: "regulons", hint: "Click a regulator for its edges.", content });
}

function regulonSection() {
  if (regulons.length === 0) return undefined;
  const table = dataTable({
    name: "regulons",
    title: "All regulators",
    rows: regulons,
    hidden: ["symbol"],
    geneKeys: ["regulator"],
    cells: { regulator: ({ regulator }) => geneLink(regulator) },
    filters: [selectedFilter(regulons)],
  });
  return {
    title: "Regulons",
    lead: "A regulon is a regulator with all its known targets.",
    content: [regulonFigure(), table],
  };
}
