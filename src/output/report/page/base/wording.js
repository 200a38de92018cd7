// The names of genes, modules and findings, which are the same throughout the page.

/** What a finding that is not selected is called. */
const unselectedWord = run.rule === "fdr" ? "not significant" : "not selected";

/** The symbol, where the data has one beside an identifier. */
function geneLabel(name) {
  const row = geneRows.get(name) ?? unlistedRows.get(name);
  return row?.symbol || (/\d{5}|^\d+$/.test(name) && row?.alias) || name.replace(/(?<=.)[_|]ENS[A-Z]*G[\d.]+$/, "");
}

/** Every gene of the input, under each of its names in lower case. */
const genesBySpelling = indexed(
  new Set([...geneRows.keys(), ...unlistedRows.keys(), ...edgesOfGene.keys()]),
  (name) => {
    const row = geneRows.get(name) ?? unlistedRows.get(name);
    return new Set([name, geneLabel(name), row?.alias].filter(Boolean).map((spelling) => spelling.toLowerCase()));
  },
);

/** The genes of exactly this name, in any letter case. */
function genesNamed(query) {
  const found = genesBySpelling.get(query.toLowerCase()) ?? [];
  return found.includes(query) ? [query, ...found.filter((name) => name !== query)] : found;
}

/** Genes whose names hold the query, with those that start with it first. */
function genesLike(query) {
  const wanted = query.toLowerCase();
  const spellings = [...genesBySpelling.keys()].filter((spelling) => spelling.includes(wanted));
  spellings.sort((a, b) => b.startsWith(wanted) - a.startsWith(wanted) || a.length - b.length);
  return [...new Set(spellings.slice(0, 10).flatMap((spelling) => genesBySpelling.get(spelling)))];
}

const rowsOfModule = indexed(moduleGenes, (row) => [row.module]);
const moduleRowsOfGene = indexed(moduleGenes, (row) => [row.gene]);

/** A module's rows of `moduleGenes` that are members, leading ones first. */
function membersOf(module) {
  const members = (rowsOfModule.get(module) ?? []).filter((row) => row.weight !== 0);
  return members.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

/** HALLMARK_G2M_CHECKPOINT reads better without its underscores. */
function setLabel(name) {
  return name.replace(/^HALLMARK_/, "").replaceAll("_", " ");
}

/** A module's best gene set, or else its leading genes. */
function moduleTheme(module) {
  const { label, genes: leading = "" } = moduleRows.get(module) ?? {};
  return label ? setLabel(label) : leading.split(/,\s*/).slice(0, 3).map(geneLabel).join(", ");
}

function moduleLabel(module) {
  return moduleTheme(module) ? `${module} (${moduleTheme(module)})` : module;
}

function hasArrow(edge) {
  return edge.direction === "given" || edge.direction === "inferred";
}

/** The two things that a row of edges, module genes or module pairs relates. Each is { gene } or { module }. */
function endsOf(relation) {
  if ("source" in relation) return [{ gene: relation.source }, { gene: relation.target }];
  if ("gene" in relation) return [{ module: relation.module }, { gene: relation.gene }];
  return [{ module: relation.first }, { module: relation.second }];
}

function endLabel({ gene, module }) {
  return module ?? geneLabel(gene);
}

function relationLabel(relation) {
  return endsOf(relation)
    .map(endLabel)
    .join(hasArrow(relation) ? " → " : " – ");
}

/** Where a change is seen. With several groups, each row has its own highest and lowest. */
function changePlace(row) {
  if (trait) return `as ${trait} rises`;
  if (!hasManyGroups) return `in ${sides[0].name}`;
  return row?.case_group ? `in ${row.case_group} against ${row.control_group}` : "in the highest group";
}

function changeLabel(change, row) {
  if (change === "none") return "of no clear kind";
  return change === "reversed" ? change : `${change} ${changePlace(row)}`;
}

/** What else accounts for the change of an edge, a gene or a module, as a clause. */
function explanationWords({ explanation, source }) {
  const [, kind, subject] = /^(module|edge|spread of|silent|) ?(.*)$/s.exec(explanation);
  const named = {
    module: () =>
      `${source === undefined ? "it follows" : "both genes follow"} the module ${moduleLabel(subject)}, which changed`,
    edge: () => `it echoes the edge ${subject.split(" - ").map(geneLabel).join(" – ")}`,
    "spread of": () => `${geneLabel(subject)} varies more or less, and its partner responds as before`,
    silent: () => `${geneLabel(subject)} is off, or at the assay's floor, in one group`,
  };
  const plain = {
    noise: "one group was measured less exactly",
    "same locus": "the two are probes of one gene, or overlap in the genome",
  };
  return named[kind]?.() ?? plain[explanation] ?? explanation;
}

/** An explanation as the tables give it, but with symbols. */
function explanationLabel(explanation) {
  return explanation.replace(
    /^(edge|spread of|silent) (.*)$/s,
    (_, kind, subject) => `${kind} ${subject.split(" - ").map(geneLabel).join(" – ")}`,
  );
}

/** In a few words, whether a relation is a finding, and of what kind. */
function standingLabel(relation, change = relation.change) {
  if (relation.explanation) return explanationLabel(relation.explanation);
  if (!relation.selected) return unselectedWord;
  const kind = hasManyGroups ? `highest in ${relation.case_group}` : relation.change !== "none" && change;
  return [kind, qText(relation)].filter(Boolean).join(", ") || "selected";
}
