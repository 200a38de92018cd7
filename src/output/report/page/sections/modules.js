// One module: its genes' correlations in each group, what joined and left it, and what it follows. Then their tables.

const mostHeatMapGenes = 26;
const mostMovedGenes = 14;
const moduleSets = readTable("module_sets");

function chosenModule() {
  return moduleRows.get(state.module) ?? modulesByChange()[0];
}

/** Blocks of { name, rows }: the leading members, and then the genes that moved in each way. */
function heatMapBlocks(module) {
  const isHeld = ({ gene }) => Object.hasOwn(embedded.analysed ?? {}, gene);
  const moved = changesOfModule(module)
    .ofGenes.filter(isHeld)
    .slice(0, mostHeatMapGenes / 2 - 1);
  const members = membersOf(module)
    .filter((row) => isHeld(row) && !moved.includes(row))
    .slice(0, mostHeatMapGenes - moved.length);
  const bySign = (rows, value) => sortedBy(rows, (row) => Math.sign(value(row)), -1);
  const moves = [...indexed(moved, (row) => [moveOf(row)])].sort();
  return [
    { name: "leading members", rows: bySign(members, (row) => row.weight) },
    ...moves.map(([name, rows]) => ({ name, rows: bySign(rows, (row) => row.case + row.control) })),
  ].filter(({ rows }) => rows.length > 0);
}

function drawHeatMaps(blocks, width) {
  const gap = 5;
  const lines = blocks.flatMap(({ rows }, block) =>
    rows.map((row) => ({ ...row, block, scores: plotted("analysed", row.gene) })),
  );
  const labelWidth = Math.min(extent(lines.map(({ gene }) => textWidth(geneLabel(gene), 10, "bold")))[1] + 6, 100);
  const margin = labelWidth + 16;
  const gaps = gap * (blocks.length - 1);
  const cellAt = (each) => Math.min((each - gaps) / lines.length, 17);
  const rowAt = (each) => Math.max(cellAt(each), 11);
  const grid = panelGrid(
    strata.length,
    Math.min(width - margin, strata.length * (17 * lines.length + gaps + 40)),
    4.5 * lines.length,
    (each) => 20 + gaps + rowAt(each) * lines.length,
    14,
  );
  const [cell, rowHeight] = [cellAt(grid.width), rowAt(grid.width)];
  const [xOf, yOf] = [(k) => k * cell + gap * lines[k].block, (k) => 20 + k * rowHeight + gap * lines[k].block];
  const names = () => [
    lines.map(({ gene, selected }, k) => {
      const style = { "text-anchor": "end", "font-size": 10, "font-weight": selected ? "bold" : undefined };
      const name = text(-4, yOf(k) + rowHeight / 2 + 3.5, shortened(geneLabel(gene), labelWidth - 4, 10), style);
      return pickable(svg("g", {}, name), geneLabel(gene), () => showGene(gene));
    }),
    blocks.map(({ name, rows }, block) => {
      const [from, length] = [yOf(lines.findIndex((line) => line.block === block)), rows.length * rowHeight];
      const upright = { "text-anchor": "middle", transform: "rotate(-90)", "font-size": 10 };
      return [
        segment(13 - margin, from + 1, 13 - margin, from + length - 1, { stroke: faintInk }),
        smallText(-from - length / 2, 9 - margin, shortened(name, Math.max(length + gap, 30), 10), upright),
      ];
    }),
  ];
  const matrices = strata.map(({ rows }) =>
    lines.map((a) => lines.map((b) => (a === b ? 0 : fitLine(a.scores, b.scores, rows).correlation))),
  );
  // The correlations of single cells are all small.
  const limit = clamp(Math.ceil(10 * extent(matrices.flat(2).map(Math.abs))[1]) / 10, 0.3, 1);
  const panels = strata.map(({ name }, k) => {
    const square = (r, i, j) =>
      box(xOf(j), yOf(i), cell + 0.3, rowHeight + 0.3, { fill: i === j ? "#dde2e8" : heatColour(r / limit) });
    const cells = matrices[k].map((row, i) => row.map((r, j) => square(r, i, j)));
    return grid.place(
      k,
      heading(0, 13, name, grid.width),
      svg("g", { class: "cells" }, cells),
      k % grid.columns === 0 && names(),
    );
  });
  const bar = colourBar("Correlation", [-limit, limit].map(tickText), (share) => heatColour(2 * share - 1));
  return canvas(width, grid.height + 26, shifted(margin, 0, panels, shifted(0, grid.height + 8, bar)));
}

function heatMapContent({ module, size }) {
  const blocks = heatMapBlocks(module);
  const drawn = blocks.flatMap(({ rows }) => rows);
  const title = `Correlations among the genes of ${module}`;
  if (drawn.length < 2) {
    const draw = (width) => messageCanvas(width, 160, "This page holds the values of the leading modules only.");
    return { title, caption: "", draw };
  }
  const [members, moved] = [drawn.filter((row) => row.weight !== 0).length, drawn.filter((row) => row.selected).length];
  const caption = prose(
    `${members} of its ${countOf(size, "member")} are drawn, in the same order across and down.`,
    moved > 0 && `In bold are ${moved} of the ${countOf(movedCount(module), "gene")} whose relation to it changed.`,
    samplesShownNote(),
  );
  return { title, caption, draw: (width) => drawHeatMaps(blocks, width) };
}

function moduleAnswer(row) {
  const sets = moduleSets.filter((set) => set.module === row.module && set.q_value <= run.fdr).slice(0, 4);
  const setLink = ({ pathway }) =>
    genesOfSet.has(pathway) ? linkButton(setLabel(pathway), () => showPathway({ pathway })) : setLabel(pathway);
  const members = membersOf(row.module).map(({ gene }) => gene);
  const coherences = listed(sides.map(({ key, name }) => `${formatFixed(row[key])} ${trait ? "at" : "in"} ${name}`));
  const moves = movesOf(row.module);
  const test = qText(row) && ` (${qText(row)})`;
  const points = [
    `Its coherence is ${coherences}: ${row.selected ? coherenceWords(row) : "no clear change"}${test}.`,
    moves.length > 1 &&
      `Of the genes that moved, ${listed(moves.map(([move, count]) => `${formatCount(count)} ${move}`))}.`,
    geneLevelWords(row),
    row.explanation && `Its change is not rewiring: ${explanationWords(row.explanation)}.`,
    row.tracks && `It follows “${row.tracks}”, which accounts for ${formatPercent(row.tracks_share)} of its score.`,
    ["Leading genes: ", separated(members.slice(0, 8).map(geneLink)), "."],
    sets.length > 0 && ["Gene sets: ", separated(sets.map((set) => [setLink(set), ` (${set.hits} genes)`])), "."],
  ];
  const news = moduleNews(row);
  return [
    html(
      "h3",
      { class: "subject" },
      row.module,
      html("small", {}, ` ${moduleTheme(row.module)} · ${countOf(row.size, "gene")}`),
    ),
    html("p", { class: "verdict" }, news.length > 0 ? `${capitalised(news.join("; "))}.` : "No clear change."),
    html(
      "ul",
      {},
      points.filter(Boolean).map((point) => html("li", {}, point)),
    ),
    linkButton("Show its genes' edges in the network", () => {
      const inModule = new Set(members);
      showGeneSet(
        moduleLabel(row.module),
        genes.map(({ gene }) => gene).filter((gene) => inModule.has(gene)),
      );
    }),
  ];
}

function followsFigure() {
  const columns = [traitColumn, ...otherColumns].filter(Boolean);
  if (columns.length === 0 || !embedded.moduleScores) return undefined;
  const scores = () => plotted("moduleScores", chosenModule().module);
  const column = () =>
    state.moduleColumn ??
    columns.find(({ name }) => name === chosenModule().tracks) ??
    sortedBy(columns, (each) => shareFollowing(scores() ?? [], each), -1)[0];
  const content = () => {
    const { module } = chosenModule();
    return (
      scores() && {
        title: `${module} against ${column().name}`,
        ...againstColumn(scores(), `${module} score`, column()),
      }
    );
  };
  const hint = stateMenu(
    "Column",
    "moduleColumn",
    columns.map((each) => [each, each.name]),
    { current: column },
  );
  return figure({ name: "follows", watches: ["module", "moduleColumn"], hint, content });
}

/** The couplings that changed and the genes that moved, or else the module's closest couplings. */
function relationsOfModule(module) {
  const { ofGenes, ofPairs } = changesOfModule(module);
  const shown = [...ofPairs.slice(0, 5), ...ofGenes.slice(0, mostMovedGenes)];
  if (shown.length > 0) return shown;
  return [...sortedBy(pairsOfModule.get(module) ?? [], couplingOf, -1).slice(0, 3), ...membersOf(module).slice(0, 5)];
}

function moduleChangesContent({ module }, chosen) {
  const { ofGenes, ofPairs } = changesOfModule(module);
  const entries = relationsOfModule(module).map((relation) => {
    const other = endsOf(relation).find((end) => end.module !== module);
    const note = standingLabel(relation, other.gene && moveOf(relation));
    const label = other.module ? moduleLabel(other.module) : endLabel(other);
    return { label, note, relation, pick: () => update({ moduleRelation: relation }) };
  });
  if (entries.length === 0) return undefined;
  const caption = prose(
    ofPairs.length > 0 && `${shareShown(Math.min(5, ofPairs.length), ofPairs.length, "changed coupling")}.`,
    ofGenes.length > 0 &&
      `${shareShown(Math.min(mostMovedGenes, ofGenes.length), movedCount(module), "gene")} whose relation to it changed.`,
    ofGenes.length > 0 &&
      !hasManyGroups &&
      `A gene joined if it follows the module more closely ${changePlace()}, and left if less.`,
    ofPairs.length + ofGenes.length === 0 && "No gene or module changed its relation to it. These are the closest.",
  );
  const draw = (width) =>
    drawRelations(entries, width, { axisTitle: `Correlation with the score of ${module}`, chosen });
  return { title: `What goes with ${module}`, caption, draw };
}

function moduleTables() {
  const link = (key) => (row) =>
    linkButton(row[key], () => showModule(row.module ?? row[key], "size" in row ? undefined : row));
  const table = (name, title, rows, own) =>
    rows.length > 0 && dataTable({ name, title, rows, filters: [selectedFilter(rows)], ...own });
  const folded = (words, content) => content && html("details", {}, html("summary", {}, words), content);
  return [
    table("modules", "All modules", modules, {
      hidden: ["p_value", "score", "tracks_share"],
      titles: { genes: "Leading genes" },
      cells: {
        module: link("module"),
        genes: (row) => row.genes.split(/,\s*/).slice(0, 3).map(geneLabel).join(", "),
        label: ({ label }) => setLabel(label),
      },
      genesOf: (row) => membersOf(row.module).map(({ gene }) => gene),
      note: "Each group's column is the module's coherence: how closely its members go together.",
    }),
    folded(
      "The table of genes and modules",
      table("module_genes", "Genes and modules", moduleGenes, {
        hidden: ["symbol"],
        geneKeys: ["gene"],
        cells: { gene: ({ gene }) => geneLink(gene), module: link("module") },
      }),
    ),
    folded(
      "The table of pairs of modules",
      table("module_pairs", "Pairs of modules", modulePairs, {
        cells: { first: link("first"), second: link("second") },
      }),
    ),
  ];
}

function moduleSection() {
  if (modules.length === 0) return undefined;
  const watches = ["module", "moduleRelation"];
  const relation = () => state.moduleRelation ?? relationsOfModule(chosenModule().module)[0];
  const chooser = stateMenu(
    "Module",
    "module",
    modules.map(({ module }) => [module, moduleLabel(module)]),
    {
      current: () => chosenModule().module,
      choose: (module) => update({ module, moduleRelation: undefined, moduleColumn: undefined }),
    },
  );
  const answer = derived(html("div", { class: "card answer-card", id: "module-answer" }), ["module"], () =>
    moduleAnswer(chosenModule()),
  );
  const heatMaps = figure({ name: "module", watches: ["module"], content: () => heatMapContent(chosenModule()) });
  const changes = figure({
    name: "moves",
    watches,
    hint: "Click a row for the plot behind it.",
    content: () => moduleChangesContent(chosenModule(), relation()),
  });
  return {
    title: "Modules",
    lead: "A module often stands for a cause that its genes share, such as a cell type or proliferation.",
    content: [
      html("div", { class: "controls" }, chooser),
      beside("row", answer, followsFigure()),
      heatMaps,
      html(
        "div",
        { class: "with-side", id: "module-changes" },
        changes,
        evidenceFigure("module-evidence", watches, relation),
      ),
      moduleTables(),
    ],
  };
}
