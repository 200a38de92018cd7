// Text in figures: measuring, shortening, legends, and labels that do not overlap.

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(words, size = 12, weight = "normal") {
  ruler.font = `${weight} ${size}px ${figureFont}`;
  return ruler.measureText(words).width;
}

function shortened(words, width, size = 12, weight = "normal") {
  if (textWidth(words, size, weight) <= width) return words;
  const letters = [...words].slice(0, 200);
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size, weight) > width) letters.pop();
  return `${letters.join("")}…`;
}

function heading(x, y, words, width) {
  return text(x, y, shortened(words, width, 12, "bold"), { "font-weight": "bold" });
}

/** The lines into which words break at this width. */
function wrapped(words, width, size) {
  const lines = [];
  for (const word of words.split(" ")) {
    if (lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`, size) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

function smallText(x, y, words, attributes = {}) {
  return text(x, y, words, { "font-size": 11, fill: softInk, ...attributes });
}

function dotKey(colour, attributes = {}) {
  return svg("circle", { cx: 9, r: 4, fill: colour, ...attributes });
}

/** A bar of the colours that `colourAt` gives from 0 to 1, between the words for its ends. It is 16 pixels high. */
function colourBar(title, [least, greatest], colourAt) {
  const start = textWidth(`${title}  ${least}`, 11) + 8;
  const steps = Array.from({ length: 20 }, (_, k) => box(start + 5 * k, 3, 5.4, 10, { fill: colourAt(k / 19) }));
  const before = [smallText(0, 12, title, { fill: ink }), smallText(start - 4, 12, least, { "text-anchor": "end" })];
  return [before, steps, smallText(start + 105, 12, greatest)];
}

function lineKey(colour, attributes = {}) {
  return segment(0, 0, 18, 0, { stroke: colour, "stroke-width": 3, ...attributes });
}

/** Lays out the [key, words] entries that are present in as many lines as `width` needs. */
function legend(entries, width) {
  let [x, y] = [0, 10];
  const items = entries.filter(Boolean).map(([key, words]) => {
    const shown = shortened(words, width - 24);
    const itemWidth = 23 + textWidth(shown);
    if (x > 0 && x + itemWidth > width) [x, y] = [0, y + 18];
    const item = shifted(x, y, key, text(23, 4, shown));
    x += itemWidth + 14;
    return item;
  });
  return { items, height: y + 10 };
}

function withLegend(width, height, entries, ...children) {
  const key = legend(entries, width);
  return canvas(width, height + 4 + key.height, children, shifted(0, height + 4, key.items));
}

function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function boxAround(x, y, halfWidth, halfHeight) {
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}

function freeBoxBeside(point, halfWidth, halfHeight, area, taken) {
  for (const eighths of [0, 1, -1, 2, -2, 3, -3, 4]) {
    const angle = (point.angle ?? -Math.PI / 2) + (eighths * Math.PI) / 4;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const [reachX, reachY] = [halfWidth + point.radius + 1, halfHeight + point.radius + 1];
    const distance = Math.min(reachX / Math.abs(dx), reachY / Math.abs(dy));
    const box = boxAround(point.x + dx * distance, point.y + dy * distance, halfWidth, halfHeight);
    const inside = box.left >= area.left && box.right <= area.right && box.top >= area.top && box.bottom <= area.bottom;
    if (inside && !taken.some((other) => other.point !== point && overlaps(box, other))) return box;
  }
  return undefined;
}

/**
 * Names points ({ x, y, radius, label, angle, bold, attributes }), most important first, each as near to its `angle`
 * as there is room. Without room, a bold name covers its point, and any other is left out.
 */
function placeLabels(points, area) {
  // A name that touched another point would seem to be its name.
  const taken = points.map((point) => ({ ...boxAround(point.x, point.y, point.radius + 5, point.radius + 1), point }));
  return points
    .filter((point) => point.label)
    .map((point) => {
      const [size, weight] = point.bold ? [12, "bold"] : [11, "normal"];
      const words = shortened(point.label, 130, size, weight);
      const halfWidth = textWidth(words, size, weight) / 2 + 1;
      const onTop = point.bold && boxAround(point.x, point.y, halfWidth, size / 2);
      const box = freeBoxBeside(point, halfWidth, size / 2, area, taken) ?? onTop;
      if (!box) return undefined;
      taken.push(box);
      const backing = { x: rounded(box.left), y: rounded(box.top), width: rounded(2 * halfWidth), height: size, rx: 3 };
      return svg(
        "g",
        point.attributes,
        svg("rect", { ...backing, fill: "#fff", "fill-opacity": 0.8 }),
        text(box.left + 1, box.bottom - 2, words, { "font-size": size, "font-weight": weight }),
      );
    });
}
