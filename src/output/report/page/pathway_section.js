// The leading gene sets under each test, and their table.

const pathways = readTable("pathways");

/** Each test's prefix among the columns, and its name. */
function pathwayTests() {
  const tests = [
    ["", "Genes with selected edges"],
    ["case_", `Genes whose edges are mostly in ${run.case}`],
    ["control_", `Genes whose edges are mostly in ${run.control}`],
    ["rewiring_", "Rewiring of the whole set"],
  ];
  return tests.filter(([prefix]) => pathways.some((set) => (set[`${prefix}p_value`] ?? 1) < 1));
}

/** Collections nest their sets, so several often come down to the same genes. The shortest name stands for them all. */
function distinctSets(sets, column) {
  const alike = new Map();
  for (const set of sets) {
    const key = set.hits > 0 ? [set.tested, set[column], set.genes].join() : set;
    if (!alike.has(key)) alike.set(key, []);
    alike.get(key).push(set);
  }
  return [...alike.values()].map((members) => {
    const best = members.reduce((a, b) => (b.pathway.length < a.pathway.length ? b : a));
    return {
      ...best,
      pathway: members.length > 1 ? `${best.pathway} (and ${members.length - 1} alike)` : best.pathway,
    };
  });
}

function drawPathways([prefix, testName], width) {
  const [p, q] = [`${prefix}p_value`, `${prefix}q_value`];
  const leading = distinctSets(
    sortedBy(
      pathways.filter((set) => (set[p] ?? 1) < 1),
      p,
      1,
    ),
    p,
  ).slice(0, 12);
  const evidence = (set) => -Math.log10(Math.max(set[p], 1e-300));
  // On a phone, each name stands above its bar.
  const narrow = width < 560;
  const left = narrow ? 4 : Math.min(width * 0.5, extent(leading.map((set) => textWidth(set.pathway)))[1] + 14);
  const [step, right] = [narrow ? 34 : 22, width - 125];
  const bottom = leading.length * step + 4;
  const x = scaleOf({ domain: [0, Math.max(evidence(leading[0]), 2)] }, left, right);
  const bars = leading.map((set, row) => {
    const y = (row + 1) * step - 16;
    const hits = set[`${prefix}hits`];
    const count = hits === undefined ? countOf(set.tested, "gene") : `${hits} of ${set.tested}`;
    const colour = set[q] <= run.fdr ? changeColours.lost : faintInk;
    const name = narrow
      ? text(left, y - 4, shortened(set.pathway, width - left))
      : text(left - 8, y + 11, shortened(set.pathway, left - 10), { "text-anchor": "end" });
    return [
      fill(name, {}, [svg("title", {}, set.pathway)]),
      svg("rect", { x: left, y, width: rounded(x(evidence(set)) - left), height: 14, fill: colour }),
      text(x(evidence(set)) + 5, y + 11, `${count}, q = ${formatNumber(set[q], 2)}`, {
        "font-size": 11,
        fill: softInk,
      }),
    ];
  });
  const entries = [
    [dotKey(changeColours.lost), `q ≤ ${run.fdr}`],
    [dotKey(faintInk), "not significant"],
  ];
  return withLegend(
    width,
    bottom + 40,
    entries,
    bars,
    bottomAxis(x, left, right, bottom, narrow ? "−log10 p" : `${testName}, −log10 p`),
  );
}

function pathwayFigure(tests) {
  let [test] = tests;
  const controls = menu(
    "Test",
    tests.map((each) => [each, each[1]]),
    (chosen) => {
      test = chosen;
      card.redraw();
    },
  );
  const caption = `Over-representation asks whether a set holds more of the genes with selected edges than chance would
    give among the tested genes; the counts are such genes, out of the set's tested genes. Rewiring of the whole set
    compares its genes' scores with those under permuted groups.`;
  const draw = (width) => drawPathways(test, width);
  const card = figure({ name: "pathways", title: "Leading gene sets", caption, controls, draw });
  return card;
}

function pathwaySection(explorer) {
  if (pathways.length === 0) return undefined;
  const tests = pathwayTests();
  const show = (set) => explorer.showGeneSet(set.pathway, set.genes.split(", "));
  const table = dataTable({
    name: "pathways",
    title: "Gene sets",
    rows: pathways,
    hidden: ["description", "size", "case_hits", "case_p_value", "control_hits", "control_p_value", "rewiring_p_value"],
    titles: {
      hits: "Rewired",
      case_q_value: `${run.case} q`,
      control_q_value: `${run.control} q`,
      genes: "Rewired genes",
    },
    cells: { pathway: (set) => (set.hits > 0 ? linkButton(set.pathway, () => show(set)) : set.pathway) },
    note: "Click a set for the edges of its genes.",
  });
  return [tests.length > 0 && pathwayFigure(tests), table];
}
