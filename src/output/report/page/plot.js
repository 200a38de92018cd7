// Scales, axes and marks. Styles are attributes, so that a saved figure looks as it does on the page.

const ink = "#1c232b";
const softInk = "#5a6573";
const faintInk = "#b9c0c9";
const positiveColour = "#b2182b";
const negativeColour = "#2166ac";
const figureFont = "Helvetica, Arial, sans-serif";

function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** The least and greatest finite value; spreading a long array into Math.min would overflow the stack. */
function extent(values) {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return [0, 1];
  return [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))];
}

function meanOf(items, value) {
  return items.reduce((sum, item) => sum + value(item), 0) / items.length;
}

function padded([low, high], share = 0.06) {
  const margin = (high - low) * share || 0.5;
  return [low - margin, high + margin];
}

function linearTicks(low, high, count, whole) {
  const rough = Math.max((high - low) / count, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.75);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, k) => Number(((first + k) * step).toPrecision(12)));
}

function logTicks(low, high, count, whole) {
  if (high / low < 8) return linearTicks(low, high, count, whole);
  const powers = linearTicks(Math.floor(Math.log10(low)), Math.log10(high), count, true);
  const factors = powers.length * 3 > count * 1.5 && high / low > 100 ? [1] : [1, 2, 5];
  const ticks = powers.flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)));
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** An axis is { domain, title, log, whole }. Its scale maps the domain onto `from`..`to`. */
function scaleOf({ domain, log, whole }, from, to) {
  const warp = log ? Math.log : (value) => value;
  const [start, end] = domain.map(warp);
  const scale = (value) => from + ((warp(value) - start) / (end - start || 1)) * (to - from);
  const count = clamp(Math.abs(to - from) / 60, 4, 10);
  scale.ticks = (log ? logTicks : linearTicks)(...extent(domain), count, whole);
  return scale;
}

function rounded(pixels) {
  return Math.round(pixels * 10) / 10;
}

function canvas(width, height, ...children) {
  const size = { width, height: Math.ceil(height), viewBox: `0 0 ${width} ${Math.ceil(height)}` };
  return svg("svg", { ...size, "font-family": figureFont, "font-size": 12, fill: ink }, children);
}

function shifted(x, y, ...children) {
  return svg("g", { transform: `translate(${rounded(x)} ${rounded(y)})` }, children);
}

function text(x, y, words, attributes = {}) {
  return svg("text", { x: rounded(x), y: rounded(y), ...attributes }, words);
}

function polyline(points, attributes) {
  const d = `M${points.map((point) => point.map(rounded)).join("L")}`;
  return svg("path", { d, fill: "none", stroke: ink, "stroke-linejoin": "round", ...attributes });
}

function segment(x1, y1, x2, y2, attributes) {
  const ends = { x1: rounded(x1), y1: rounded(y1), x2: rounded(x2), y2: rounded(y2) };
  return svg("line", { ...ends, stroke: ink, ...attributes });
}

function guideLine(x1, y1, x2, y2) {
  return segment(x1, y1, x2, y2, { stroke: softInk, "stroke-dasharray": "4 3" });
}

/** Points are { x, y, title, attributes }. Those that would be hidden under another are left out. */
function dots(points, radius, attributes) {
  const taken = new Set();
  const visible = points.filter(({ x, y }) => {
    const cell = Math.round(x / 2) * 4096 + Math.round(y / 2);
    return Number.isFinite(cell) && !taken.has(cell) && taken.add(cell);
  });
  const circle = ({ x, y, title, attributes: own }) =>
    svg("circle", { cx: rounded(x), cy: rounded(y), r: radius, ...own }, title && svg("title", {}, title));
  return svg("g", attributes, visible.map(circle));
}

function tickText(tick) {
  return String(tick).replace("-", "−");
}

function bottomAxis(x, left, right, bottom, title) {
  const middle = { "text-anchor": "middle" };
  const ticks = x.ticks.map((tick) => [
    segment(x(tick), bottom, x(tick), bottom + 4),
    text(x(tick), bottom + 16, tickText(tick), { ...middle, "font-size": 11 }),
  ]);
  const name = text((left + right) / 2, bottom + 34, shortened(title, right - left), middle);
  return svg("g", {}, segment(left, bottom, right, bottom), ticks, name);
}

function leftAxis(y, top, bottom, left, title) {
  const ticks = y.ticks.map((tick) => [
    segment(left - 4, y(tick), left, y(tick)),
    text(left - 7, y(tick) + 4, tickText(tick), { "text-anchor": "end", "font-size": 11 }),
  ]);
  const upright = { "text-anchor": "middle", transform: "rotate(-90)" };
  const name = text(-(top + bottom) / 2, 12, shortened(title, bottom - top), upright);
  return svg("g", {}, segment(left, top, left, bottom), ticks, name);
}

/** Draws two axes within `width` by `height`, and gives their scales and the area between them. */
function plotFrame(width, height, xAxis, yAxis) {
  const [top, bottom, right] = [10, height - 40, width - 12];
  const y = scaleOf(yAxis, bottom, top);
  const left = (yAxis.title ? 27 : 9) + extent(y.ticks.map((tick) => textWidth(tickText(tick), 11)))[1];
  const x = scaleOf(xAxis, left, right);
  const axes = [bottomAxis(x, left, right, bottom, xAxis.title), leftAxis(y, top, bottom, left, yAxis.title)];
  return { x, y, axes, left, right, top, bottom };
}

/** The boxes of two panels: side by side if there is room, and else one above the other. */
function twoPanels(width, height) {
  const beside = width >= 560;
  const each = beside ? (width - 24) / 2 : width;
  const second = beside ? { x: each + 24, y: 0 } : { x: 0, y: height + 12 };
  return { width: each, origins: [{ x: 0, y: 0 }, second], height: second.y + height };
}
