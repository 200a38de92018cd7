// What was compared: two groups, several, or the two ends of a trait.

const trait = run.options.trait?.[0];
const hasManyGroups = run.groups.length > 2;

/** Okabe and Ito's colours, and after them hues that stay far from each other. */
function categoryColour(k) {
  const first = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#39424e"];
  if (k < first.length) return first[k];
  const channel = (turn) => Math.round((k % 2 ? 105 : 165) + 85 * Math.cos(2.4 * k + (2 * Math.PI * turn) / 3));
  return `rgb(${[0, 1, 2].map(channel)})`;
}

/** The conditions that the tables give a number for, each with the `key` of its column. */
const sides = run.groups.map(({ name }, k) => ({
  key: hasManyGroups ? `in_${name}` : ["case", "control"][k],
  name: trait ? `${["high", "low"][k]} ${trait}` : name,
  colour: categoryColour(k),
}));

/** Column headings for the sides. */
const sideTitles = hasManyGroups
  ? { case: "Highest", control: "Lowest", ...Object.fromEntries(sides.map(({ key, name }) => [key, name])) }
  : Object.fromEntries(sides.map(({ key, name }) => [key, name]));

function rowsWhere(test) {
  return [...samples.keys()].filter((row) => test(samples[row], row));
}

function isKnown(value) {
  return (value ?? "") !== "" && value !== "NA";
}

/** A column of the sample table: its `numbers` if it is a measurement, and else its `levels`, each with its rows. */
function sampleColumn(name, key) {
  const cells = samples.map((sample) => sample[key]);
  const values = [...new Set(cells.filter(isKnown))];
  // A few whole numbers are more likely batches than a measurement.
  const areCodes = name !== trait && values.length <= 20 && values.every((value) => Number.isInteger(Number(value)));
  if (!areCodes && values.every((value) => Number.isFinite(Number(value))) && values.length > 0) {
    return { name, numbers: cells.map((cell) => (isKnown(cell) ? Number(cell) : NaN)) };
  }
  const levels = values.map(String).sort(new Intl.Collator("en", { numeric: true }).compare);
  const rowsOf = indexed(cells.keys(), (row) => [String(cells[row])]);
  return {
    name,
    levels: levels.map((level, k) => ({ name: level, colour: categoryColour(k), rows: rowsOf.get(level) })),
  };
}

/** The user's columns, and the technical measures that the program adds. */
const sampleColumns = samples.names.flatMap((key) => {
  const [, origin, name] = /^(design|technical):(.*)$/s.exec(key) ?? [];
  return origin ? [{ ...sampleColumn(name, key), isTechnical: origin === "technical" }] : [];
});

/** The samples in the lowest, middle and highest third of a trait. Equal values stay together. */
function thirdsOf({ numbers }) {
  const sorted = numbers.filter(Number.isFinite).sort((a, b) => a - b);
  const cuts = [sorted[Math.floor(sorted.length / 3)], sorted[Math.ceil((2 * sorted.length) / 3) - 1]];
  const low = (value) => value < cuts[0] || value === sorted[0];
  const high = (value) => !low(value) && (value > cuts[1] || value === sorted.at(-1));
  const thirds = [
    [low, sides[1].colour],
    [(value) => !low(value) && !high(value), "#7a8491"],
    [high, sides[0].colour],
  ];
  return thirds
    .map(([test, colour]) => ({ colour, rows: rowsWhere((_, row) => test(numbers[row])) }))
    .filter(({ rows }) => rows.length > 0)
    .map((third) => {
      const ends = new Set(extent(third.rows.map((row) => numbers[row])).map((end) => formatNumber(end)));
      return { ...third, name: [...ends].join(" to ") };
    });
}

const traitColumn = sampleColumns.find((column) => column.name === trait);

/** The sets of samples that figures draw apart, each with its `rows`. */
const strata = traitColumn
  ? thirdsOf(traitColumn)
  : sides.map((side, k) => ({ ...side, rows: rowsWhere(({ group }) => group === run.groups[k].name) }));

/** What the run compared, as a column of the sample table. */
const conditionColumn = traitColumn ?? { name: "group", levels: strata };
const otherColumns = sampleColumns.filter((column) => column !== traitColumn);

const sampleCount = run.groups.reduce((sum, group) => sum + group.samples, 0);

function strataNote() {
  return trait ? `The panels are thirds of the samples by ${trait}.` : "";
}

function samplesShownNote() {
  if (samples.length >= sampleCount) return "";
  return `Only ${formatCount(samples.length)} of the ${formatCount(sampleCount)} samples are drawn.`;
}
