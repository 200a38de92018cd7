// The correlations among a module's genes, in each group side by side.

const mostHeatMapGenes = 26;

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
    strataNote(),
    samplesShownNote(),
  );
  return { title, caption, draw: (width) => drawHeatMaps(blocks, width) };
}
