// Relations one under another, each with a dot for its value in each group.

/** Entries are { label, relation, note, pick }. A `relation` that is not selected has open dots. */
function drawRelations(entries, width, { axisTitle, chosen }) {
  const widest = (words, size) => extent(words.map((each) => textWidth(each, size)))[1];
  const notes = entries.map((entry) => entry.note ?? standingLabel(entry.relation));
  // On a phone, the name and the note stand above the dots.
  const narrow = width < 440;
  const labelWidth = Math.min(
    widest(
      entries.map(({ label }) => label),
      12,
    ),
    width * (narrow ? 0.55 : 0.38),
  );
  const noteWidth = Math.min(widest(notes, 11), narrow ? width - labelWidth - 16 : width * 0.28);
  const [left, right] = narrow ? [14, width - 14] : [labelWidth + 20, width - noteWidth - 18];
  const step = narrow ? 36 : 22;
  const bottom = entries.length * step + 4;
  const values = entries.flatMap(({ relation }) => sides.map(({ key }) => relation[key]));
  const x = scaleOf({ domain: padded(extent([0, ...values])) }, left, right);
  const rows = entries.map(({ label, relation, pick }, k) => {
    const [top, y] = [k * step, (k + 1) * step - 11];
    const [from, to] = extent(sides.map(({ key }) => relation[key])).map(x);
    const dot = ({ key, colour }) =>
      Number.isFinite(relation[key]) &&
      svg("circle", {
        cx: rounded(x(relation[key])),
        cy: y,
        r: 4.2,
        stroke: colour,
        "stroke-width": 1.5,
        fill: relation.selected ? colour : "#fff",
      });
    const row = svg(
      "g",
      {},
      box(0, top, width, step, {
        class: "on-screen",
        rx: 4,
        fill: ink,
        "fill-opacity": relation === chosen ? 0.07 : 0,
      }),
      text(4, top + 15, shortened(label, labelWidth), { fill: relation.selected ? ink : softInk }),
      segment(from, y, to, y, { stroke: faintInk, "stroke-width": 2 }),
      sides.map(dot).reverse(),
      smallText(width - 4, top + 15, shortened(notes[k], noteWidth, 11), { "text-anchor": "end" }),
    );
    return pickable(row, `${label}: ${notes[k]}`, pick);
  });
  const open = entries.some(({ relation }) => !relation.selected);
  const key = [
    ...sides.map(({ name, colour }) => [dotKey(colour), name]),
    open && [dotKey("#fff", { stroke: softInk, "stroke-width": 1.5 }), "not a finding"],
  ];
  const zero = segment(x(0), 0, x(0), bottom, { stroke: "#dde2e8" });
  return withLegend(width, bottom + 38, key, zero, rows, bottomAxis(x, left, right, bottom, axisTitle));
}

/** "The 12 strongest of 30 things", or "All 12 things". */
function shareShown(shown, total, noun) {
  if (shown < total) return `The ${formatCount(shown)} strongest of ${countOf(total, noun)}`;
  return total === 1 ? `The one ${noun}` : `All ${countOf(total, noun)}`;
}
