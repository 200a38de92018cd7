// One number for each sample, drawn against another or against a column of the sample table.

const mostStrips = 24;

function sampleDots(rows, x, y, colour) {
  const points = rows.map((row) => ({ x: x(row), y: y(row), title: samples[row].sample }));
  return dots(points, samples.length > 500 ? 1.5 : 2.1, { class: "samples", fill: colour, "fill-opacity": 0.55 });
}

/** The line that `fitLine` gave, kept within the frame. */
function trendLine({ rows, x0, y0, slope }, xs, frame, [lowest, highest]) {
  if (!Number.isFinite(slope)) return undefined;
  const ends = extent(rows.map((row) => xs[row])).map((x) => {
    const y = clamp(y0 + slope * (x - x0), lowest, highest);
    return [frame.x(slope === 0 ? x : x0 + (y - y0) / slope), frame.y(y)];
  });
  return polyline(ends, { class: "trend", "stroke-width": 1.5 });
}

function meanAndSpread(values, rows) {
  const known = rows.filter((row) => Number.isFinite(values[row]));
  const mean = meanOf(known, (row) => values[row]);
  return { mean, deviation: Math.sqrt(meanOf(known, (row) => (values[row] - mean) ** 2)) };
}

/** A strip for each level, with its { mean, deviation } and, if there are `values`, its samples. */
function drawStrips(levels, values, title, width) {
  const labelWidth = Math.min(extent(levels.map(({ name }) => textWidth(name)))[1], width * 0.35);
  const step = clamp(170 / levels.length, 18, 56);
  const [left, right, bottom] = [labelWidth + 12, width - 12, levels.length * step + 4];
  const reach = levels.flatMap(({ mean, deviation }) => [mean - deviation, mean + deviation]);
  const x = scaleOf({ domain: padded(extent([...reach, ...(values ?? [])])) }, left, right);
  const strips = levels.map(({ name, colour, rows, mean, deviation }, k) => {
    const y = (k + 0.5) * step;
    const scattered = (row) => y + 0.7 * step * (((row * 0.618034) % 1) - 0.5);
    return [
      text(left - 10, y + 4, shortened(name, labelWidth), { "text-anchor": "end" }),
      values && sampleDots(rows, (row) => x(values[row]), scattered, colour),
      Number.isFinite(mean + deviation) && [
        segment(x(mean - deviation), y, x(mean + deviation), y, { "stroke-width": 1.5 }),
        svg("circle", { cx: rounded(x(mean)), cy: y, r: 3.5, fill: "#fff", stroke: ink, "stroke-width": 1.5 }),
      ],
    ];
  });
  return canvas(width, bottom + 38, strips, bottomAxis(x, left, right, bottom, title));
}

/** { draw, caption } for `values` against a column: as strips for its levels, or a scatter plot for its numbers. */
function againstColumn(values, title, column) {
  if (column.levels) {
    const levels = column.levels
      .slice(0, mostStrips)
      .map((level) => ({ ...level, ...meanAndSpread(values, level.rows) }));
    const cut = column.levels.length > mostStrips && `Only ${mostStrips} of ${column.levels.length} levels are drawn.`;
    return {
      draw: (width) => drawStrips(levels, values, title, width),
      caption: prose("Dots are samples; bars are the mean and one standard deviation.", cut, samplesShownNote()),
    };
  }
  const line = fitLine(column.numbers, values, [...samples.keys()]);
  const draw = (width) => {
    const yAxis = { domain: padded(extent(values)), title };
    const frame = plotFrame(width, 220, { domain: padded(extent(column.numbers)), title: column.name }, yAxis);
    const [x, y] = [(row) => frame.x(column.numbers[row]), (row) => frame.y(values[row])];
    const marks = strata.map(({ rows, colour }) => sampleDots(rows, x, y, colour));
    const key = strata.map(({ name, colour }) => [dotKey(colour), name]);
    return withLegend(width, 220, key, frame.axes, marks, trendLine(line, column.numbers, frame, yAxis.domain));
  };
  return { draw, caption: prose(`Dots are samples (r = ${formatFixed(line.correlation)}).`, samplesShownNote()) };
}
