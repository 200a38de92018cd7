// The map of the modules: a row for each, and for each group the arcs that couple them.

const mostMappedModules = 12;
/** Weaker correlations between modules are left out, unless they changed. */
const leastMappedCoupling = 0.3;

const pairsOfModule = indexed(modulePairs, (pair) => [pair.first, pair.second]);

/** A module's selected rows among the module genes and the module pairs, strongest first. */
function changesOfModule(module) {
  const strongest = (rows = []) =>
    rows
      .filter((row) => row.selected)
      .sort((a, b) => a.q_value - b.q_value || Math.abs(b.difference) - Math.abs(a.difference));
  return { ofGenes: strongest(rowsOfModule.get(module)), ofPairs: strongest(pairsOfModule.get(module)) };
}

/** What a gene did with respect to a module. */
function moveOf({ change }) {
  const moves = { gained: "joined", stronger: "joined", lost: "left", weaker: "left", reversed: "reversed" };
  return (!hasManyGroups && moves[change]) || "moved";
}

function coherenceWords(row) {
  if (hasManyGroups) return `tightest in ${row.case_group}`;
  return `${row.difference > 0 ? "tighter" : "looser"} ${changePlace(row)}`;
}

/** What changed in a module, in a few words each. */
function moduleNews(row) {
  const { ofGenes, ofPairs } = changesOfModule(row.module);
  const moves = [...indexed(ofGenes, (gene) => [moveOf(gene)])].sort();
  return [
    row.selected && coherenceWords(row),
    moves.map(([move, rows], k) => `${k === 0 ? countOf(rows.length, "gene") : rows.length} ${move}`).join(", "),
    ofPairs.length > 0 && `${countOf(ofPairs.length, "coupling")} changed`,
  ].filter(Boolean);
}

/** The modules in which most changed come first. */
const modulesByChange = remembered(() => {
  const weight = ({ module, selected }) => {
    const { ofGenes, ofPairs } = changesOfModule(module);
    return 3 * selected + Math.sqrt(ofGenes.length) + Math.sqrt(ofPairs.length);
  };
  return sortedBy(modules, weight, -1);
});

function couplingOf(pair) {
  return Math.max(...sides.map(({ key }) => Math.abs(pair[key])));
}

/** Puts each module next to the one that it is most coupled with, so that the arcs are short. */
function inChainOrder([first, ...rest]) {
  const closeness = (a, b) => {
    const pair = pairsOfModule.get(a.module)?.find((each) => each.first === b.module || each.second === b.module);
    return pair ? couplingOf(pair) : 0;
  };
  const chain = [first];
  while (rest.length > 0) {
    const nearness = rest.map((row) => closeness(chain.at(-1), row));
    chain.push(...rest.splice(nearness.indexOf(Math.max(...nearness)), 1));
  }
  return chain;
}

function drawModuleName(row, y, width) {
  const news = moduleNews(row);
  const [weight, colour] = news.length > 0 ? ["bold", ink] : ["normal", softInk];
  const details = news.length > 0 ? news.join(" · ") : `${countOf(row.size, "gene")}, no clear change`;
  const name = [
    text(0, y - 2, row.module, { "font-weight": weight, fill: colour }),
    text(32, y - 2, shortened(moduleTheme(row.module), width - 32, 12, weight), {
      "font-weight": weight,
      fill: colour,
    }),
    smallText(32, y + 11, shortened(details, width - 32, 11), news.length > 0 ? { fill: "#a84300" } : {}),
  ];
  const reach = box(0, y - 15, width, 30, { class: "on-screen", "fill-opacity": 0 });
  return pickable(svg("g", {}, reach, name), `${moduleLabel(row.module)}: ${details}`, () => showModule(row.module));
}

function drawCoupling(pair, value, [from, to], x, bulge) {
  const path = svg("path", {
    d: `M${rounded(x)},${from}C${rounded(x + bulge)},${from} ${rounded(x + bulge)},${to} ${rounded(x)},${to}`,
    fill: "none",
    stroke: value > 0 ? positiveColour : negativeColour,
    "stroke-width": rounded(couplingWidth(value)),
    "stroke-opacity": pair.selected ? 0.9 : 0.16,
  });
  const label = `${relationLabel(pair)}: ${formatFixed(value)}, ${standingLabel(pair)}`;
  return pickable(path, label, () => showModule(pair.first, pair));
}

function couplingWidth(value) {
  return 0.3 + 5 * Math.abs(value) ** 1.5;
}

function drawModuleMap(rows, width) {
  const [top, step] = [22, clamp(330 / rows.length, 31, 46)];
  const nameWidth = clamp(width * 0.46, 150, 300);
  const columnWidth = (width - nameWidth) / sides.length;
  const ys = new Map(rows.map((row, k) => [row.module, rounded(top + (k + 0.5) * step)]));
  const pairs = modulePairs.filter((pair) => ys.has(pair.first) && ys.has(pair.second));
  const tightest = extent(rows.flatMap((row) => sides.map(({ key }) => row[key])))[1];
  const radiusOf = (value) =>
    rounded(Math.max(1.5, Math.min(11, columnWidth / 6) * Math.sqrt(Math.max(value, 0) / tightest || 0)));
  const columns = sides.map(({ key, name, colour }, k) => {
    const [left, x] = [nameWidth + k * columnWidth, nameWidth + k * columnWidth + 18];
    const drawn = pairs.filter((pair) => pair.selected || Math.abs(pair[key]) >= leastMappedCoupling);
    const arcs = sortedBy(drawn, (pair) => Number(pair.selected), 1).map((pair) => {
      const ends = [ys.get(pair.first), ys.get(pair.second)];
      const span = Math.abs(ends[0] - ends[1]) / (step * (rows.length - 1));
      return drawCoupling(pair, pair[key], ends, x, (4 / 3) * (columnWidth - 28) * (0.12 + 0.88 * span ** 0.75));
    });
    const nodes = rows.map((row) =>
      svg("circle", {
        cx: rounded(x),
        cy: ys.get(row.module),
        r: radiusOf(row[key]),
        stroke: focusColour,
        fill: row.selected ? focusColour : "#e9edf2",
      }),
    );
    const rule = segment(left + 6, 19, left + columnWidth - 4, 19, { stroke: colour, "stroke-width": 2 });
    return [heading(left + 6, 12, name, columnWidth - 10), rule, arcs, nodes];
  });
  const stripes = rows.map((_, k) => k % 2 === 1 && box(0, top + k * step, width, step, { fill: "#f5f7f9" }));
  const key = [
    pairs.length > 0 && [lineKey(positiveColour, { "stroke-width": rounded(couplingWidth(0.7)) }), "r = 0.7"],
    pairs.length > 0 && [lineKey(negativeColour, { "stroke-width": rounded(couplingWidth(0.4)) }), "r = −0.4"],
    pairs.length > 0 && [lineKey(positiveColour, { "stroke-opacity": 0.16 }), "no clear change"],
    [dotKey("#e9edf2", { r: radiusOf(tightest / 2), stroke: focusColour }), `coherence ${formatFixed(tightest / 2)}`],
    [dotKey(focusColour), "coherence changed"],
  ];
  const names = rows.map((row) => drawModuleName(row, ys.get(row.module), nameWidth));
  return withLegend(width, top + rows.length * step + 2, key, stripes, names, columns);
}

function moduleMapFigure() {
  const rows = inChainOrder(modulesByChange().slice(0, mostMappedModules));
  const caption = prose(
    `A module is a set of genes that rise and fall together. Arcs join modules whose scores correlate by
    ${leastMappedCoupling} or more, or whose correlation changed.`,
    rows.length < modules.total && `These are the ${rows.length} of ${modules.total} modules that changed most.`,
  );
  const content = () => ({
    title: "Modules and how they couple",
    caption,
    draw: (width) => drawModuleMap(rows, width),
  });
  return figure({ name: "module-map", hint: "Click a module or an arc.", content });
}
