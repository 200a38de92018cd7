// Assembles the page. A section with nothing to show is left out.

function setAsideList(noun, { reason, count, names }) {
  const more = count > names.length ? `, and ${formatCount(count - names.length)} more in run.json` : "";
  const summary = html("summary", {}, `${countOf(count, noun)} set aside: ${reason}`);
  return html("details", {}, summary, names.join(", "), more);
}

function notesPanel() {
  const lists = [
    ...run.samplesSetAside.map((group) => setAsideList("sample", group)),
    ...run.genesSetAside.map((group) => setAsideList("gene", group)),
  ];
  // The lists stand in for the notes that announce them.
  const notes = run.notes.filter(
    (note) =>
      ![...run.samplesSetAside, ...run.genesSetAside].some(
        ({ reason }) => note.startsWith("Set aside") && note.includes(reason),
      ),
  );
  if (lists.length === 0) notes.push("No gene or sample was set aside.");
  const items = html(
    "ul",
    {},
    notes.map((note) => html("li", {}, note)),
  );
  return html("aside", { class: "notes" }, html("h3", {}, "Notes"), items, lists);
}

function keyFigures() {
  const rules = { fdr: `at a false discovery rate of ${run.fdr}`, nothing: "without permutations" };
  const figures = [
    [
      formatCount(run.selected),
      `${run.selected === 1 ? "edge" : "edges"} selected ${rules[run.rule] ?? "with no error rate"}`,
    ],
    run.globalP !== null && [`p = ${formatNumber(run.globalP, 2)}`, "for a difference between the networks"],
    [
      `${formatCount(run.caseSamples)} + ${formatCount(run.controlSamples)}`,
      `samples, ${countOf(genes.total, "gene")}`,
    ],
  ];
  const tile = ([value, words]) => html("div", {}, html("strong", {}, value), words);
  return html("div", { class: "key-figures" }, figures.filter(Boolean).map(tile));
}

function addSection(title, lead, content) {
  if (!content) return;
  const id = title.toLowerCase();
  const section = html("section", { id }, html("h2", {}, title), lead && html("p", { class: "lead" }, lead), content);
  document.querySelector("main").append(section);
  document.getElementById("contents").append(html("a", { href: `#${id}` }, title));
}

function candidateWarning() {
  if (run.selected > 0 || rankedEdges.length === 0) return undefined;
  const verdict = run.rule === "fdr" ? "No edge is significant" : "No edge was selected";
  return html("p", { class: "warning" }, `${verdict}. These are only the best candidates, and may well be chance.`);
}

const explorer = new Explorer();
document.querySelector(".answer").prepend(keyFigures());
document.getElementById("summary").append(notesPanel());
addSection("Network", `An edge is a pair of genes whose ${run.measure} differs between the groups.`, [
  candidateWarning(),
  explorer.element,
]);
addSection("Edges", edgeLead(), edgeSection(explorer));
addSection("Genes", "A gene's score takes all its edges together.", geneSection(explorer));
addSection("Pathways", "", pathwaySection(explorer));
addSection("Penalty", "", penaltySection());
addSection("Samples", "", sampleSection());
addSection("Methods", "", methodsSection());
for (const card of document.querySelectorAll("figure")) card.redraw();
