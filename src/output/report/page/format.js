// Numbers and names as readers see them.

function formatCount(count) {
  return count.toLocaleString("en-US");
}

function countOf(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function formatNumber(value, digits = 3) {
  if (value === null || value === undefined) return "NA";
  const size = Math.abs(value);
  let text;
  if (Number.isInteger(value) && size < 1e9) text = formatCount(value);
  else if (size < 0.001 || size >= 1e6) text = value.toExponential(1);
  else text = size >= 10 ** digits ? formatCount(Math.round(value)) : value.toPrecision(digits);
  return text.replaceAll("-", "−");
}

function formatFixed(value) {
  return value === null
    ? "NA"
    : value
        .toFixed(2)
        .replace(/^-(?=0\.00$)/, "")
        .replace("-", "−");
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function asSentence(text) {
  return text && !text.endsWith(".") ? `${text}.` : text;
}
