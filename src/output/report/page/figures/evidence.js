// The evidence for one relation: its two ends against each other in each group, and its numbers.

/** Both ends in each sample: as the method saw them, unless the reader wants them as measured or only those are held. */
function plottedEnds(relation) {
  const read = (asMeasured) => {
    const [ofGenes, ofModules] = asMeasured ? ["values", "moduleScores"] : ["analysed", "analysedModules"];
    const columns = endsOf(relation).map(({ gene, module }) => plotted(module ? ofModules : ofGenes, module ?? gene));
    return columns.every(Boolean) && { columns, asMeasured };
  };
  return read(state.asMeasured) || read(!state.asMeasured);
}

function drawScatters(relation, [xs, ys], lines, width) {
  const [xAxis, yAxis] = [xs, ys].map((values, k) => {
    const end = endsOf(relation)[k];
    return { domain: padded(extent(values)), title: end.module ? `${end.module} score` : endLabel(end) };
  });
  // Only the first panel of a row names the y axis, in a margin of its own.
  const margin = 16;
  const grid = panelGrid(strata.length, Math.min(width, 300 * strata.length) - margin, 110, (each) => each + 56, 0);
  const panels = strata.map(({ name, colour }, k) => {
    const named = k % grid.columns === 0;
    const frame = plotFrame(
      grid.width + named * margin,
      grid.panelHeight - 28,
      xAxis,
      named ? yAxis : { ...yAxis, title: "" },
    );
    const { rows, correlation } = lines[k];
    const marks = sampleDots(
      rows,
      (row) => frame.x(xs[row]),
      (row) => frame.y(ys[row]),
      colour,
    );
    const panel = [
      heading(frame.left, 13, name, frame.right + 10 - frame.left),
      smallText(frame.left, 28, `r = ${formatFixed(correlation)}, n = ${formatCount(rows.length)}`),
      shifted(0, 28, frame.axes, marks, trendLine(lines[k], xs, frame, yAxis.domain)),
    ];
    return grid.place(k, shifted(named ? 0 : margin, 0, panel));
  });
  if (!traitColumn) return canvas(width, grid.height, panels);
  return canvas(
    width,
    grid.height + 180,
    panels,
    shifted(0, grid.height + 10, drawAlongTrait(relation, xs, ys, width)),
  );
}

/** The correlation in a window that slides along the trait, and the fitted values at its 10th and 90th percentiles. */
function drawAlongTrait(relation, xs, ys, width) {
  const { numbers } = traitColumn;
  const order = [...samples.keys()].sort((a, b) => numbers[a] - numbers[b]);
  const at = (share) => numbers[order[Math.round(share * (order.length - 1))]];
  const windows = Array.from({ length: 16 }, (_, k) => {
    const rows = order.filter((row) => numbers[row] >= at(k / 20) && numbers[row] <= at(k / 20 + 0.25));
    return [meanOf(rows, (row) => numbers[row]), fitLine(xs, ys, rows).correlation];
  }).filter(([, correlation]) => Number.isFinite(correlation));
  const fitted = [
    [run.traitHigh, relation.case],
    [run.traitLow, relation.control],
  ];
  const across = { domain: padded(extent([...windows, ...fitted].map(([value]) => value))), title: trait };
  const up = {
    domain: padded(extent([0, ...[...windows, ...fitted].map(([, value]) => value)])),
    title: "Correlation",
  };
  const { x, y, axes, left, right } = plotFrame(width, 170, across, up);
  const placed = (points) => points.map(([value, correlation]) => [x(value), y(correlation)]);
  return [
    segment(left, y(0), right, y(0), { stroke: "#dde2e8" }),
    axes,
    windows.length > 0 && polyline(placed(windows), { stroke: faintInk, "stroke-width": 2.5 }),
    polyline(placed(fitted), { "stroke-width": 1.5 }),
    placed(fitted).map(([px, py], k) => dots([{ x: px, y: py }], 4, { fill: sides[k].colour })),
  ];
}

function withInterval(relation, column) {
  const [low, high] = [relation[`${column}_low`], relation[`${column}_high`]];
  const interval = Number.isFinite(low) ? ` (95% CI ${formatFixed(low)} to ${formatFixed(high)})` : "";
  return formatFixed(relation[column]) + interval;
}

function measureOf(relation) {
  return "source" in relation ? run.measure : "correlation";
}

function relationFacts(relation) {
  const directions = {
    given: "given by the input",
    inferred: "inferred, on the premise that only the target's regulation changed",
    regression: "not known: the first gene predicts the second, but a regression fits either way",
    none: "not known",
  };
  const links = endsOf(relation).map(({ gene, module }) => (module ? moduleLink(module) : geneLink(gene)));
  const standing = relation.selected || relation.explanation ? "" : ` (${unselectedWord})`;
  const measure = capitalised(measureOf(relation));
  return factList([
    ["Between", links.map((link) => html("div", {}, link))],
    relation.explanation && ["Not rewiring", explanationWords(relation)],
    ["Change", changeLabel(relation.change, relation) + standing],
    ...sides.map(({ key, name }) => [`${measure} ${trait ? "at" : "in"} ${name}`, withInterval(relation, key)]),
    ["Difference", withInterval(relation, "difference")],
    !relation.explanation && Number.isFinite(relation.score) && ["Score", formatNumber(relation.score)],
    !relation.explanation && Number.isFinite(relation.q_value) && ["q-value", formatNumber(relation.q_value, 2)],
    Number.isFinite(relation.stability) && ["Stability", `in ${formatPercent(relation.stability)} of subsamples`],
    relation.direction && ["Direction", directions[relation.direction]],
  ]);
}

/** Whatever in the numbers could look like a mistake. */
function numberNotes(relation) {
  const includesZero = (column) => relation[`${column}_low`] < 0 && relation[`${column}_high`] > 0;
  const claimed = ["difference", ...["case", "control"].filter((_, k) => relation.signs?.[k] !== "Z")];
  return prose(
    relation.selected &&
      claimed.some(includesZero) &&
      `An interval here includes 0 because it allows for this edge having been picked, from many, for its large change.
      That makes it wide where an edge only just passed.`,
    relation.difference_low === null &&
      !relation.explanation &&
      "The run computed intervals for its leading edges only.",
    Math.abs(relation.case - relation.control - relation.difference) > 0.01 &&
      `The method estimates the difference directly, and each group's value apart from it, so they need not add up.`,
  );
}

function scatterCaption(relation, { asMeasured }, lines) {
  const differs = !trait && sides.some(({ key }, k) => Math.abs(lines[k].correlation - relation[key]) > 0.03);
  const why = [
    asMeasured && "come from the values as analysed",
    measureOf(relation) !== "correlation" && `are ${measureOf(relation)}s`,
    relation.weight && "leave the gene's own share out of the module's score",
    samples.length < sampleCount && "use every sample",
  ].filter(Boolean);
  return prose(
    `Dots are samples, with their values as ${asMeasured ? "measured and normalised" : "analysed (see Methods)"};
    a larger dot is several. The line and r describe these dots.`,
    strataNote(),
    samplesShownNote(),
    differs && `The method's numbers differ from r${why.length > 0 ? `, since they ${listed(why)}` : ""}.`,
    trait && `Below, grey is the correlation in a sliding quarter of the samples, and black is the fitted change.`,
  );
}

function evidenceOf(relation) {
  const below = [relationFacts(relation), numberNotes(relation) && aside(numberNotes(relation))];
  const ends = plottedEnds(relation);
  if (!ends) {
    const lacking = endsOf(relation).filter(
      ({ gene }) => gene && !plotted("analysed", gene) && !plotted("values", gene),
    );
    const words = `This page has no plot of the pair: it holds the values of the leading genes only, and not those of
      ${listed(lacking.map(endLabel)) || "this module"}.`;
    return {
      title: relationLabel(relation),
      caption: "",
      draw: (width) => messageCanvas(width, 110, prose(words)),
      below,
    };
  }
  const lines = strata.map(({ rows }) => fitLine(...ends.columns, rows));
  const draw = (width) => drawScatters(relation, ends.columns, lines, width);
  return { title: relationLabel(relation), caption: scatterCaption(relation, ends, lines), draw, below };
}

/** A figure of the relation that `chosen()` derives from the keys in `watches`. */
function evidenceFigure(name, watches, chosen) {
  const choices = [
    [false, "as analysed"],
    [true, "as measured"],
  ];
  const hint = embedded.analysed && stateMenu("Values", "asMeasured", choices);
  return figure({ name, watches: [...watches, "asMeasured"], hint, content: () => chosen() && evidenceOf(chosen()) });
}
