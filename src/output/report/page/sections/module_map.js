// The map of the modules: a row for each, and for each group the arcs that couple them.

const mostMappedModules = 12;
/** Weaker correlations between modules are left out, unless they changed. */
const leastMappedCoupling = 0.4;
/** More would be a tangle. */
const mostMarkedCouplings = 8;

const pairsOfModule = indexed(modulePairs, (pair) => [pair.first, pair.second]);

/** A module's selected rows among the module genes and the module pairs, strongest first. */
function changesOfModule(module) {
  const strongest = (rows = []) => rows.filter((row) => row.selected).sort((a, b) => b.score - a.score);
  return { ofGenes: strongest(rowsOfModule.get(module)), ofPairs: strongest(pairsOfModule.get(module)) };
}

/** What a gene did with respect to a module. */
function moveOf({ change }) {
  const moves = { gained: "joined", stronger: "joined", lost: "left", weaker: "left", reversed: "reversed" };
  return hasManyGroups ? "moved" : (moves[change] ?? "shifted");
}

function coherenceWords(row) {
  if (hasManyGroups) return `tightest in ${row.case_group}`;
  return `${row.difference > 0 ? "tighter" : "looser"} ${changePlace(row)}`;
}

/** [move, count] for the genes whose relation to a module changed, whether the page holds them or not. */
function movesOf(module) {
  const byMove = indexed(Object.entries(embedded.moveCounts[module] ?? {}), ([change]) => [moveOf({ change })]);
  return [...byMove].sort().map(([move, counts]) => [move, sumOf(counts, ([, count]) => count)]);
}

function movedCount(module) {
  return sumOf(movesOf(module), ([, count]) => count);
}

function changedCouplings(module) {
  return (pairsOfModule.get(module) ?? []).filter((pair) => pair.selected).length;
}

/** What changed in a module, in a few words each. */
function moduleNews(row) {
  const [moves, couplings] = [movesOf(row.module), changedCouplings(row.module)];
  return [
    row.selected && coherenceWords(row),
    moves.length > 0 && `${countOf(movedCount(row.module), "gene")} ${moves.length > 1 ? "moved" : moves[0][0]}`,
    couplings > 0 && `${countOf(couplings, "coupling")} changed`,
  ].filter(Boolean);
}

/** The modules in which most changed come first. */
const modulesByChange = remembered(() => {
  const weight = ({ module, selected }) =>
    10 * selected + Math.log1p(movedCount(module)) + changedCouplings(module) ** 0.5;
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
  const details = news.length > 0 ? news.join(", ") : `${countOf(row.size, "gene")}, no clear change`;
  const name = [
    text(0, y - 2, row.module, { "font-weight": weight, fill: colour }),
    text(32, y - 2, shortened(moduleTheme(row.module), width - 32, 12, weight), {
      "font-weight": weight,
      fill: colour,
    }),
    smallText(32, y + 11, shortened(details.replace(/ changed$/, news.length > 2 ? "" : "$&"), width - 32, 11), {
      fill: row.selected ? "#a84300" : softInk,
    }),
  ];
  const reach = box(0, y - 15, width, 30, { class: "on-screen", "fill-opacity": 0 });
  return pickable(svg("g", {}, reach, name), `${moduleLabel(row.module)}: ${details}`, () => showModule(row.module));
}

function drawCoupling(pair, value, isMarked, [from, to], x, bulge) {
  const path = svg("path", {
    d: `M${rounded(x)},${from}C${rounded(x + bulge)},${from} ${rounded(x + bulge)},${to} ${rounded(x)},${to}`,
    fill: "none",
    stroke: value > 0 ? positiveColour : negativeColour,
    "stroke-width": rounded(couplingWidth(value)),
    "stroke-opacity": isMarked ? 0.9 : 0.13,
  });
  const label = `${relationLabel(pair)}: ${formatFixed(value)}, ${standingLabel(pair)}`;
  return pickable(path, label, () => showModule(pair.first, pair));
}

function couplingWidth(value) {
  return 0.8 + 4.5 * Math.abs(value) ** 1.5;
}

function drawModuleMap(rows, pairs, marked, width) {
  const [top, step] = [22, clamp(330 / rows.length, 31, 46)];
  const nameWidth = clamp(width * (hasManyGroups ? 0.4 : 0.5), 150, 330);
  const columnWidth = (width - nameWidth) / sides.length;
  const ys = new Map(rows.map((row, k) => [row.module, rounded(top + (k + 0.5) * step)]));
  const tightest = extent(rows.flatMap((row) => sides.map(({ key }) => row[key])))[1];
  const radiusOf = (value) =>
    rounded(Math.max(1.5, Math.min(11, columnWidth / 6) * Math.sqrt(Math.max(value, 0) / tightest || 0)));
  const columns = sides.map(({ key, name, colour }, k) => {
    const [left, x] = [nameWidth + k * columnWidth, nameWidth + k * columnWidth + 18];
    const drawn = pairs.filter((pair) => marked.includes(pair) || Math.abs(pair[key]) >= leastMappedCoupling);
    const arcs = sortedBy(drawn, (pair) => Number(marked.includes(pair)), 1).map((pair) => {
      const ends = [ys.get(pair.first), ys.get(pair.second)];
      const span = Math.abs(ends[0] - ends[1]) / (step * (rows.length - 1));
      return drawCoupling(
        pair,
        pair[key],
        marked.includes(pair),
        ends,
        x,
        (4 / 3) * (columnWidth - 28) * (0.12 + 0.88 * span ** 0.75),
      );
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
  const hasUnmarked = pairs.some((pair) => pair.selected && !marked.includes(pair));
  const key = [
    pairs.length > 0 && [lineKey(positiveColour, { "stroke-width": rounded(couplingWidth(0.7)) }), "r = 0.7"],
    pairs.length > 0 && [lineKey(negativeColour, { "stroke-width": rounded(couplingWidth(0.4)) }), "r = −0.4"],
    pairs.length > 0 && [
      lineKey(positiveColour, { "stroke-opacity": 0.13 }),
      hasUnmarked ? "other couplings" : "no clear change",
    ],
    [dotKey("#e9edf2", { r: radiusOf(tightest / 2), stroke: focusColour }), `coherence ${formatFixed(tightest / 2)}`],
    [dotKey(focusColour), "coherence changed"],
  ];
  const names = rows.map((row) => drawModuleName(row, ys.get(row.module), nameWidth));
  return withLegend(width, top + rows.length * step + 2, key, stripes, names, columns);
}

function moduleMapFigure() {
  const rows = inChainOrder(modulesByChange().slice(0, mostMappedModules));
  const isMapped = (module) => rows.some((row) => row.module === module);
  const pairs = modulePairs.filter((pair) => isMapped(pair.first) && isMapped(pair.second));
  const marked = pairs.filter((pair) => pair.selected).slice(0, mostMarkedCouplings);
  const caption = prose(
    "A module is a set of genes that rise and fall together.",
    rows.length < modules.total && `These are the ${rows.length} of ${modules.total} that changed most.`,
    marked.length > 0 &&
      `Dark arcs: couplings that changed${marked.length < modulePairs.selected ? ` (${marked.length} of ${modulePairs.selected})` : ""}.`,
    pairs.length > 0 &&
      `Pale arcs: ${marked.length > 0 ? "other " : ""}correlations of ${leastMappedCoupling} or more.`,
  );
  const draw = (width) => drawModuleMap(rows, pairs, marked, width);
  const content = () => ({ title: "Modules and how they couple", caption, draw });
  return figure({ name: "module-map", hint: "Click a module or an arc.", content });
}
