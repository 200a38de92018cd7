// A methods paragraph for a paper, with its references and the command.

function selectionSentence() {
  const penalised = run.rule === "fixed_penalty" || run.rule === "stability";
  if (penalised && !Number.isFinite(run.penalty)) return "Edges were ranked, but no penalty gave a selection.";
  const penalty = formatNumber(run.penalty);
  return {
    fdr: `The false discovery rate was estimated by repeating the analysis on
      ${countOf(run.permutations, "permutation")} of the group labels, and edges with a q-value of at most
      ${run.fdr} were selected.`,
    fixed_penalty: `The edges that were non-zero at the penalty ${penalty} were selected; no error rate was estimated.`,
    stability: `The edges that were non-zero at the penalty ${penalty} were selected. This penalty was chosen by
      stability across ${countOf(run.subsamples, "subsample")} [2]; no error rate was estimated.`,
    nothing: "Edges were ranked, without an estimate of the error rate.",
  }[run.rule];
}

function pathwaySentence() {
  if (pathways.length === 0) return "";
  const permuted = pathways.some((set) => set.rewiring_p_value !== null) ? ", and for rewiring by permutation" : "";
  return `Gene sets (n = ${formatCount(pathways.total)}) were tested for over-representation among the genes of the
    selected edges by the hypergeometric test, with the tested genes as background${permuted}; p-values were
    adjusted by the Benjamini-Hochberg procedure.`;
}

function methodsParagraph() {
  const sentences = [
    `Gene networks were compared between ${run.case} (n = ${formatCount(run.caseSamples)}) and ${run.control}
      (n = ${formatCount(run.controlSamples)}) across ${countOf(genes.total, "gene")} with rewired ${run.version}, using
      the method ${run.method}${run.citation ? " [1]" : ""} and the random seed ${run.seed}.`,
    asSentence(run.preparation),
    asSentence(run.description),
    selectionSentence(),
    pathwaySentence(),
  ];
  return sentences.join(" ").replace(/\s+/g, " ").trim();
}

function references() {
  const stars = `Liu H, Roeder K, Wasserman L (2010). Stability approach to regularization selection (StARS) for high
    dimensional graphical models. Advances in Neural Information Processing Systems 23.`;
  const cited = [
    run.citation && `[1] ${asSentence(capitalised(run.citation))}`,
    run.rule === "stability" && `[2] ${stars}`,
  ];
  return cited.filter(Boolean).map((reference) => reference.replace(/\s+/g, " "));
}

function copyableCard(title, content) {
  const click = async ({ target }) => {
    getSelection().selectAllChildren(content);
    try {
      await navigator.clipboard.writeText(content.innerText);
      target.textContent = "Copied";
    } catch {
      target.textContent = "Press Ctrl+C";
    }
  };
  const head = html(
    "div",
    { class: "card-head" },
    html("h3", {}, title),
    html("button", { class: "small", click }, "Copy"),
  );
  return html("div", { class: "card" }, head, content);
}

function methodsSection() {
  const prose = html(
    "div",
    { class: "prose" },
    methodsParagraph(),
    references().map((each) => html("p", {}, each)),
  );
  return [
    copyableCard("For a paper", prose),
    run.command && copyableCard("Command", html("pre", {}, run.command)),
    aside(
      "run.json holds every option and the checksums of the inputs. To edit the network in Cytoscape, import ",
      "network.graphml and the style cytoscape_style.xml.",
    ),
  ];
}
