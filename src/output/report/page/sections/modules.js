// One module: what changed in it, what joined and left it, and what it follows. Then their tables.

const mostMovedGenes = 14;

function chosenModule() {
  return moduleRows.get(state.module) ?? modulesByChange()[0];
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
    row.explanation && `Its change is not rewiring: ${explanationWords(row)}.`,
    row.tracks &&
      `It follows “${row.tracks}”, which accounts for ${formatPercent(row.tracks_share)} of its score within the groups.`,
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
