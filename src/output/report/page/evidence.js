// The evidence for one edge: its two genes against each other in each group, and its numbers.

/** The ends of the least-squares line through [x, y] points, kept within the limits of y. */
function trendEnds(points, [lowest, highest]) {
  const mean = (value) => meanOf(points, value);
  const [x0, y0] = [mean(([x]) => x), mean(([, y]) => y)];
  const slope = mean(([x, y]) => (x - x0) * (y - y0)) / mean(([x]) => (x - x0) ** 2);
  if (!Number.isFinite(slope)) return undefined;
  return extent(points.map(([x]) => x)).map((x) => {
    const y = clamp(y0 + slope * (x - x0), lowest, highest);
    return [slope === 0 ? x : x0 + (y - y0) / slope, y];
  });
}

function drawEvidence(edge, width) {
  const [xs, ys] = [valuesOf(edge.source), valuesOf(edge.target)];
  if (!xs || !ys) return messageCanvas(width, 120, "This report does not hold the values of this pair.");
  // Only the first panel names the y axis, and is wider by that name.
  const nameWidth = 16;
  const panelWidth = Math.min((width - nameWidth) / 2, 340);
  const height = panelWidth + 24;
  const xAxis = { domain: padded(extent(xs)), title: geneLabel(edge.source) };
  const yAxis = { domain: padded(extent(ys)), title: geneLabel(edge.target) };
  const panels = groups.map((group, k) => {
    const points = samples
      .map((sample, row) => [xs[row], ys[row], sample])
      .filter(([x, y, sample]) => sample.group === group.name && Number.isFinite(x + y));
    const { x, y, axes, left, right } =
      k === 0
        ? plotFrame(panelWidth + nameWidth, height, xAxis, yAxis)
        : plotFrame(panelWidth, height, xAxis, { ...yAxis, title: "" });
    const marks = points.map((point) => ({ x: x(point[0]), y: y(point[1]), title: point[2].sample }));
    const trend = trendEnds(points, yAxis.domain)?.map((end) => [x(end[0]), y(end[1])]);
    const room = right + 12 - left;
    return shifted(
      k * (panelWidth + nameWidth),
      0,
      heading(left, 13, group.name, room),
      text(left, 28, shortened(`${run.measure} ${formatFixed(edge[group.key])}`, room, 11), { "font-size": 11 }),
      shifted(0, 28, axes, dots(marks, samples.length > 400 ? 1.6 : 2.2, { fill: group.colour, "fill-opacity": 0.55 })),
      trend && shifted(0, 28, polyline(trend, { "stroke-width": 1.5 })),
    );
  });
  return canvas(2 * panelWidth + nameWidth, height + 28, panels);
}

function withInterval(edge, column) {
  const [low, high] = [edge[`${column}_low`], edge[`${column}_high`]];
  const interval = Number.isFinite(low) ? ` (95% CI ${formatFixed(low)} to ${formatFixed(high)})` : "";
  return formatFixed(edge[column]) + interval;
}

function edgeFacts(edge, showGene) {
  const directions = {
    given: "given by the kind of regulator",
    inferred: "inferred from the data",
    regression: "not known; the first predicts the second",
    none: "not known",
  };
  const geneButton = (name) => linkButton(geneLabel(name), () => showGene(name));
  const facts = [
    ["Genes", [geneButton(edge.source), ", ", geneButton(edge.target)]],
    ["Change", `${changeLabel(edge.change)}${edge.selected ? "" : ` (${unselectedWord})`}`],
    ...groups.map((group) => [`In ${group.name}`, withInterval(edge, group.key)]),
    ["Difference", withInterval(edge, "difference")],
    ["Score", formatNumber(edge.score)],
    Number.isFinite(edge.q_value) && ["q-value", formatNumber(edge.q_value, 2)],
    Number.isFinite(edge.stability) && ["Stability", `in ${Math.round(100 * edge.stability)}% of subsamples`],
    ["Direction", directions[edge.direction]],
  ];
  return facts.filter(Boolean).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
}

function samplesShownNote() {
  const total = run.caseSamples + run.controlSamples;
  if (samples.length >= total) return "";
  return ` Only ${formatCount(samples.length)} of the ${formatCount(total)} samples are drawn.`;
}

/** A figure whose `update` shows the edge that `chosenEdge` gives. */
function evidenceFigure(chosenEdge, showGene) {
  const facts = html("dl");
  const caption = `Each dot is a sample, with its normalised values, and the line is a least-squares fit. The
    numbers are the method's, after the preparation described under Methods.${samplesShownNote()}`;
  const card = figure({ name: "evidence", caption, draw: (width) => drawEvidence(chosenEdge(), width) });
  card.append(facts);
  card.update = () => {
    card.hidden = !chosenEdge();
    if (card.hidden) return;
    card.heading.textContent = edgeLabel(chosenEdge());
    refill(facts, edgeFacts(chosenEdge(), showGene));
    card.redraw();
  };
  return card;
}
