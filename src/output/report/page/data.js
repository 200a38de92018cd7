// The results, as the program embedded them.

const embedded = JSON.parse(document.getElementById("data").textContent);
const run = embedded.run;
const changeColours = embedded.colours;

/** A table as an array of rows, with `total`, its length before it was cut to fit the page. */
function readTable(name) {
  const { columns, total } = embedded.tables[name] ?? { columns: {}, total: 0 };
  const names = Object.keys(columns);
  const rows = (columns[names[0]] ?? []).map((_, index) => {
    const row = {};
    for (const column of names) row[column] = columns[column][index];
    return row;
  });
  return Object.assign(rows, { names, total });
}

const edges = readTable("edges");
const genes = readTable("genes");
const samples = readTable("data/samples");
const geneRows = new Map(genes.map((gene) => [gene.gene, gene]));

/** The selected edges, and then the candidates that have any evidence. */
const rankedEdges = [
  ...edges.filter((edge) => edge.selected),
  ...edges.filter((edge) => !edge.selected && edge.score > 0),
];

const groups = [
  { key: "case", name: run.case, colour: changeColours.gained },
  { key: "control", name: run.control, colour: changeColours.lost },
];

/** What an edge that is not selected is called. */
const unselectedWord = run.rule === "fdr" ? "not significant" : "not selected";

/** A gene's value in each of `samples`, or undefined if the page does not hold them. */
function valuesOf(name) {
  if (!Object.hasOwn(embedded.values, name)) return undefined;
  return embedded.values[name].map((hundredths) => (hundredths === null ? NaN : hundredths / 100));
}

/** The name in figures: the symbol, where the data has one beside a database identifier. */
function geneLabel(name) {
  const alias = geneRows.get(name)?.alias;
  return alias && /\d{5}|^\d+$/.test(name) ? alias : name;
}

function hasArrow(edge) {
  return edge.direction === "given" || edge.direction === "inferred";
}

function edgeLabel(edge) {
  return `${geneLabel(edge.source)} ${hasArrow(edge) ? "→" : "–"} ${geneLabel(edge.target)}`;
}

function changeLabel(change) {
  if (change === "none") return "of no clear kind";
  return change === "reversed" ? change : `${change} in ${run.case}`;
}
