// The leading gene sets under each test, and their table.

const pathways = readTable("pathways");
const hasCoherence = pathways.names.includes("score");
const pathwayMembers = readTable("members");

/** The tested genes of each set, most rewired first, or only those with selected edges if the page lacks the rest. */
const genesOfSet = new Map(
  pathways.map((set, k) => {
    const rows = pathwayMembers[k]?.rows.split(" ").sort((a, b) => a - b);
    return [set.pathway, (rows?.map((row) => genes[row]?.gene) ?? set.genes.split(", ")).filter(Boolean)];
  }),
);

function showPathway({ pathway }) {
  showGeneSet(pathway, genesOfSet.get(pathway));
}

/** Permutations give many sets the same p-value. Among those, the set that changed most comes first. */
function leadingSets(column) {
  const ofGenes = (set) => meanOf(genesOfSet.get(set.pathway), (name) => geneRows.get(name)?.score ?? 0) || 0;
  const tested = pathways.filter((set) => (set[column] ?? 1) < 1);
  const strongest = sortedBy(tested, (set) => set.score ?? ofGenes(set) * Math.sqrt(set.tested), -1);
  return sortedBy(strongest, (set) => set[column], 1);
}

/** Each test's prefix among the columns, its name, and what it asks. */
function pathwayTests() {
  const enrichment = `The test asks whether a set holds more of these genes than chance would give among the tested genes.
    The counts are such genes, out of the set's tested genes.`;
  const whole = hasCoherence
    ? [
        "Change in coherence",
        "The test asks whether a set's genes go together more or less closely, against permuted labels.",
      ]
    : ["Rewiring of the whole set", "The test compares the scores of a set's genes with those under permuted labels."];
  const tests = [
    ["rewiring_", ...whole],
    [
      "competitive_",
      "Change beyond other genes",
      "The test asks whether a set changed more than random sets of its size.",
    ],
    ["", "Genes with selected edges", enrichment],
    ["case_", `Genes whose edges are mostly in ${sideTitles.case}`, enrichment],
    ["control_", `Genes whose edges are mostly in ${sideTitles.control}`, enrichment],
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
      label: setLabel(best.pathway) + (members.length > 1 ? ` (and ${members.length - 1} alike)` : ""),
    };
  });
}

function drawCoherence(prefix, width) {
  const entries = distinctSets(leadingSets(`${prefix}p_value`), `${prefix}p_value`)
    .slice(0, 12)
    .map((set) => {
      const q = set[`${prefix}q_value`];
      const note = `${countOf(set.tested, "gene")}, ${qText({ q_value: q })}`;
      return { label: set.label, note, relation: { ...set, selected: q <= run.fdr }, pick: () => showPathway(set) };
    });
  return drawRelations(entries, width, { axisTitle: "Coherence: how closely the set's genes go together" });
}

function drawPathways([prefix, testName], width) {
  if (hasCoherence && !(`${prefix}hits` in pathways[0])) return drawCoherence(prefix, width);
  const [p, q] = [`${prefix}p_value`, `${prefix}q_value`];
  const leading = distinctSets(leadingSets(p), p).slice(0, 12);
  const evidence = (set) => -Math.log10(Math.max(set[p], 1e-300));
  // On a phone, each name stands above its bar.
  const narrow = width < 560;
  const left = narrow ? 4 : Math.min(width * 0.5, extent(leading.map((set) => textWidth(set.label)))[1] + 14);
  const [step, right] = [narrow ? 34 : 22, width - 125];
  const bottom = leading.length * step + 4;
  const x = scaleOf({ domain: [0, Math.max(evidence(leading[0]), 2)] }, left, right);
  const bars = leading.map((set, row) => {
    const y = (row + 1) * step - 16;
    const hits = set[`${prefix}hits`];
    const count = hits === undefined ? countOf(set.tested, "gene") : `${hits} of ${set.tested}`;
    const colour = set[q] <= run.fdr ? changeColours.lost : faintInk;
    const name = narrow
      ? text(left, y - 4, shortened(set.label, width - left))
      : text(left - 8, y + 11, shortened(set.label, left - 10), { "text-anchor": "end" });
    const parts = [
      name,
      svg("rect", { x: left, y, width: rounded(x(evidence(set)) - left), height: 14, fill: colour }),
      text(x(evidence(set)) + 5, y + 11, `${count}, q = ${formatNumber(set[q], 2)}`, {
        "font-size": 11,
        fill: softInk,
      }),
    ];
    return pickable(svg("g", {}, parts), set.pathway, () => showPathway(set));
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
  const test = () => state.pathwayTest ?? tests[0];
  const caption = () =>
    prose(
      `The leading sets of ${formatCount(pathways.total)}; of two with one p-value, the more changed is first.`,
      test()[2],
    );
  return figure({
    name: "pathways",
    watches: ["pathwayTest"],
    controls: stateMenu(
      "Test",
      "pathwayTest",
      tests.map((each) => [each, each[1]]),
      { current: test },
    ),
    content: () => ({ title: "Leading gene sets", caption: caption(), draw: (width) => drawPathways(test(), width) }),
  });
}

function pathwaySection() {
  if (pathways.length === 0) return undefined;
  const tests = pathwayTests();
  const table = dataTable({
    name: "pathways",
    title: "Gene sets",
    rows: pathways,
    hidden: [
      "description",
      "size",
      "expected",
      "score",
      ...pathways.names.filter((key) => /p_value$|_hits$/.test(key)),
    ],
    leading: [
      "pathway",
      "tested",
      ...sides.map(({ key }) => key),
      "difference",
      "rewiring_q_value",
      "competitive_q_value",
    ],
    titles: {
      rewiring_q_value: hasCoherence ? "Change q" : "Rewiring q",
      hits: "With edges",
      q_value: "Edges q",
      case_q_value: `${sideTitles.case} q`,
      control_q_value: `${sideTitles.control} q`,
      genes: "Genes with edges",
    },
    cells: {
      pathway: (set) => linkButton(set.pathway, () => showPathway(set)),
      genes: (set) => set.genes.split(", ").map(geneLabel).join(", "),
    },
    genesOf: (set) => genesOfSet.get(set.pathway),
    titleOf: (set) => set.pathway,
    note: prose(
      hasCoherence && "Each group's column is the set's coherence.",
      "Click a set for its genes and their best edges. Search for a gene to find its sets.",
    ),
  });
  return { title: "Pathways", content: [tests.length > 0 && pathwayFigure(tests), table] };
}
