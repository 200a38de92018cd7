// Where a network's genes stand: `x` and `y` from 0 to 1, so that an arrangement holds at any size and in any view.

/** Pixels kept free for the names of the outermost genes. */
const networkMargin = { x: 42, y: 26 };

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

const automaticPlaces = remembered(({ nodes }, width, height) => {
  layOut(nodes, width / height);
  const [[left, right], [top, bottom]] = [extent(nodes.map(({ x }) => x)), extent(nodes.map(({ y }) => y))];
  const [across, down] = [Math.min(width / (right - left || 1), 130), Math.min(height / (bottom - top || 1), 130)];
  const [scaleX, scaleY] = [Math.min(across, down * 1.4) / width, Math.min(down, across * 1.2) / height];
  const place = ({ x, y }) => ({
    x: 0.5 + (x - (left + right) / 2) * scaleX,
    y: 0.5 + (y - (top + bottom) / 2) * scaleY,
  });
  return new Map(nodes.map((node) => [node.name, place(node)]));
});

/** Keeps the arranged genes where they are, and puts each other one in the free spot nearest to its partners. */
function placesAround(arranged, nodes, width, height) {
  const places = new Map(nodes.filter(({ name }) => arranged.has(name)).map(({ name }) => [name, arranged.get(name)]));
  if (places.size === nodes.length) return places;
  const apart = (a, b) => Math.sqrt(((a.x - b.x) * width) ** 2 + ((a.y - b.y) * height) ** 2);
  const gap = Math.min(70, 0.7 * Math.sqrt((width * height) / nodes.length));
  const side = Math.ceil(Math.max(24, 2 * Math.sqrt(nodes.length)));
  const spots = Array.from({ length: side * side }, (_, k) => ({
    x: (k % side) / (side - 1),
    y: Math.floor(k / side) / (side - 1),
    crowding: 0,
  }));
  const occupy = (place) =>
    spots.forEach((spot) => (spot.crowding = Math.max(spot.crowding, gap - apart(spot, place))));
  places.forEach(occupy);
  for (const node of connectedParts(nodes).flat()) {
    if (places.has(node.name)) continue;
    const partners = node.neighbours.map(({ name }) => places.get(name)).filter(Boolean);
    const costs = spots.map((spot) => 20 * spot.crowding + (meanOf(partners, (partner) => apart(spot, partner)) || 0));
    const { x, y } = spots[costs.indexOf(extent(costs)[0])];
    places.set(node.name, { x, y });
    occupy({ x, y });
  }
  return places;
}

/** The graph in a panel of this size, as the reader has arranged and zoomed it. */
function networkScene(graph, width, height) {
  const [innerWidth, innerHeight] = [width - 2 * networkMargin.x, height - 2 * networkMargin.y];
  const arranged = state.arrangement?.places;
  const places = graph.nodes.some(({ name }) => arranged?.has(name))
    ? placesAround(arranged, graph.nodes, innerWidth, innerHeight)
    : automaticPlaces(graph, innerWidth, innerHeight);
  const lens = state.lens ?? { zoom: 1, x: 0.5, y: 0.5 };
  const scale = { x: innerWidth * lens.zoom, y: innerHeight * lens.zoom };
  const spacing = Math.sqrt((scale.x * scale.y) / graph.nodes.length);
  const growth = Math.min(0.5, 1.7 / Math.sqrt(graph.nodes[0].neighbours.length));
  const radiusAt = (partners) => clamp(spacing / 14, 2, 6) * (1 + growth * (Math.sqrt(partners) - 1));
  const point = ({ name, neighbours }) => ({
    x: width / 2 + (places.get(name).x - lens.x) * scale.x,
    y: height / 2 + (places.get(name).y - lens.y) * scale.y,
    radius: radiusAt(neighbours.length),
  });
  const points = new Map(graph.nodes.map((node) => [node, point(node)]));
  const thickest = clamp((spacing / 16) * Math.min(1, (1.5 * graph.nodes.length) / graph.links.length), 1.8, 4.5);
  return { ...graph, width, height, places, points, lens, scale, radiusAt, thickest };
}
