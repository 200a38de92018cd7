// Penalised methods: the size of the network, and a hub's degree and rank, as the penalty falls.

const hubPath = readTable("data/hub_path");

function drawPenaltyPath(penaltyPath, width) {
  const steps = penaltyPath.filter((step) => step.penalty > 0);
  const [least, most] = extent(steps.map((step) => step.penalty));
  const xAxis = { domain: [most * 1.05, least / 1.05], log: true, title: "Penalty" };
  const yAxis = { domain: [0, 1.08 * extent(steps.map((step) => step.edges))[1] || 1], whole: true, title: "Edges" };
  const { x, y, axes } = plotFrame(width, 280, xAxis, yAxis);
  const point = (step) => ({ x: x(step.penalty), y: y(step.edges), title: countOf(step.edges, "edge") });
  const kinds = [
    ["solved", changeColours.lost, 2.5, steps.filter((step) => step.ending === "converged")],
    ["not solved", faintInk, 3.5, steps.filter((step) => step.ending !== "converged")],
    ["chosen", changeColours.gained, 5, steps.filter((step) => step.chosen)],
  ].filter(([, , , members]) => members.length > 0);
  const solved = steps.filter((step) => step.ending === "converged").map((step) => [x(step.penalty), y(step.edges)]);
  return withLegend(
    width,
    280,
    kinds.map(([words, colour]) => [dotKey(colour), words]),
    axes,
    solved.length > 0 && polyline(solved, { stroke: changeColours.lost, "stroke-width": 1.5 }),
    kinds.map(([, colour, radius, members]) => dots(members.map(point), radius, { fill: colour })),
  );
}

/** Each hub's steps, starting with the gene that has most selected edges. */
function hubCourses() {
  const courses = new Map();
  for (const step of hubPath.filter((each) => each.edges > 0)) {
    if (!courses.has(step.gene)) courses.set(step.gene, []);
    courses.get(step.gene).push(step);
  }
  const degree = (name) => geneRows.get(name)?.degree ?? 0;
  return new Map([...courses].sort(([a], [b]) => degree(b) - degree(a)));
}

function drawHubs(courses, chosen, width) {
  const others = [...courses.keys()].filter((name) => name !== chosen).slice(0, 4);
  const steps = [chosen, ...others].flatMap((name) => courses.get(name));
  const largest = (key) => extent(steps.map((step) => step[key]))[1];
  const panels = panelGrid(2, width, 270, () => 280);
  const xAxis = { domain: [0, largest("edges") * 1.03], whole: true, title: "Edges in the network" };
  const yAxes = {
    degree: { domain: [0, largest("degree") * 1.08 || 1], whole: true, title: "Degree" },
    rank: { domain: [Math.max(largest("rank"), 4) * 1.1, 0.9], log: true, whole: true, title: "Rank by degree" },
  };
  const drawn = Object.entries(yAxes).map(([key, yAxis], k) => {
    const { x, y, axes, top, bottom } = plotFrame(panels.width, 280, xAxis, yAxis);
    const line = (name, stroke, thickness) => {
      const points = courses.get(name).map((step) => [x(step.edges), y(step[key])]);
      const ends = { "stroke-width": thickness, "stroke-linecap": "round" };
      return fill(polyline([points[0], ...points], { stroke, ...ends }), {}, [svg("title", {}, geneLabel(name))]);
    };
    const guide = edges.selected <= largest("edges") && guideLine(x(edges.selected), top, x(edges.selected), bottom);
    const lines = [others.map((name) => line(name, faintInk, 1.2)), line(chosen, changeColours.gained, 2.5)];
    return panels.place(k, axes, guide, lines);
  });
  const entries = [
    [lineKey(changeColours.gained), geneLabel(chosen)],
    [lineKey(faintInk), others.map(geneLabel).join(", ")],
  ];
  return withLegend(
    width,
    panels.height,
    entries.filter(([, words]) => words),
    drawn,
  );
}

function hubFigure(courses) {
  const hub = () => state.hub ?? [...courses.keys()][0];
  const choices = [...courses.keys()].slice(0, 200).map((name) => [name, geneLabel(name)]);
  const caption = prose(`A real hub keeps its rank as the penalty falls and more edges enter. The dashed line marks the
    selected network.`);
  return figure({
    name: "hubs",
    watches: ["hub"],
    controls: stateMenu("Gene", "hub", choices, { current: hub }),
    content: () => ({
      title: "A hub along the penalty path",
      caption,
      draw: (width) => drawHubs(courses, hub(), width),
    }),
  });
}

/** The table `path` is the first method's, and `path_METHOD` that of another. */
function pathFigure(table) {
  const title = `Edges at each penalty of ${table.slice("path_".length) || run.options.method[0]}`;
  const caption = `A smaller penalty lets more edges in. ${table}.tsv says how closely each fit was solved.`;
  const draw = (width) => drawPenaltyPath(readTable(table), width);
  return figure({ name: table, content: () => ({ title, caption, draw }) });
}

function penaltySection() {
  const paths = Object.keys(embedded.tables).filter((name) => /^path($|_)/.test(name) && readTable(name).length > 0);
  if (paths.length === 0) return undefined;
  const courses = hubCourses();
  const [first, ...others] = paths.map(pathFigure);
  const content =
    courses.size > 0
      ? [beside("with-side", hubFigure(courses), first), beside("row", ...others)]
      : beside("row", first, ...others);
  return { title: "Penalty", content };
}
