// The comparison within each level, such as each cell type: how much changed in each, and which findings they share.

const levels = readTable("levels");
const overview = readTable("overview");
const comparedLevels = levels.filter(({ folder }) => folder);
const mostOverviewRows = 30;
const foundMark = { class: "found", fill: ink, stroke: "#fff" };
const holdsMark = { class: "holds", fill: "#fff", stroke: ink };

function levelAddress({ folder }) {
  return `./${encodeURIComponent(folder)}/report.html`;
}

function drawLevels(width) {
  const kinds = ["modules", "genes", "edges"].filter((kind) => levels.some((row) => Number.isFinite(row[kind])));
  const nameWidth = clamp(extent(levels.map(({ level }) => textWidth(level, 12, "bold")))[1] + 14, 150, width * 0.45);
  const [top, step, columnWidth] = [22, 34, (width - nameWidth) / kinds.length];
  const largest = kinds.map((kind) => extent(levels.map((row) => row[kind]))[1] || 1);
  const rows = levels.map((row, k) => {
    const [y, isCompared] = [top + k * step, comparedLevels.includes(row)];
    const bar = (kind, column) => {
      const [x, length] = [
        nameWidth + column * columnWidth,
        (row[kind] / largest[column]) * Math.max(columnWidth - 46, 4),
      ];
      return [
        box(x, y + 11, length, 12, { fill: changeColours.gained }),
        smallText(x + length + 4, y + 21, cellText(row[kind], kind), { fill: ink }),
      ];
    };
    const parts = svg(
      "g",
      {},
      box(0, y, width, step, { fill: k % 2 ? "#f5f7f9" : "#fff" }),
      heading(4, y + 14, row.level, nameWidth - 10),
      smallText(
        4,
        y + 28,
        [Number.isFinite(row.samples) && countOf(row.samples, "sample"), qText(row)].filter(Boolean).join(", "),
      ),
      isCompared ? kinds.map(bar) : smallText(nameWidth, y + 21, shortened(row.status, width - nameWidth, 11)),
    );
    return isCompared ? pickable(parts, row.level, () => location.assign(levelAddress(row))) : parts;
  });
  const names = kinds.map((kind, column) =>
    heading(nameWidth + column * columnWidth, 13, capitalised(kind), columnWidth),
  );
  return canvas(width, top + levels.length * step, names, rows);
}

function drawSharedFindings(rows, width) {
  const labelWidth = Math.min(extent(rows.map((row) => textWidth(findingLabel(row))))[1] + 10, width * 0.45);
  const cell = Math.min((width - labelWidth) / comparedLevels.length, 130);
  const longest = extent(comparedLevels.map(({ level }) => textWidth(level, 11)))[1];
  const [isUpright, step] = [longest > cell - 6, 18];
  const top = isUpright ? Math.min(longest, 130) + 8 : 20;
  const largest =
    extent(rows.flatMap((row) => comparedLevels.map(({ level }) => Math.abs(row[`difference_${level}`] ?? NaN))))[1] ||
    1;
  const columns = comparedLevels.map(({ level }, column) => {
    const x = labelWidth + column * cell;
    const name = isUpright
      ? smallText(6 - top, x + cell / 2 + 4, shortened(level, 130, 11), { transform: "rotate(-90)", fill: ink })
      : smallText(x + cell / 2, 13, level, { "text-anchor": "middle", fill: ink });
    const cells = rows.map((row, k) => {
      const [difference, q] = [row[`difference_${level}`], row[`q_value_${level}`]];
      const tile = box(x, top + k * step, cell - 1, step - 1, { fill: heatColour((difference ?? NaN) / largest) });
      const words = difference === null ? "no value" : prose(formatFixed(difference), qText({ q_value: q }));
      const isIn = (list) => `, ${list}, `.includes(`, ${level}, `);
      const mark = isIn(row.found_in) ? foundMark : isIn(row.levels) && holdsMark;
      return [
        fill(tile, {}, [svg("title", {}, `${findingLabel(row)} in ${level}: ${words}`)]),
        mark && dots([{ x: x + cell / 2, y: top + (k + 0.5) * step - 0.5 }], 3.2, mark),
      ];
    });
    return [name, cells];
  });
  const names = rows.map((row, k) =>
    text(labelWidth - 6, top + k * step + 13, shortened(findingLabel(row), labelWidth - 8), { "text-anchor": "end" }),
  );
  const bottom = top + rows.length * step;
  const bar = colourBar("Difference", [-largest, largest].map(formatFixed), (share) => heatColour(2 * share - 1));
  const key = [
    [dotKey(ink), "found here"],
    [dotKey("#fff", { stroke: ink }), "holds here"],
    [box(4, -5, 10, 10, { fill: faintInk }), "not tested"],
  ];
  return withLegend(width, bottom + 24, key, names, columns, shifted(0, bottom + 8, bar));
}

function sharedFindingsFigure() {
  const kinds = byKind(overview).map(([kind]) => kind);
  const kind = () => state.findingKind ?? kinds[0];
  const content = () => {
    const ofKind = sortedBy(
      overview.filter((row) => row.kind === kind()),
      (row) => row.shared,
      -1,
    );
    const rows = ofKind.slice(0, mostOverviewRows);
    const caption =
      prose(`${rows.length < ofKind.length ? `${rows.length} of the` : "The"} ${countOf(ofKind.length, "finding")} of this kind${overview.length < overview.total ? " on this page" : ""},
      with those of most levels first. A level without a dot may only have had too few samples, so compare the colours.`);
    return { title: `Findings in each level: ${kind()}s`, caption, draw: (width) => drawSharedFindings(rows, width) };
  };
  const controls =
    kinds.length > 1 &&
    stateMenu(
      "Kind",
      "findingKind",
      kinds.map((each) => [each, each]),
      { current: kind },
    );
  return figure({ name: "shared", watches: ["findingKind"], controls, content });
}

function overviewPage() {
  const differing = comparedLevels.filter((row) => (row.q_value ?? 1) <= run.fdr).length;
  const shared = overview.filter((row) => row.shared > 1).length;
  const levelLink = (row) =>
    comparedLevels.includes(row) ? html("a", { href: levelAddress(row) }, row.level) : row.level;
  const titles = comparedLevels.flatMap(({ level }) => [
    [`difference_${level}`, level],
    [`q_value_${level}`, "q"],
  ]);
  const caption = "The numbers of selected findings. Each q-value is for any change in that level.";
  const content = () => ({ title: `Findings by ${run.options.within?.[0] ?? "level"}`, caption, draw: drawLevels });
  return {
    tiles: [
      run.rule === "fdr" && [
        `${differing} of ${comparedLevels.length}`,
        "levels show a change",
        "levels",
        differing > 0,
      ],
      [formatCount(overview.total), "findings in any level", "findings", overview.total > 0],
      overview.length === overview.total && [
        formatCount(shared),
        "hold in more than one level",
        "findings",
        shared > 0,
      ],
    ],
    points: [
      run.rule === "fdr"
        ? [
            false,
            `The false discovery rate of ${run.fdr} is that of the whole run. What one level found was tested again in the others.`,
          ]
        : [true, "These results carry no error rate. Any of them may be chance."],
      [
        true,
        "A finding in one level and not in another is no evidence that the two levels differ. Larger levels find more.",
      ],
    ],
    leadingFigure: figure({ name: "levels", hint: "Click a level for its own report.", content }),
    sections: [
      overview.length > 0 && {
        title: "Findings",
        content: [
          sharedFindingsFigure(),
          dataTable({
            name: "overview",
            title: "All findings",
            rows: overview,
            ...findingColumns,
            titles: { ...findingTitles, ...Object.fromEntries(titles), levels: "Holds in" },
            filters: [shared > 0 && ["In more than one level", (row) => row.shared > 1], ...kindFilters(overview)],
            note: "Each level's column is the difference there.",
          }),
        ],
      },
      {
        title: "Levels",
        content: dataTable({
          name: "levels",
          title: "All levels",
          rows: levels,
          hidden: ["folder"],
          cells: { level: levelLink },
        }),
      },
    ],
  };
}
