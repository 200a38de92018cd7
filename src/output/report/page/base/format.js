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
  return !Number.isFinite(value)
    ? "NA"
    : value
        .toFixed(2)
        .replace(/^-(?=0\.00$)/, "")
        .replace("-", "−");
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function formatPercent(share) {
  return `${Math.round(100 * share)}%`;
}

/** "A, B and C". */
function listed(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}

/** Joins the sentences that apply. */
function prose(...sentences) {
  return sentences.flat().filter(Boolean).join(" ").replace(/\s+/g, " ");
}

function qText(row) {
  return Number.isFinite(row.q_value) ? `q = ${formatNumber(row.q_value, 2)}` : "";
}
