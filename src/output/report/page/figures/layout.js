// Places a network's nodes. Each connected part is laid out so that distances on the page follow distances in the
// network (stochastic gradient descent on stress; Zheng, Pawar and Goodman 2019), and the parts are then packed.
// Nodes are { neighbours }, and get `x` and `y` in units of a short edge. The result is the same on every visit.

/** The room that a lone edge takes with its labels. */
const packingCell = { width: 2, height: 0.7 };
const mostUntangledLinks = 150;

function seededRandom() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Edges at a hub are longer, to make room for its partners. */
function restLength(a, b) {
  return 0.5 + 0.25 * (Math.sqrt(a.neighbours.length) + Math.sqrt(b.neighbours.length));
}

/** The length of a path with the fewest edges to each node that can be reached. */
function distancesFrom(start) {
  const distances = new Map([[start, 0]]);
  for (const [node, distance] of distances) {
    for (const next of node.neighbours)
      if (!distances.has(next)) distances.set(next, distance + restLength(node, next));
  }
  return distances;
}

function connectedParts(nodes) {
  const left = new Set(nodes);
  const parts = [];
  for (const node of left) {
    parts.push([...distancesFrom(node).keys()]);
    for (const member of parts.at(-1)) left.delete(member);
  }
  return parts;
}

function shuffledPairs(part, random) {
  const pairs = [];
  part.forEach((a, index) => {
    const distances = distancesFrom(a);
    for (const b of part.slice(0, index)) {
      const place = Math.floor(random() * (pairs.length + 1));
      pairs.push(pairs[place]);
      pairs[place] = { a, b, distance: distances.get(b) };
    }
  });
  return pairs;
}

/** Moves two nodes this share of the way toward being `distance` apart. */
function relax(a, b, distance, share) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const apart = Math.sqrt(dx * dx + dy * dy) || 1e-6;
  const move = (share * (apart - distance)) / apart / 2;
  a.x -= move * dx;
  a.y -= move * dy;
  b.x += move * dx;
  b.y += move * dy;
}

function minimiseStress(part, pairs, random) {
  for (const node of part) Object.assign(node, { x: random(), y: random() });

  const passes = clamp(Math.round(3e6 / pairs.length), 12, 60);
  const [firstStep, lastStep] = [extent(pairs.map((pair) => pair.distance))[1] ** 2, 0.05];
  for (let pass = 0; pass < passes; pass++) {
    const step = firstStep * (lastStep / firstStep) ** (pass / (passes - 1));
    for (const { a, b, distance } of pairs) relax(a, b, distance, Math.min(1, step / (distance * distance)));
  }
}

/** Turns a part so that it is longest along the frame. A lone edge then reads from left to right. */
function straighten(part, upright) {
  const [x0, y0] = [meanOf(part, ({ x }) => x), meanOf(part, ({ y }) => y)];
  const spread = meanOf(part, ({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2);
  const turn = Math.atan2(2 * meanOf(part, ({ x, y }) => (x - x0) * (y - y0)), spread) / 2;
  const angle = turn + (upright && part.length > 4 ? Math.PI / 2 : 0) + (part[0].x > x0 ? Math.PI : 0);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const node of part) {
    const [x, y] = [node.x - x0, node.y - y0];
    [node.x, node.y] = [x * cos + y * sin, y * cos - x * sin];
  }
}

/** Moves a node off an edge that is not its own, where it would seem to be connected. */
function stepAside(node, { a, b }) {
  const clearance = 0.28;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  const along = ((node.x - a.x) * dx + (node.y - a.y) * dy) / length;
  const across = ((node.y - a.y) * dx - (node.x - a.x) * dy) / length;
  if (node === a || node === b || !(along > 0 && along < length && Math.abs(across) < clearance)) return;
  const push = ((across < 0 ? -clearance : clearance) - across) / length / 2;
  const share = along / length;
  for (const [moved, weight] of [
    [node, push],
    [a, push * (share - 1)],
    [b, -push * share],
  ]) {
    moved.x -= weight * dy;
    moved.y += weight * dx;
  }
}

/** Stress leaves a crowded core in a sparse fringe. Shrinking the whole and then parting neighbours evens it out. */
function evenOut(part, pairs) {
  const gap = 0.8;
  const spread = (meanOf(part, ({ x }) => x * x) * meanOf(part, ({ y }) => y * y)) ** 0.25;
  const shrink = Math.min(1, (0.29 * Math.sqrt(part.length)) / spread);
  for (const node of part) [node.x, node.y] = [node.x * shrink, node.y * shrink];
  const links = pairs.filter(({ a, b }) => a.neighbours.includes(b));
  const within = ({ a, b }, distance) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < distance * distance;
  for (let round = 0; round < 4; round++) {
    const close = pairs.filter((pair) => within(pair, 2 * gap));
    for (let pass = 0; pass < 10; pass++) {
      for (const pair of close) if (within(pair, gap)) relax(pair.a, pair.b, gap, 0.7);
      if (links.length <= mostUntangledLinks) for (const link of links) for (const node of part) stepAside(node, link);
    }
  }
}

/** Centres a part on 0, and gives the cells that it needs. */
function boxOf(part) {
  const [[left, right], [top, bottom]] = [extent(part.map(({ x }) => x)), extent(part.map(({ y }) => y))];
  for (const node of part) [node.x, node.y] = [node.x - (left + right) / 2, node.y - (top + bottom) / 2];
  const columns = Math.ceil((right - left + 0.6) / packingCell.width);
  return { part, columns, rows: Math.ceil((bottom - top + 0.5) / packingCell.height) };
}

/** Drops each box into the highest place left in a grid with this many columns. */
function packInto(boxes, columns) {
  const skyline = new Array(columns).fill(0);
  const places = boxes.map((box) => {
    const floors = skyline
      .slice(box.columns - 1)
      .map((_, start) => Math.max(...skyline.slice(start, start + box.columns)));
    const row = Math.min(...floors);
    const column = floors.indexOf(row);
    skyline.fill(row + box.rows, column, column + box.columns);
    return { x: (column + box.columns / 2) * packingCell.width, y: (row + box.rows / 2) * packingCell.height };
  });
  return { places, width: columns * packingCell.width, height: Math.max(...skyline) * packingCell.height };
}

/** `aspect` is the frame's width over its height. */
function layOut(nodes, aspect) {
  const random = seededRandom();
  const parts = connectedParts(nodes).sort((a, b) => b.length - a.length);
  const boxes = parts.map((part) => {
    const pairs = shuffledPairs(part, random);
    minimiseStress(part, pairs, random);
    straighten(part, aspect < 1);
    evenOut(part, pairs);
    return boxOf(part);
  });
  const narrowest = Math.max(...boxes.map((box) => box.columns));
  const packings = Array.from({ length: 30 }, (_, extra) => packInto(boxes, narrowest + extra));
  const size = ({ width, height }) => Math.max(width / aspect, height);
  const { places } = packings.reduce((a, b) => (size(b) < size(a) ? b : a));
  boxes.forEach(({ part }, k) => {
    for (const node of part) [node.x, node.y] = [node.x + places[k].x, node.y + places[k].y];
  });
}
