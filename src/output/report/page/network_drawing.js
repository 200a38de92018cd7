// Draws a network: its changes in one panel, or each group's relations in two.

const mostNetworkLabels = 250;
const candidateDashes = "4 4";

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
  return genes.length < genes.total ? "expression" : "omics";
}

/** The nodes of these edges, most connected first, and a link for each edge. */
function buildGraph(shownEdges) {
  const nodes = new Map();
  const nodeOf = (name) => nodes.get(name) ?? nodes.set(name, { name, neighbours: [], x: 0, y: 0 }).get(name);
  const links = shownEdges.map((edge) => ({ edge, from: nodeOf(edge.source), to: nodeOf(edge.target) }));
  for (const link of links) {
    if (link.from.neighbours.includes(link.to)) {
      link.twin = links.find(({ from, to }) => from === link.to && to === link.from);
      if (link.twin) link.twin.twin = link;
    } else {
      link.from.neighbours.push(link.to);
      link.to.neighbours.push(link.from);
    }
  }
  return { links, nodes: [...nodes.values()].sort((a, b) => b.neighbours.length - a.neighbours.length) };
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

/** The centre and the pixels for each unit that fit the nodes into a panel. */
function fitView(nodes, width, height) {
  const [[left, right], [top, bottom]] = [extent(nodes.map(({ x }) => x)), extent(nodes.map(({ y }) => y))];
  const across = Math.min((width - 84) / (right - left || 1), 130);
  const down = Math.min((height - 52) / (bottom - top || 1), 130);
  const [scaleX, scaleY] = [Math.min(across, down * 1.4), Math.min(down, across * 1.2)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, scaleX, scaleY };
}

/** The middle of the widest gap between a node's edges, where its label covers least. */
function openAngle(node) {
  const angles = node.neighbours.map(({ x, y }) => Math.atan2(y - node.y, x - node.x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, k) => (angles[k + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  const angle = angles[widest] + gaps[widest] / 2;
  // A label straight out to the side would reach into the next part of the network.
  return angles.length === 1 && Math.abs(Math.sin(angle)) < 0.4 ? -Math.PI / 2 : angle;
}

/** Each node's place and size on the page. */
function project(nodes, view, width, height) {
  const base = clamp(Math.min(view.scaleX, view.scaleY) / 10, 2, 6);
  const growth = Math.min(0.5, 1.7 / Math.sqrt(nodes[0].neighbours.length));
  return new Map(
    nodes.map((node) => [
      node,
      {
        x: width / 2 + (node.x - view.x) * view.scaleX,
        y: height / 2 + (node.y - view.y) * view.scaleY,
        radius: base * (1 + growth * (Math.sqrt(node.neighbours.length) - 1)),
      },
    ]),
  );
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
  const halo = {
    class: "on-screen",
    stroke: ink,
    "stroke-width": thickness + 8,
    "stroke-opacity": isChosen ? 0.14 : 0,
  };
  const dashes = edge.selected ? undefined : candidateDashes;
  return svg(
    "g",
    { "data-edge": edges.indexOf(edge) },
    svg("title", {}, `${edgeLabel(edge)}: ${changeLabel(edge.change)}${edge.selected ? "" : `, ${unselectedWord}`}`),
    polyline([at(0), at(length)], { ...halo, "stroke-linecap": "round" }),
    polyline([at(0), at(tip - head * 0.9)], {
      stroke: colour,
      "stroke-width": rounded(thickness),
      "stroke-dasharray": dashes,
    }),
    head > 0 &&
      polyline([at(tip), at(tip - head, head * 0.45), at(tip - head, -head * 0.45)], { fill: colour, stroke: "none" }),
  );
}

/** `styleOf` gives an edge's colour and its strength from 0 to 1, or nothing to hide it. */
function drawPanel(state, width, height, styleOf) {
  const { nodes, links } = state.graph;
  const places = project(nodes, state.view, width, height);
  const thickest = clamp((state.view.scaleY / 12) * Math.min(1, (1.5 * nodes.length) / links.length), 1.8, 4.5);
  const lines = [...links].reverse().map((link) => {
    const style = styleOf(link.edge);
    if (!style) return undefined;
    const thickness = thickest * (0.2 + 0.8 * style.strength) * (link.edge.selected ? 1 : 0.7);
    return drawLink(
      link,
      places.get(link.from),
      places.get(link.to),
      { ...style, thickness },
      link.edge === state.edge,
    );
  });
  const area = { left: 0, top: 0, right: width, bottom: height };
  const visible = [...places].filter(([, { x, y, radius }]) => overlaps(boxAround(x, y, radius, radius), area));
  const shapes = visible.map(([{ name }, { x, y, radius }]) => {
    const focused = state.focus?.genes.has(name) ? { fill: "#39424e" } : {};
    const shape = nodeShape(layerOf(name), x, y, radius, { "data-gene": name, ...focused });
    return fill(shape, {}, [svg("title", {}, geneLabel(name))]);
  });
  const hubDegree = Math.max(3, nodes[5]?.neighbours.length + 1 || 0);
  const labels = visible.map(([node, place], index) => ({
    ...place,
    label: index < mostNetworkLabels && geneLabel(node.name),
    angle: openAngle(node),
    bold: node.neighbours.length >= hubDegree,
    attributes: { "data-gene": node.name },
  }));
  return svg("svg", { width, height }, lines, shapes, placeLabels(labels, area));
}

function sharedLegend({ nodes, links }) {
  const layers = [...new Set(nodes.map((node) => layerOf(node.name)))];
  const entries = layers.length > 1 ? layers.map((layer) => [nodeShape(layer, 9, 0, 5), layer]) : [];
  if (links.every(({ edge }) => edge.selected)) return entries;
  return [[lineKey(softInk, { "stroke-width": 1.5, "stroke-dasharray": candidateDashes }), unselectedWord], ...entries];
}

function drawChanges(state, width, height) {
  const shown = state.graph.links.map((link) => link.edge);
  const best = extent(shown.map((edge) => edge.score))[1] || 1;
  const styleOf = (edge) => ({ colour: changeColours[edge.change], strength: (edge.score ?? best) / best });
  const changes = Object.keys(changeColours).filter((change) => shown.some((edge) => edge.change === change));
  const entries = changes.map((change) => [lineKey(changeColours[change]), changeLabel(change)]);
  return withLegend(
    width,
    height,
    [...entries, ...sharedLegend(state.graph)],
    drawPanel(state, width, height, styleOf),
  );
}

function drawGroups(state, width, height) {
  const panels = twoPanels(width, height + 20);
  const sizes = state.graph.links.flatMap(({ edge }) => [Math.abs(edge.case), Math.abs(edge.control)]);
  const largest = extent(sizes)[1] || 1;
  const drawn = groups.map((group, k) => {
    const styleOf = (edge) =>
      edge.signs[k] !== "Z" && {
        colour: edge.signs[k] === "P" ? positiveColour : negativeColour,
        strength: Math.abs(edge[group.key]) / largest,
      };
    const { x, y } = panels.origins[k];
    const rule = segment(0, 19.5, panels.width, 19.5, { stroke: faintInk });
    const panel = shifted(0, 20, drawPanel(state, panels.width, height, styleOf));
    return shifted(x, y, heading(0, 13, group.name, panels.width), rule, panel);
  });
  const entries = [
    [lineKey(positiveColour), `positive ${run.measure}`],
    [lineKey(negativeColour), `negative ${run.measure}`],
  ];
  return withLegend(width, panels.height, [...entries, ...sharedLegend(state.graph)], drawn);
}
