// The table of edges, the false discovery curve, and heat maps by sign class.

const signClasses = ["PZ", "NZ", "ZP", "ZN", "PN", "NP", "PP", "NN", "ZZ"];
const signWords = { P: "positive", N: "negative", Z: "absent" };
const rowsInClass = 8;

function edgeTable(explorer) {
  const edgeButton = (end) => (edge) => linkButton(geneLabel(edge[end]), () => explorer.showEdge(edge));
  const swatch = (edge) => html("span", { class: "swatch", style: `background:${changeColours[edge.change]}` });
  const fixed = ["case", "control", "difference"].map((key) => [key, (edge) => formatFixed(edge[key])]);
  return dataTable({
    name: "edges",
    title: "Ranked edges",
    rows: edges,
    hidden: edges.names.filter((key) => /_(low|high)$/.test(key)),
    titles: { case: run.case, control: run.control },
    cells: {
      source: edgeButton("source"),
      target: edgeButton("target"),
      change: (edge) => [swatch(edge), edge.change],
      ...Object.fromEntries(fixed),
    },
    filter: run.selected > 0 && ["Selected only", (edge) => edge.selected],
    rowClass: (edge) => !edge.selected && "candidate",
    searchText: edgeLabel,
    note: `Rows in italics are ${unselectedWord}. Click a name for the edge's evidence.`,
  });
}

function drawFdrCurve(width) {
  const qValues = edges
    .map((edge) => edge.q_value)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const xAxis = { domain: [1, Math.max(qValues.length, 2)], log: true, whole: true, title: "Number of edges selected" };
  const yAxis = { domain: [0, Math.min(1, 1.1 * Math.max(qValues.at(-1), run.fdr))], title: "False discovery rate" };
  const { x, y, axes, left, right } = plotFrame(width, 300, xAxis, yAxis);
  const curve = qValues.map((q, index) => [x(index + 1), y(q)]);
  const chosen = curve[run.selected - 1];
  const side = chosen?.[0] > (left + right) / 2 || !chosen;
  const words = `${countOf(run.selected, "edge")} at ${run.fdr}`;
  return canvas(
    width,
    300,
    axes,
    guideLine(left, y(run.fdr), right, y(run.fdr)),
    text(side ? left + 8 : right, y(run.fdr) - 6, words, { "text-anchor": side ? "start" : "end" }),
    polyline(curve, { stroke: changeColours.lost, "stroke-width": 2 }),
    chosen && dots([{ x: chosen[0], y: chosen[1] }], 4, { fill: changeColours.gained }),
  );
}

function fdrFigure() {
  const caption = `The estimated share of false edges as more of the ranked edges are selected. To select at another
    rate without fitting again, run rewired report with --fdr.`;
  return figure({ name: "fdr", title: "False discovery rate", caption, draw: drawFdrCurve });
}

/** White for 0, and the colour of the sign at a `share` of 1 or −1. */
function heatColour(share) {
  const channels = (share > 0 ? positiveColour : negativeColour).match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return `rgb(${channels.map((channel) => Math.round(247 + (channel - 247) * Math.abs(share)))})`;
}

function drawSignClass({ signs, members }, width, largest) {
  const cellWidth = clamp(Math.max(...groups.map(({ name }) => textWidth(name, 11))) + 6, 50, width / 4);
  const [cellHeight, top] = [17, 36];
  const left = width - 2 * cellWidth;
  const small = (anchor, colour = ink) => ({ "font-size": 11, "text-anchor": anchor, fill: colour });
  const centre = (k) => left + (k + 0.5) * cellWidth;
  const rows = members.slice(0, rowsInClass).map((edge, row) => {
    const y = top + row * cellHeight;
    const cells = groups.map(({ key }, k) => {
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
    const label = text(left - 6, y + 12, shortened(edgeLabel(edge), left - 6, 11), small("end"));
    return svg("g", { "data-edge": edges.indexOf(edge) }, svg("title", {}, edgeLabel(edge)), label, cells);
  });
  const title = `${signs}: ${[...signs].map((sign) => signWords[sign]).join(", ")} (${formatCount(members.length)})`;
  const names = groups.map(({ name }, k) =>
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
  const bottoms = new Array(Math.max(1, Math.floor(width / 250))).fill(0);
  const step = (width + 20) / bottoms.length;
  const blocks = classes.map((each) => {
    const { parts, height } = drawSignClass(each, Math.min(step - 20, 320), largest);
    const column = bottoms.indexOf(Math.min(...bottoms));
    bottoms[column] += height;
    return shifted(column * step, bottoms[column] - height, parts);
  });
  const bottom = Math.max(...bottoms);
  if (run.selected > 0) return canvas(width, bottom - 10, blocks);
  return canvas(
    width,
    bottom + 8,
    blocks,
    text(0, bottom + 4, `These edges are ${unselectedWord}.`, { fill: softInk }),
  );
}

function signFigure(explorer) {
  const shown = run.selected > 0 ? edges.filter((edge) => edge.selected) : rankedEdges.slice(0, openingEdgeCount());
  const which = run.selected > 0 ? countOf(shown.length, "selected edge") : "best candidates";
  const caption = `The ${which}${shown.length < run.selected ? " that this report holds" : ""}, grouped by their sign in
    ${run.case} and then in ${run.control}. Cells show the ${run.measure}, for up to ${rowsInClass} edges of
    each class.`;
  const card = figure({
    name: "signs",
    title: "Sign classes",
    caption,
    draw: (width) => drawSignClasses(shown, width),
  });
  card.drawing.addEventListener("click", ({ target }) => {
    const row = target.closest("[data-edge]");
    if (row) explorer.showEdge(edges[row.dataset.edge]);
  });
  return card;
}

function edgeLead() {
  const isDirect = edges.some((edge) => Math.abs(edge.case - edge.control - edge.difference) > 0.01);
  const direct = isDirect ? " The method estimates the difference itself, so it need not match the two columns." : "";
  return `Each group's column is its ${run.measure}; positive means that the genes rise together.${direct}`;
}

function edgeSection(explorer) {
  const hasCurve = edges.some((edge) => edge.q_value !== null);
  const agreement = readTable("agreement");
  return [
    edgeTable(explorer),
    rankedEdges.length > 0 &&
      html("div", { class: hasCurve && "with-side" }, signFigure(explorer), hasCurve && fdrFigure()),
    agreement.length > 0 && dataTable({ name: "agreement", title: "Agreement between methods", rows: agreement }),
  ];
}
