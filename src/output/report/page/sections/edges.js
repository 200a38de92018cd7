// The table of edges, the false discovery curve, and heat maps by sign class.

const signClasses = ["PZ", "NZ", "ZP", "ZN", "PN", "NP", "PP", "NN", "ZZ"];
const signWords = { P: "positive", N: "negative", Z: "absent" };
const rowsInClass = 8;

function edgeTable() {
  const edgeButton = (end) => (edge) => linkButton(geneLabel(edge[end]), () => showEdge(edge), edge[end]);
  return dataTable({
    name: "edges",
    title: "Ranked edges",
    rows: edges,
    hidden: edges.names.filter((key) => /_(low|high|symbol)$/.test(key) && !key.startsWith("in_")),
    geneKeys: ["source", "target"],
    cells: { source: edgeButton("source"), target: edgeButton("target") },
    filters: [
      selectedFilter(edges),
      edges.some((edge) => edge.explanation) && ["Not rewiring", (edge) => edge.explanation],
    ],
    note: "Rows in italics are not selected. Click a name for the edge's evidence.",
  });
}

function drawFdrCurve(width) {
  const steps = embedded.fdrCurve;
  const xAxis = {
    domain: [1, Math.max(steps.at(-1)[0], 2)],
    log: true,
    whole: true,
    title: "Number of edges selected",
  };
  const yAxis = { domain: [0, Math.min(1, 1.1 * Math.max(steps.at(-1)[1], run.fdr))], title: "False discovery rate" };
  const { x, y, axes, left, right } = plotFrame(width, 300, xAxis, yAxis);
  const cut = steps.findLast(([count]) => count <= edges.selected);
  const onLeft = !cut || x(cut[0]) > (left + right) / 2;
  const words = `${countOf(edges.selected, "edge")} at ${run.fdr}`;
  return canvas(
    width,
    300,
    axes,
    guideLine(left, y(run.fdr), right, y(run.fdr)),
    text(onLeft ? left + 8 : right, y(run.fdr) - 6, words, { "text-anchor": onLeft ? "start" : "end" }),
    polyline(
      steps.map(([count, q]) => [x(count), y(q)]),
      { stroke: changeColours.lost, "stroke-width": 2 },
    ),
    cut && dots([{ x: x(cut[0]), y: y(cut[1]) }], 4, { fill: changeColours.gained }),
  );
}

function fdrFigure() {
  const caption = "The estimated share of false edges as more of the ranked edges are selected.";
  const hint = "To select at another rate without fitting again, run rewired report with --fdr.";
  return figure({ name: "fdr", hint, content: () => ({ title: "False discovery rate", caption, draw: drawFdrCurve }) });
}

function drawSignClass({ signs, members }, width, largest) {
  const cellWidth = clamp(
    Math.max(...sides.map(({ name }) => textWidth(name, 11))) + 6,
    44,
    (0.55 * width) / sides.length,
  );
  const [cellHeight, top] = [17, 36];
  const left = width - sides.length * cellWidth;
  const small = (anchor, colour = ink) => ({ "font-size": 11, "text-anchor": anchor, fill: colour });
  const centre = (k) => left + (k + 0.5) * cellWidth;
  const rows = members.slice(0, rowsInClass).map((edge, row) => {
    const y = top + row * cellHeight;
    const cells = sides.map(({ key }, k) => {
      const share = edge[key] / largest;
      return [
        svg("rect", {
          x: left + k * cellWidth,
          y,
          width: cellWidth - 1,
          height: cellHeight - 1,
          fill: heatColour(share),
        }),
        text(centre(k), y + 12, formatFixed(edge[key]), small("middle", Math.abs(share) > 0.7 ? "#fff" : ink)),
      ];
    });
    const label = text(left - 6, y + 12, shortened(relationLabel(edge), left - 6, 11), small("end"));
    return pickable(svg("g", {}, label, cells), relationLabel(edge), () => showEdge(edge));
  });
  const title = `${signs}: ${[...signs].map((sign) => signWords[sign]).join(", ")} (${formatCount(members.length)})`;
  const names = sides.map(({ name }, k) =>
    text(centre(k), top - 5, shortened(name, cellWidth - 2, 11), small("middle", softInk)),
  );
  const rule = segment(0, 17.5, width, 17.5, { stroke: faintInk });
  return { parts: [heading(0, 12, title, width), rule, names, rows], height: top + rows.length * cellHeight + 14 };
}

function drawSignClasses(shown, width) {
  const classes = signClasses
    .map((signs) => ({ signs, members: shown.filter((edge) => edge.signs === signs) }))
    .filter(({ members }) => members.length > 0);
  const drawnEdges = classes.flatMap(({ members }) => members.slice(0, rowsInClass));
  const largest = extent(drawnEdges.flatMap((edge) => [Math.abs(edge.case), Math.abs(edge.control)]))[1] || 1;
  const bottoms = new Array(Math.max(1, Math.floor(width / (150 + 50 * sides.length)))).fill(0);
  const step = (width + 20) / bottoms.length;
  const blocks = classes.map((each) => {
    const { parts, height } = drawSignClass(each, Math.min(step - 20, 200 + 60 * sides.length), largest);
    const column = bottoms.indexOf(Math.min(...bottoms));
    bottoms[column] += height;
    return shifted(column * step, bottoms[column] - height, parts);
  });
  return canvas(width, Math.max(...bottoms) - 10, blocks);
}

function signFigure() {
  const shown = edges.selected > 0 ? rankedEdges.filter((edge) => edge.selected) : rankedEdges.slice(0, 20);
  const which =
    edges.selected > 0 ? countOf(shown.length, "selected edge") : `best candidates, which are ${unselectedWord}`;
  const [first, second] = hasManyGroups ? ["the highest group", "the lowest"] : sides.map(({ name }) => name);
  const caption =
    prose(`The ${which}${shown.length < edges.selected ? " that this page holds" : ""}, grouped by their sign in
    ${first} and then in ${second}. Cells show the ${run.measure}, for up to ${rowsInClass} edges of each class.`);
  const draw = (width) => drawSignClasses(shown, width);
  return figure({ name: "signs", content: () => ({ title: "Sign classes", caption, draw }) });
}

function edgeSection() {
  const isDirect = edges.some((edge) => Math.abs(edge.case - edge.control - edge.difference) > 0.01);
  const agreement = readTable("agreement");
  return {
    title: "Edges",
    lead: prose(
      `Each group's column is its ${run.measure}; positive means that the genes rise together.`,
      isDirect && "The method estimates the difference itself, so it need not match the two columns.",
    ),
    content: [
      edgeTable(),
      rankedEdges.length > 0 && beside("with-side", signFigure(), embedded.fdrCurve.length > 0 && fdrFigure()),
      agreement.length > 0 && dataTable({ name: "agreement", title: "Agreement between methods", rows: agreement }),
    ],
  };
}
