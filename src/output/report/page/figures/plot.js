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

function sumOf(items, value) {
  return items.reduce((sum, item) => sum + value(item), 0);
}

function meanOf(items, value) {
  return sumOf(items, value) / items.length;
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

/** Zero, and the powers of ten of either sign beyond the part that is linear. */
function compressedTicks(low, high, count, linearUpTo) {
  const decades = Math.log10(Math.max(-low, high) / linearUpTo);
  const powers = linearTicks(0.5, Math.max(decades, 1), count / 2, true).map((power) => linearUpTo * 10 ** power);
  const ticks = [0, ...powers.flatMap((tick) => [-tick, tick])].map((tick) => Number(tick.toPrecision(3)));
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** An axis is { domain, title, log, linearUpTo, whole }. Its scale maps the domain onto `from`..`to`. */
function scaleOf({ domain, log, linearUpTo, whole }, from, to) {
  const warp = log ? Math.log : (value) => (linearUpTo ? Math.asinh(value / linearUpTo) : value);
  const [start, end] = domain.map(warp);
  const scale = (value) => from + ((warp(value) - start) / (end - start || 1)) * (to - from);
  const count = clamp(Math.abs(to - from) / 60, 4, 10);
  scale.ticks = linearUpTo
    ? compressedTicks(...domain, count, linearUpTo)
    : (log ? logTicks : linearTicks)(...extent(domain), count, whole);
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

/** Points are { x, y, title, attributes }. Those that coincide become one larger dot, so that none is lost. */
function dots(points, radius, attributes) {
  const drawable = points.filter(({ x, y }) => Number.isFinite(x + y));
  const piles = indexed(drawable, ({ x, y }) => [Math.round(x / 2) * 4096 + Math.round(y / 2)]);
  const circle = (pile) => {
    const [{ x, y, title, attributes: own }] = pile;
    const more = pile.length > 1 ? ` and ${formatCount(pile.length - 1)} more` : "";
    const shape = { cx: rounded(x), cy: rounded(y), r: rounded(radius * pile.length ** 0.3), ...own };
    return svg("circle", shape, title && svg("title", {}, title + more));
  };
  return svg("g", attributes, [...piles.values()].map(circle));
}

function box(x, y, width, height, attributes) {
  return svg("rect", { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height), ...attributes });
}

/** The colour at a `share` from 0 to 1 along evenly spaced colours. */
function blend(colours, share) {
  const place = clamp(share, 0, 1) * (colours.length - 1);
  const [from, to] = [Math.floor(place), Math.ceil(place)].map((k) =>
    colours[k].match(/\w\w/g).map((pair) => parseInt(pair, 16)),
  );
  return `rgb(${from.map((channel, k) => Math.round(channel + (to[k] - channel) * (place % 1)))})`;
}

/** White for 0, and the colour of the sign at a `share` of 1 or −1. */
function heatColour(share) {
  return Number.isFinite(share) ? blend([negativeColour, "#f7f7f7", positiveColour], (share + 1) / 2) : faintInk;
}

/** The correlation and the least-squares line of two columns, over those of `rows` that have both. */
function fitLine(xs, ys, rows) {
  const known = rows.filter((row) => Number.isFinite(xs[row] + ys[row]));
  const [x0, y0] = [meanOf(known, (row) => xs[row]), meanOf(known, (row) => ys[row])];
  let [xx, xy, yy] = [0, 0, 0];
  for (const row of known) {
    xx += (xs[row] - x0) ** 2;
    xy += (xs[row] - x0) * (ys[row] - y0);
    yy += (ys[row] - y0) ** 2;
  }
  return { rows: known, x0, y0, slope: xy / xx, correlation: xy / Math.sqrt(xx * yy) };
}

function tickText(tick) {
  return (Math.abs(tick) >= 1e5 ? tick.toExponential().replace("+", "") : String(tick)).replace("-", "−");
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

/** Rows of equal panels, as many to a row as can be `narrowest` wide. `heightAt` gives their height at a width. */
function panelGrid(count, width, narrowest, heightAt, gap = 20) {
  const rows = Math.ceil(count / clamp(Math.floor((width + gap) / (narrowest + gap)), 1, count));
  const columns = Math.ceil(count / rows);
  const each = (width + gap) / columns - gap;
  const step = heightAt(each) + 12;
  const place = (k, ...children) => shifted((k % columns) * (each + gap), Math.floor(k / columns) * step, children);
  return { width: each, panelHeight: step - 12, height: rows * step - 12, columns, place };
}
