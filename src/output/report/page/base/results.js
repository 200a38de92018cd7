// The results, as the program embedded them.

const embedded = JSON.parse(document.getElementById("data").textContent);
const run = embedded.run;
const changeColours = embedded.colours;

/** A table as an array of rows. Its `total` and `selected` count the rows before it was cut to fit the page. */
function readTable(name) {
  const { columns = {}, total = 0, selected = 0 } = embedded.tables[name] ?? {};
  const names = Object.keys(columns);
  const cells = names.map((key) => columns[key].codes?.map((code) => columns[key].words[code]) ?? columns[key]);
  const rows = (cells[0] ?? []).map((_, index) => {
    const row = {};
    names.forEach((key, k) => (row[key] = cells[k][index]));
    return row;
  });
  return Object.assign(rows, { names, total, selected });
}

/** A map from each key to its items. `keysOf` gives the keys of an item. */
function indexed(items, keysOf) {
  const index = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) (index.get(key) ?? index.set(key, []).get(key)).push(item);
  }
  return index;
}

const edges = readTable("edges");
const genes = readTable("genes");
const samples = readTable("data/samples");
const modules = readTable("modules");
const moduleGenes = readTable("module_genes");
const modulePairs = readTable("module_pairs");
const moduleSets = readTable("module_sets");
/** The genes of the input that have no row in `genes`. Those without a `reason` were tested, but did not fit. */
const unlistedGenes = readTable("unlisted");

const geneRows = new Map(genes.map((gene) => [gene.gene, gene]));
const unlistedRows = new Map(unlistedGenes.map((gene) => [gene.gene, gene]));
const moduleRows = new Map(modules.map((row) => [row.module, row]));
const edgesOfGene = indexed(edges, (edge) => [edge.source, edge.target]);

/** The selected edges, and then the candidates that have any evidence and no other explanation. */
const rankedEdges = [
  ...edges.filter((edge) => edge.selected),
  ...edges.filter((edge) => !edge.selected && !edge.explanation && edge.score > 0),
];

/** A column of one of the embedded matrices in each of `samples`, or undefined if the page lacks it. */
function plotted(part, name) {
  if (!Object.hasOwn(embedded[part] ?? {}, name)) return undefined;
  const [least, greatest, letters] = embedded[part][name];
  const digit = (place) => (letters[place] === "-" ? NaN : letters.charCodeAt(place) - 65);
  return samples.map((_, row) => least + ((greatest - least) * (26 * digit(2 * row) + digit(2 * row + 1))) / 675);
}
