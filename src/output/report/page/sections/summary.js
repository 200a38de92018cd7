// The first screen: what changed, and whether to believe it.

/** A tile is [number, words, the section that it leads to, whether it is a finding]. */
function keyFigures(tiles) {
  const tile = ([value, words, section, isFinding]) => {
    const parts = [{ class: isFinding && "finding" }, html("strong", {}, value), words];
    return section ? sectionLink(section, ...parts) : html("div", ...parts);
  };
  return html("div", { class: "key-figures" }, tiles.filter(Boolean).map(tile));
}

function findingTiles() {
  const tile = (count, noun, words, section) => [
    formatCount(count),
    `${noun}${count === 1 ? "" : "s"} ${words}`,
    section,
    count > 0,
  ];
  return [
    modules.length > 0 && [
      `${modules.selected} of ${modules.total}`,
      "modules tighter or looser",
      "modules",
      modules.selected > 0,
    ],
    modulePairs.length > 0 && tile(modulePairs.selected, "module coupling", "changed", "modules"),
    moduleGenes.length > 0 && tile(moduleGenes.selected, "gene–module link", "changed", "modules"),
    hasGeneTest && tile(genes.filter(isRewired).length, "gene", "rewired", "genes"),
    regulons.length > 0 && tile(regulons.selected, "regulon", "changed", "regulons"),
    tile(edges.selected, "edge", run.rule === "fdr" ? "rewired" : "selected", "network"),
    run.globalP !== null && [`p = ${formatNumber(run.globalP, 2)}`, "for any change at all"],
  ];
}

/** Columns that shape the samples or a changed module, and that the run did not take into account. */
function unadjustedCauses() {
  const handled = ["covariates", "paired", "unit"].flatMap((option) => run.options[option] ?? []);
  const [leading] = columnShares().filter(
    ({ column, share }) => share > 0.25 && !column.isTechnical && !handled.includes(column.name),
  );
  const following = indexed(
    modules.filter((row) => row.tracks && moduleNews(row).length > 0),
    (row) => [row.tracks],
  );
  const columnLink = (column) => linkButton(column.name, () => visit({ sampleColumn: column }, "samples"));
  return [
    leading && [
      "Within the groups, ",
      columnLink(leading.column),
      ` accounts for ${formatPercent(leading.share)} of the two main components. If it is not part of your question, add
      it to --covariates.`,
    ],
    ...[...following]
      .slice(0, 2)
      .map(([cause, rows]) => [
        separated(rows.map(({ module }) => moduleLink(module, module))),
        ` changed, and ${rows.length === 1 ? "follows" : "follow"} “${cause}”, which may be the cause.`,
      ]),
  ];
}

/** Each point is [whether it is a caution, its words]. */
function trustPoints() {
  const hasFindings =
    edges.selected + modules.selected + modulePairs.selected + moduleGenes.selected + regulons.selected > 0 ||
    genes.some(isRewired);
  const rate = `About ${formatNumber(100 * run.fdr)}% or fewer of each kind of finding are expected to be false. To test them in other samples, run “rewired confirm”.`;
  return [
    run.rule !== "fdr" && [true, "These results carry no error rate. Any of them may be chance."],
    run.rule === "fdr" && hasFindings && [false, rate],
    run.rule === "fdr" && !hasFindings && [true, "Nothing is significant. That does not show that nothing changed."],
    hasFindings &&
      run.globalP > 0.05 && [
        true,
        "The evidence for any change at all is weak, so take these findings as leads to test again.",
      ],
    !run.converged && [true, "The solver did not converge everywhere; the notes say where."],
    run.preparation && [false, run.preparation],
    explainedCount > 0 && [
      false,
      [
        sectionLink("not-rewiring", {}, countOf(explainedCount, "other change")),
        " had another explanation, and did not count.",
      ],
    ],
    ...unadjustedCauses().map((words) => words && [true, words]),
  ];
}

function trustPanel(points) {
  const items = points
    .filter(Boolean)
    .map(([isCaution, words]) => html("li", { class: isCaution && "caution" }, words));
  return html("aside", { class: "trust" }, html("h3", {}, "How far to believe it"), html("ul", {}, items));
}

function setAsideList(noun, { reason, count, names }) {
  const more = count > names.length ? `, and ${formatCount(count - names.length)} more in run.json` : "";
  const summary = html("summary", {}, `${countOf(count, noun)} set aside: ${reason}`);
  return html("details", {}, summary, names.map(noun === "gene" ? geneLabel : String).join(", "), more);
}

function notesPanel() {
  const lists = [
    ...run.samplesSetAside.map((group) => setAsideList("sample", group)),
    ...run.genesSetAside.map((group) => setAsideList("gene", group)),
  ];
  // The lists stand in for the notes that announce them.
  const isListed = (note) =>
    note.startsWith("Set aside") &&
    [...run.samplesSetAside, ...run.genesSetAside].some(({ reason }) => note.includes(reason));
  const items = run.notes.filter((note) => !isListed(note)).map((note) => html("li", {}, note));
  if (items.length + lists.length === 0) return undefined;
  return html("aside", { class: "notes" }, html("h3", {}, "Notes on the data"), html("ul", {}, items), lists);
}

/** A sentence with a link for each module that it names. */
function withModuleLinks(sentence) {
  const parts = sentence.split(/\b(M\d+)(?= \()/);
  return parts.map((part, k) => (k % 2 && moduleRows.has(part) ? moduleLink(part, part) : part));
}

/** The page already holds the summary's sentences. The first two say what was compared and give the verdict. */
function fillSummary({ tiles, points, leadingFigure }) {
  const [header, answer] = [document.getElementById("summary"), document.querySelector(".answer")];
  for (const sentence of answer.children) refill(sentence, withModuleLinks(sentence.textContent));
  const trust = trustPanel(points);
  if (leadingFigure) answer.insertBefore(trust, answer.children[2] ?? null);
  const side = html("div", { class: "stacked" }, leadingFigure || trust, notesPanel());
  fill(header, {}, [keyFigures(tiles), html("div", { class: "first-screen" }, answer, side)]);
}
