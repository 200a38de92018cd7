// The answer for one gene, whatever became of it: its standing in words, its level, and its relations.

const mostGeneModules = 5;
const mostGeneEdges = 10;

const holdsEverySelectedEdge = edges.filter((edge) => edge.selected).length === edges.selected;

function wasGeneTested(name) {
  const gene = geneRows.get(name);
  return gene ? gene.score !== null : edgesOfGene.has(name) || unlistedRows.get(name)?.reason === "";
}

/** A gene's partners in selected edges that did not fit in the page, or NaN if the page cannot know. */
function partnersLeftOut(name) {
  if (holdsEverySelectedEdge || !wasGeneTested(name)) return 0;
  const held = (edgesOfGene.get(name) ?? []).filter((edge) => edge.selected);
  const partners = new Set(held.map((edge) => (edge.source === name ? edge.target : edge.source)));
  return (geneRows.get(name)?.degree ?? NaN) - partners.size;
}

function absenceWords(name) {
  const choices = ["genes", "pathway", "ttest", "top-variable"].filter((option) => option in run.options);
  if (unlistedGenes.length < unlistedGenes.total) {
    return `${name} is not among the genes that this page can name. genes.tsv lists all that were tested.`;
  }
  if (run.namesEveryGene || choices.length === 0) return `${name} is not in the data.`;
  return `${name} was not tested: it is not in the data, or was left out by ${listed(choices.map((each) => `--${each}`))}.`;
}

/** What became of a gene, in one sentence. */
function geneStanding(name) {
  const [gene, label] = [geneRows.get(name), geneLabel(name)];
  if (!gene) {
    const reason = unlistedRows.get(name)?.reason;
    if (reason) return `${label} was set aside, and not tested: ${reason}.`;
    if (reason === "")
      return `${label} was tested, but this page holds only the leading genes. See genes.tsv and edges.tsv.`;
    return edgesOfGene.has(name)
      ? `${label} is a feature of another layer, tested only as a regulator.`
      : absenceWords(name);
  }
  if (gene.explanation && !isRewired(gene)) return `${label} changed, but not by rewiring: ${explanationWords(gene)}.`;
  if (gene.q_value !== null && gene.q_value <= run.fdr) return `${label} is rewired (${qText(gene)}).`;
  if (gene.q_value === null) return `${label} was tested.`;
  return `${label} was tested, and its own regulation did not clearly change (${qText(gene)}).`;
}

function geneEdgeWords({ gene: name, degree }) {
  if (degree === 0) return `It has no ${run.rule === "fdr" ? "significant" : "selected"} edge.`;
  const cut =
    partnersLeftOut(name) > 0 &&
    `This page holds ${formatCount(degree - partnersLeftOut(name))}; edges.tsv has them all.`;
  return prose(`It has ${countOf(degree, "partner")} in selected edges.`, cut);
}

function geneLevelWords({ expression_difference: difference, expression_q_value: q }) {
  if (!Number.isFinite(q)) return "";
  const test = `(q = ${formatNumber(q, 2)})`;
  if (q > run.fdr) return `Its level does not clearly change ${test}.`;
  if (hasManyGroups) return `Its level differs among the groups ${test}.`;
  return `Its level is ${difference > 0 ? "higher" : "lower"} ${changePlace()} ${test}.`;
}

/** A gene's own module, and then those to which its relation changed most. */
function leadingModuleRows(name) {
  const rows = sortedBy(moduleRowsOfGene.get(name) ?? [], (row) => (row.weight !== 0 ? Infinity : row.score), -1);
  return rows.slice(0, mostGeneModules);
}

function geneModulePoints(gene) {
  const rows = leadingModuleRows(gene.gene).slice(0, 3);
  const others = gene.module_changes - rows.filter((row) => row.selected).length;
  const point = (row) => {
    const change = row.selected && `${changeLabel(row.change, row)} (${qText(row)})`;
    if (row.weight === 0) return ["Its relation to ", moduleLink(row.module), ` is ${change}.`];
    return ["It is a member of ", moduleLink(row.module), change ? `; that relation is ${change}.` : "."];
  };
  const more = `Its relation to ${countOf(others, rows.length > 0 ? "other module" : "module")} changed; see module_genes.tsv.`;
  return [...rows.map(point), others > 0 && more];
}

/** A gene's relations to modules, and then its edges: the selected, the explained, and the best of the rest. */
function relationsOfGene(name) {
  const own = edgesOfGene.get(name) ?? [];
  const edgesWhere = (test, most) => own.filter(test).slice(0, most);
  const notable = [...leadingModuleRows(name), ...edgesWhere((edge) => edge.selected, mostGeneEdges)];
  const explained = edgesWhere((edge) => edge.explanation, 4);
  const room = Math.max(0, 6 - notable.length - explained.length);
  return [...notable, ...explained, ...edgesWhere((edge) => !edge.selected && !edge.explanation, room)];
}

function geneAnswer(name) {
  const gene = geneRows.get(name);
  const namesakes = genesNamed(geneLabel(name)).filter((other) => other !== name);
  const similar = genesNamed(name).length === 0 ? genesLike(name) : [];
  const regulon = regulons.find((row) => row.regulator === name && row.q_value !== null);
  const explained = edgesOfGene.get(name)?.find((edge) => edge.explanation);
  const points = [
    gene && wasGeneTested(name) && geneEdgeWords(gene),
    regulon &&
      `Its grip on its ${countOf(regulon.targets, "known target")} ${regulon.selected ? `is ${changeLabel(regulon.change, regulon)} (${qText(regulon)})` : "did not clearly change"}.`,
    ...(gene ? geneModulePoints(gene) : []),
    explained && `The change in ${relationLabel(explained)} is not rewiring: ${explanationWords(explained)}.`,
    gene && geneLevelWords(gene),
    namesakes.length > 0 && [
      "Also of this name: ",
      separated(namesakes.map((other) => linkButton(other, () => showGene(other)))),
    ],
    similar.length > 0 && ["Similar names: ", separated(similar.map(geneLink))],
  ];
  const inNetwork = rankedEdges.some((edge) => edge.source === name || edge.target === name);
  return [
    html("h3", { class: "subject" }, geneLabel(name), geneLabel(name) !== name && html("small", {}, ` ${name}`)),
    html("p", { class: "verdict" }, geneStanding(name)),
    html(
      "ul",
      {},
      points.filter(Boolean).map((point) => html("li", {}, point)),
    ),
    inNetwork && linkButton("Show its neighbourhood in the network", () => showGene(name, "network")),
  ];
}

const geneLevels = readTable("data/levels");

function geneLevelContent(name) {
  const [title, values] = [`Level of ${geneLabel(name)}`, plotted("values", name)];
  if (values) return { title, ...againstColumn(values, "Normalised value", conditionColumn) };
  const row = geneLevels[genes.indexOf(geneRows.get(name))];
  if (!row) return undefined;
  const levels = sides.map((side, k) => {
    const group = run.groups[k].name;
    return { ...side, mean: row[`mean:${group}`] ?? NaN, deviation: row[`sd:${group}`] ?? NaN };
  });
  const caption = "The mean and one standard deviation. This page holds the samples of the leading genes only.";
  return { title, caption, draw: (width) => drawStrips(levels, undefined, "Normalised value", width) };
}

function geneRelationsContent(name, chosen) {
  const entries = relationsOfGene(name).map((relation) => {
    const other = endsOf(relation).find((end) => end.gene !== name);
    const label = other.module ? moduleLabel(other.module) : relationLabel(relation);
    return { label, relation, pick: () => update({ geneRelation: relation }) };
  });
  if (entries.length === 0) return undefined;
  const leftOut = (noun, total, test) => {
    const drawn = entries.filter(({ relation }) => relation.selected && test(relation)).length;
    return drawn < total && `Drawn: ${formatCount(drawn)} of its ${countOf(total, noun)}.`;
  };
  const gene = geneRows.get(name);
  return {
    title: `Relations of ${geneLabel(name)}`,
    caption: prose(
      leftOut("changed module relation", gene?.module_changes, (relation) => "module" in relation),
      leftOut("selected edge", gene?.degree, (relation) => "source" in relation),
    ),
    draw: (width) => drawRelations(entries, width, { axisTitle: capitalised(run.measure), chosen }),
  };
}

function geneCard() {
  const name = () => state.gene ?? genes[0].gene;
  const relation = () => {
    const relations = relationsOfGene(name());
    return state.geneRelation ?? relations.find((each) => each.selected) ?? relations[0];
  };
  const watches = ["gene", "geneRelation"];
  const answer = derived(html("div", { class: "card answer-card", id: "gene-answer", role: "status" }), ["gene"], () =>
    geneAnswer(name()),
  );
  const level = figure({ name: "level", watches: ["gene"], content: () => geneLevelContent(name()) });
  const hint = "Click a row for the plot behind it.";
  const relations = figure({
    name: "relations",
    watches,
    hint,
    content: () => geneRelationsContent(name(), relation()),
  });
  return html(
    "div",
    { class: "with-side", id: "gene-card" },
    html("div", { class: "stacked" }, beside("row", answer, level), relations),
    evidenceFigure("gene-evidence", watches, relation),
  );
}

function geneSearch() {
  const suggestions = html("datalist", { id: "gene-suggestions" });
  const input = ({ target }) => {
    const labels = new Set(target.value.trim() ? genesLike(target.value.trim()).map(geneLabel) : []);
    refill(
      suggestions,
      [...labels].map((value) => html("option", { value })),
    );
  };
  const search = ({ target }) => {
    const query = target.value.trim();
    if (query) showGene(genesNamed(query)[0] ?? query);
    target.value = "";
  };
  const keydown = (event) => event.key === "Enter" && search(event);
  // Leaving the field changes it too, and must not move the page under the pointer.
  const change = (event) => event.target === document.activeElement && search(event);
  const words = { placeholder: "Find a gene", "aria-label": "Find a gene" };
  return [html("input", { type: "search", list: suggestions.id, ...words, input, change, keydown }), suggestions];
}
