// A confirmation: the findings of one study, tested in a second.

const confirmation = readTable("confirmation");

function wasTested(row) {
  return !row.untested && Number.isFinite(row.new_difference);
}

function drawConfirmation(rows, width) {
  const height = clamp(width * 0.75, 280, 400);
  const reach = 1.1 * extent(rows.flatMap((row) => [row.difference, row.new_difference].map(Math.abs)))[1] || 1;
  const axis = (title) => ({ domain: [-reach, reach], title });
  const frame = plotFrame(width, height, axis("Difference in the first study"), axis("Difference in the second study"));
  const { x, y } = frame;
  const point = (row) => ({ x: x(row.difference), y: y(row.new_difference), title: findingLabel(row) });
  const outcomes = [
    ["holds", changeColours.gained, rows.filter((row) => row.holds)],
    ["not confirmed", "#8b95a1", rows.filter((row) => !row.holds)],
  ];
  const named = sortedBy(outcomes[0][2], (row) => row.p_value, 1).slice(0, rows.length > 100 ? 0 : 6);
  const labels = named.map((row) => ({ ...point(row), radius: 4, label: findingLabel(row) }));
  const key = [
    ...outcomes.map(([words, colour, members]) => [dotKey(colour), `${words} (${formatCount(members.length)})`]),
    [guideLine(0, 0, 18, 0), "as large as before"],
  ];
  return withLegend(
    width,
    height,
    key,
    segment(x(0), frame.top, x(0), frame.bottom, { stroke: "#dde2e8" }),
    segment(frame.left, y(0), frame.right, y(0), { stroke: "#dde2e8" }),
    guideLine(x(-reach), y(-reach), x(reach), y(reach)),
    frame.axes,
    outcomes
      .map(([, colour, members]) =>
        dots(members.map(point), clamp(60 / Math.sqrt(rows.length), 1.1, 3.4), { fill: colour, "fill-opacity": 0.75 }),
      )
      .reverse(),
    placeLabels(labels, frame),
  );
}

function confirmationFigure(tested) {
  const choices = [[undefined, "Any"], ...byKind(tested).map(([kind]) => [kind, kind])];
  const content = () => {
    const rows = tested.filter((row) => !state.findingKind || row.kind === state.findingKind);
    const caption = `Each dot is one of ${countOf(rows.length, `tested ${state.findingKind ?? "finding"}`)}; a larger dot is several.`;
    return { title: "The two studies", caption, draw: (width) => drawConfirmation(rows, width) };
  };
  const controls = choices.length > 2 && stateMenu("Kind", "findingKind", choices);
  return figure({ name: "confirmation", watches: ["findingKind"], controls, content });
}

function confirmationPage() {
  const tested = confirmation.filter(wasTested);
  const tile = ([kind, rows]) => {
    const held = rows.filter((row) => row.holds).length;
    return [`${formatCount(held)} of ${formatCount(rows.length)}`, `${kind} findings hold`, "findings", held > 0];
  };
  const agreeing = tested.filter((row) => row.difference * row.new_difference > 0).length;
  const untested = confirmation.length - tested.length;
  const table = dataTable({
    name: "confirmation",
    title: "Findings of the first study",
    rows: confirmation,
    ...findingColumns,
    titles: { ...findingTitles, difference: "First study", new_difference: "Second study" },
    cells: { new_difference: (row) => formatFixed(row.new_difference) },
    filters: [
      ["Holds", (row) => row.holds],
      ["Not confirmed", (row) => wasTested(row) && !row.holds],
      ...kindFilters(confirmation),
    ],
    note: "The p-value is for a change in the same direction.",
  });
  return {
    tiles: byKind(tested).map(tile),
    points: [
      [
        false,
        `A finding holds if the second study shows a change in the same direction, at a false discovery rate of ${run.fdr}.`,
      ],
      tested.length > 0 && [
        false,
        `${formatPercent(agreeing / tested.length)} changed in the same direction. By chance, half would.`,
      ],
      [false, "The first study's differences were picked for being large, so expect smaller ones in the second."],
      [true, "A finding that is not confirmed may still be true, if the second study is small."],
      untested > 0 && [true, `${countOf(untested, "finding")} could not be tested in the second study.`],
      confirmation.length < confirmation.total && [
        true,
        `The tiles and the figure count the first ${formatCount(confirmation.length)} findings only.`,
      ],
    ],
    leadingFigure: tested.length > 0 && confirmationFigure(tested),
    sections: [{ title: "Findings", content: table }],
  };
}
