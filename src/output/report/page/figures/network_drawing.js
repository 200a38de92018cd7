// Draws a network: its changes in one panel, or each group's relations in two.

const mostNetworkLabels = 250;
const candidateDashes = "4 4";
const focusColour = "#39424e";

/** Corners and rotation of each layer's shape, in the order of cytoscape_style.xml. */
const layerShapes = [
  [4, Math.PI / 4],
  [3, -Math.PI / 2],
  [6, 0],
];
const otherLayers = [...new Set(genes.map((gene) => gene.layer ?? "expression"))]
  .filter((layer) => layer !== "expression" && layer !== "omics")
  .sort();

/** Features that are named after a gene have no row among the genes. */
function layerOf(name) {
  if (geneRows.has(name)) return geneRows.get(name).layer ?? "expression";
  return unlistedRows.has(name) || unlistedGenes.length < unlistedGenes.total ? "expression" : "omics";
}

function nodeShape(layer, x, y, radius, attributes = {}) {
  const style = { fill: "#e9edf2", stroke: "#39424e", ...attributes };
  if (layer === "expression") return svg("circle", { cx: rounded(x), cy: rounded(y), r: rounded(radius), ...style });
  const [corners, turn] = layerShapes[otherLayers.indexOf(layer) % layerShapes.length] ?? [4, 0];
  const points = Array.from({ length: corners }, (_, k) => {
    const angle = turn + (2 * Math.PI * k) / corners;
    return [x + 1.25 * radius * Math.cos(angle), y + 1.25 * radius * Math.sin(angle)].map(rounded);
  });
  return svg("polygon", { points: points.join(" "), ...style });
}

/** The middle of the widest gap between a node's edges, where its label covers least. */
function openAngle(point, partners) {
  const angles = partners.map(({ x, y }) => Math.atan2(y - point.y, x - point.x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, k) => (angles[k + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  const angle = angles[widest] + gaps[widest] / 2;
  // A label straight out to the side would reach into the next part of the network.
  return angles.length === 1 && Math.abs(Math.sin(angle)) < 0.4 ? -Math.PI / 2 : angle;
}

function drawLink({ edge, twin }, from, to, { colour, thickness }, isChosen) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  // The edges A to B and B to A run beside each other.
  const offset = twin ? thickness / 2 + 0.7 : 0;
  const at = (along, across = 0) => [
    from.x + dx * along - dy * (across + offset),
    from.y + dy * along + dx * (across + offset),
  ];
  const head = hasArrow(edge) ? Math.min(5 + 1.6 * thickness, length / 3) : 0;
  const tip = hasArrow(edge) ? length - to.radius - 1 : length;
  const halo = { class: "on-screen reach", "stroke-width": thickness + 8, "stroke-opacity": isChosen ? 0.14 : 0 };
  const dashes = edge.selected ? undefined : candidateDashes;
  const line = svg(
    "g",
    { "data-edge": edges.indexOf(edge), opacity: !touchesFocus(edge, state.focus) && 0.25 },
    segment(...at(0), ...at(length), { ...halo, "stroke-linecap": "round" }),
    polyline([at(0), at(tip - head * 0.9)], {
      stroke: colour,
      "stroke-width": rounded(thickness),
      "stroke-dasharray": dashes,
      "stroke-opacity": dashes && 0.55,
    }),
    head > 0 &&
      polyline([at(tip), at(tip - head, head * 0.45), at(tip - head, -head * 0.45)], { fill: colour, stroke: "none" }),
  );
  const label = `${relationLabel(edge)}: ${changeLabel(edge.change, edge)}${edge.selected ? "" : `, ${unselectedWord}`}`;
  return pickable(line, label, () => update({ edge }));
}

function linkThickness(scene, strength) {
  return scene.thickest * (0.2 + 0.8 * strength);
}

/** `styleOf` gives an edge's colour and its strength from 0 to 1, or nothing to hide it. */
function drawPanel(scene, styleOf, chosen) {
  const { nodes, links, points, width, height } = scene;
  const lines = [...links].reverse().map((link) => {
    const style = styleOf(link.edge);
    if (!style) return undefined;
    const thickness = linkThickness(scene, style.strength);
    return drawLink(link, points.get(link.from), points.get(link.to), { ...style, thickness }, link.edge === chosen);
  });
  const area = { left: 0, top: 0, right: width, bottom: height };
  const visible = [...points].filter(([, { x, y, radius }]) => overlaps(boxAround(x, y, radius, radius), area));
  const shapes = visible.map(([{ name }, { x, y, radius }]) => {
    const focused = state.focus?.genes.has(name) ? { fill: focusColour } : {};
    const shape = nodeShape(layerOf(name), x, y, radius, { "data-gene": name, ...focused });
    return pickable(shape, geneLabel(name), () => showGene(name, null));
  });
  const hubDegree = Math.max(3, nodes[5]?.neighbours.length + 1 || 0);
  const labels = visible.map(([node, point], index) => ({
    ...point,
    label: index < mostNetworkLabels && geneLabel(node.name),
    angle: openAngle(
      point,
      node.neighbours.map((partner) => points.get(partner)),
    ),
    bold: node.neighbours.length >= hubDegree,
    attributes: { "pointer-events": "none" },
  }));
  // A picture within a picture cuts off what lies outside it, which only a zoomed network needs.
  const frame = scene.lens.zoom > 1 ? svg("svg", { width, height }) : svg("g");
  return fill(frame, {}, [lines, shapes, placeLabels(labels, area)]);
}

/** The key to all but colour. Widths stand for `measure`, which runs from `least` to `greatest`. */
function networkKey(scene, measure, [least, greatest]) {
  const { nodes, links } = scene;
  const layers = [...new Set(nodes.map((node) => layerOf(node.name)))];
  const arrows = [...new Set(links.filter(({ edge }) => hasArrow(edge)).map(({ edge }) => edge.direction))].sort();
  const arrow = [
    lineKey(softInk, { "stroke-width": 1.5 }),
    polyline(
      [
        [19, 0],
        [11, 4],
        [11, -4],
      ],
      { fill: softInk, stroke: "none" },
    ),
  ];
  const widthKey = (value) => [
    lineKey(softInk, { "stroke-width": rounded(linkThickness(scene, value / greatest || 0)) }),
    `${measure} ${formatNumber(value, 2)}`,
  ];
  const largestKeyed = nodes.find((node) => scene.points.get(node).radius < 9.5);
  const sizeKey = (partners) => [
    nodeShape("expression", 9, 0, scene.radiusAt(partners)),
    `${countOf(partners, "partner")} shown`,
  ];
  return [
    links.some(({ edge }) => !edge.selected) && [
      lineKey(softInk, { "stroke-width": 1.5, "stroke-dasharray": candidateDashes }),
      unselectedWord,
    ],
    arrows.length > 0 && [arrow, `direction ${arrows.join(" or ")}`],
    ...[...new Set([least, greatest])].map(widthKey),
    ...[...new Set([1, largestKeyed?.neighbours.length ?? 1])].map(sizeKey),
    state.focus && [nodeShape("expression", 9, 0, 5, { fill: focusColour }), "in focus"],
    ...(layers.length > 1 ? layers.map((layer) => [nodeShape(layer, 9, 0, 5), layer]) : []),
  ];
}

function drawChanges(scene, chosen) {
  const shown = scene.links.map((link) => link.edge);
  const scores = extent(shown.map((edge) => edge.score));
  const styleOf = (edge) => ({
    colour: changeColours[edge.change],
    strength: (edge.score ?? scores[1]) / scores[1] || 0,
  });
  const changes = Object.keys(changeColours).filter((change) => shown.some((edge) => edge.change === change));
  const entries = changes.map((change) => [lineKey(changeColours[change]), changeLabel(change)]);
  const key = [...entries, ...networkKey(scene, "score", scores)];
  return withLegend(scene.width, scene.height, key, drawPanel(scene, styleOf, chosen));
}

function drawGroups(scene, chosen, grid, width) {
  const isAbsent = (edge, k) => (hasManyGroups ? !edge[sides[k].key] : edge.signs[k] === "Z");
  const sizes = extent(
    scene.links.flatMap(({ edge }) => sides.map(({ key }, k) => (isAbsent(edge, k) ? NaN : Math.abs(edge[key])))),
  );
  const panels = sides.map(({ key, name }, k) => {
    const styleOf = (edge) =>
      !isAbsent(edge, k) && {
        colour: edge[key] > 0 ? positiveColour : negativeColour,
        strength: Math.abs(edge[key]) / sizes[1] || 0,
      };
    const rule = segment(0, 19.5, grid.width, 19.5, { stroke: faintInk });
    return grid.place(k, heading(0, 13, name, grid.width), rule, shifted(0, 20, drawPanel(scene, styleOf, chosen)));
  });
  const entries = [
    [lineKey(positiveColour), "positive"],
    [lineKey(negativeColour), "negative"],
  ];
  return withLegend(width, grid.height, [...entries, ...networkKey(scene, run.measure, sizes)], panels);
}
