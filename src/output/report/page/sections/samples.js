// A check of the samples: their principal components by any column of their table, before and after adjustment.

const numberColours = ["#fdc527", "#5ec962", "#21918c", "#3b528b", "#440154"];
const mostKeyedLevels = 40;
const hasComponents = samples.some((sample) => Number.isFinite(sample.pc1) && Number.isFinite(sample.pc2));

/** The share of the variance of `values` within the strata that a column accounts for, less what chance would give. */
function shareFollowing(values, column) {
  let [total, left, terms, count] = [0, 0, 0, 0];
  const squares = (rows) => rows.length * meanAndSpread(values, rows).deviation ** 2 || 0;
  for (const stratum of strata) {
    const members = new Set(stratum.rows);
    const line = column.numbers && fitLine(column.numbers, values, stratum.rows);
    const cells = column.levels
      ?.map(({ rows }) => rows.filter((row) => members.has(row)))
      .filter((rows) => rows.length > 0);
    const known = line?.rows ?? cells.flat();
    total += squares(known);
    left += line
      ? squares(known) * (1 - (line.correlation || 0) ** 2)
      : cells.reduce((sum, rows) => sum + squares(rows), 0);
    terms += line ? 1 : Math.max(cells.length - 1, 0);
    count += Math.max(known.length - 1, 0);
  }
  return count > terms ? Math.max(0, 1 - ((left / total) * count) / (count - terms)) || 0 : 0;
}

/** Each column of the sample table with its share of the first two components, largest first. */
const columnShares = remembered(() => {
  if (!hasComponents) return [];
  const components = ["pc1", "pc2"].map((key) => samples.map((sample) => sample[key] ?? NaN));
  const spreads = components.map((values) =>
    meanOf(strata, ({ rows }) => rows.length * meanAndSpread(values, rows).deviation ** 2 || 0),
  );
  const shareOf = (column) =>
    components.reduce((sum, values, k) => sum + spreads[k] * shareFollowing(values, column), 0) /
      (spreads[0] + spreads[1]) || 0;
  return otherColumns.map((column) => ({ column, share: shareOf(column) })).sort((a, b) => b.share - a.share);
});

/** { classes, key }: the samples in classes of one colour, and a key of its height at a width. */
function colouring(column) {
  const known = new Set(
    column.levels?.flatMap(({ rows }) => rows) ?? rowsWhere((_, row) => Number.isFinite(column.numbers[row])),
  );
  const unknown = { name: "unknown", colour: faintInk, rows: rowsWhere((_, row) => !known.has(row)) };
  const entries = (levels) =>
    [...levels, unknown].map(({ name, colour, rows }) => rows.length > 0 && [dotKey(colour), name]);
  if (column.levels) {
    const keyed = column.levels.length > mostKeyedLevels ? [] : column.levels;
    return { classes: [unknown, ...column.levels], entries: entries(keyed) };
  }
  const [least, greatest] = extent(column.numbers);
  const steps = indexed(known, (row) => [Math.round((19 * (column.numbers[row] - least)) / (greatest - least)) || 0]);
  const classes = [...steps].map(([step, rows]) => ({ colour: blend(numberColours, step / 19), rows }));
  const bar = colourBar(
    shortened(column.name, 130, 11),
    [least, greatest].map((end) => formatNumber(end)),
    (share) => blend(numberColours, share),
  );
  return { classes: [unknown, ...classes], entries: entries([]), bar };
}

function drawComponents(column, width) {
  const shares = readTable("data/components");
  const stages = samples.names.includes("unadjusted_pc1")
    ? [
        ["unadjusted_", "Before adjustment"],
        ["", "After adjustment"],
      ]
    : [["", ""]];
  const grid = panelGrid(stages.length, width, 270, (each) => clamp(each * 0.8, 280, 380));
  const { classes, entries, bar } = colouring(column);
  const panels = stages.map(([prefix, title], stage) => {
    const axes = [1, 2].map((k) => {
      const share = shares[k - 1]?.[`${prefix}variance_share`];
      const domain = padded(extent(samples.map((sample) => sample[`${prefix}pc${k}`])));
      return { domain, title: `PC${k}${Number.isFinite(share) ? ` (${formatPercent(share)} of variance)` : ""}` };
    });
    const top = title ? 16 : 0;
    const frame = plotFrame(grid.width, grid.panelHeight - top, ...axes);
    const point = (row) => {
      const sample = samples[row];
      return { x: frame.x(sample[`${prefix}pc1`]), y: frame.y(sample[`${prefix}pc2`]), title: sample.sample };
    };
    const marks = classes.map(({ colour, rows }) =>
      dots(rows.map(point), samples.length > 500 ? 2.2 : 3.2, { fill: colour, "fill-opacity": 0.75 }),
    );
    return grid.place(stage, heading(frame.left, 12, title, grid.width), shifted(0, top, frame.axes, marks));
  });
  return withLegend(width, grid.height + (bar ? 22 : 0), entries, panels, bar && shifted(0, grid.height + 6, bar));
}

function componentsFigure(chosen) {
  const choices = [conditionColumn, ...otherColumns].map((column) => [column, column.name]);
  const content = () => ({
    title: `Samples by ${chosen().name}`,
    caption: prose(
      "Principal components of the normalised values.",
      run.options.covariates && `They were adjusted for ${listed(run.options.covariates)}.`,
      chosen().levels?.length > mostKeyedLevels && `The ${chosen().levels.length} levels are too many for a key.`,
      samplesShownNote(),
    ),
    draw: (width) => drawComponents(chosen(), width),
  });
  const controls = choices.length > 1 && stateMenu("Colour by", "sampleColumn", choices, { current: chosen });
  return figure({
    name: "samples",
    watches: ["sampleColumn"],
    controls,
    hint: "Point at a dot for its name.",
    content,
  });
}

function drawColumnShares(shown, chosen, width) {
  const left = Math.min(extent(shown.map(({ column }) => textWidth(column.name)))[1] + 14, width / 2);
  const bars = shown.map(({ column, share }, k) => {
    const [top, length] = [22 * k, share * (width - left - 40)];
    const parts = [
      box(0, top, width, 22, { class: "on-screen", rx: 4, fill: ink, "fill-opacity": column === chosen ? 0.07 : 0 }),
      text(4, top + 15, shortened(column.name, left - 12)),
      box(left, top + 5, Math.max(length, 1), 12, { fill: softInk }),
      smallText(left + length + 5, top + 15, formatPercent(share)),
    ];
    return pickable(svg("g", {}, parts), column.name, () => update({ sampleColumn: column }));
  });
  return canvas(width, 22 * shown.length, bars);
}

function sharesFigure(chosen) {
  const shown = columnShares().slice(0, 14);
  const caption = prose(
    `The share of the first two components, within the groups${run.options.covariates ? " and after adjustment" : ""}, that each
    column accounts for. A batch or a subtype with a large share can look like rewiring.`,
    shown.length < otherColumns.length &&
      `Only the leading ${shown.length} of ${otherColumns.length} columns are drawn.`,
  );
  const draw = (width) => drawColumnShares(shown, chosen(), width);
  const content = () => ({ title: "What the samples follow", caption, draw });
  return figure({
    name: "shares",
    watches: ["sampleColumn"],
    hint: "To adjust for one, name it in --covariates.",
    content,
  });
}

function sampleSection() {
  if (!hasComponents) return undefined;
  const chosen = () => state.sampleColumn ?? conditionColumn;
  return {
    title: "Samples",
    content: beside("with-side", componentsFigure(chosen), otherColumns.length > 0 && sharesFigure(chosen)),
  };
}
