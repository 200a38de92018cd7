// A table that can be searched and sorted, shown a page at a time.

const rowsOnPage = 12;

function isProbability(key) {
  return /(^|_)[pq]_value$/.test(key);
}

function cellText(value, key) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : formatNumber(value, isProbability(key) ? 2 : 3);
}

/** Missing values go last in either direction. */
function sortedBy(rows, valueOf, direction) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const keyed = rows.map((row) => [valueOf(row), row]);
  keyed.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "string" ? compare(a, b) : a - b);
  });
  return keyed.map(([, row]) => row);
}

/**
 * A row must match every word. The name of a gene matches that gene, and the same whole word in a row's `titleOf`, so
 * that AR does not find PARP1. Any other word may be part of a row's text.
 */
function searchTest(query, { genesOf, titleOf, textOf }) {
  const whole = query.trim();
  const words = genesNamed(whole).length > 0 ? [whole] : whole.split(/\s+/).filter((word) => !/^[-–→>,]*$/.test(word));
  const tests = words.map((word) => {
    const [named, lower] = [genesNamed(word), word.toLowerCase()];
    if (named.length === 0) return (row) => textOf(row).toLowerCase().includes(lower);
    const inTitle = (row) => titleOf?.(row).toLowerCase().split(/\W|_/).includes(lower);
    return (row) => genesOf(row).some((gene) => named.includes(gene)) || inTitle(row);
  });
  return (row) => tests.every((test) => test(row));
}

function columnTitle(key) {
  return capitalised(key.replaceAll("_", " ")).replace(/([pq]) value/i, (_, p) => p.toLowerCase());
}

/** How the columns that several tables share are shown. */
function commonCells() {
  const fixed = ["case", "control", "difference", ...sides.map(({ key }) => key)];
  return {
    ...Object.fromEntries(fixed.map((key) => [key, (row) => formatFixed(row[key])])),
    change: ({ change }) => [html("span", { class: "swatch", style: `background:${changeColours[change]}` }), change],
    explanation: ({ explanation }) => explanationLabel(explanation),
  };
}

/**
 * Every column of `rows` is shown, but those that are `hidden` or hold nothing. `leading` ones come first. `titles` and `cells` give a column a
 * heading and a way to show a row. `geneKeys` are the columns of genes, and `filters` are [words, test] pairs.
 */
function dataTable({ name, title, rows, hidden = [], geneKeys = [], filters = [], note, titleOf, ...own }) {
  const titles = { ...sideTitles, ...own.titles };
  const cells = { ...commonCells(), ...own.cells };
  const genesOf = own.genesOf ?? ((row) => geneKeys.map((key) => row[key]));
  const inOrder = new Set([...(own.leading ?? []), ...rows.names]);
  const columns = [...inOrder].filter((key) => !hidden.includes(key) && rows.some((row) => (row[key] ?? "") !== ""));
  const isText = (key) => typeof rows[0][key] === "string";
  const isNumber = (key) => !isText(key) && typeof rows[0][key] !== "boolean";
  const valueOf = (key) => (row) => (geneKeys.includes(key) ? geneLabel(row[key]) : row[key]);
  const textKeys = rows.length > 0 ? rows.names.filter(isText) : [];
  const textOf = (row) => textKeys.map((key) => `${row[key]} ${valueOf(key)(row)}`).join(" ");
  const view = { query: "", filter: undefined, key: undefined, direction: 1, start: 0, rows };
  const [head, body, status] = [html("tr"), html("tbody"), html("span", { role: "status" })];
  const turner = (words, pages) =>
    html("button", { class: "small", click: () => show(view.start + pages * rowsOnPage) }, words);
  const [previous, next] = [turner("Previous", -1), turner("Next", 1)];

  function tableRow(row) {
    const cell = (key) => {
      const attributes = { title: row[key]?.length > 40 && row[key], class: isNumber(key) && "number" };
      return html("td", attributes, cells[key]?.(row) ?? cellText(row[key], key));
    };
    return html("tr", { class: row.selected === false && "candidate" }, columns.map(cell));
  }

  function show(start) {
    const page = view.rows.slice(start, start + rowsOnPage);
    const end = start + page.length;
    view.start = start;
    refill(body, page.map(tableRow));
    status.textContent = end
      ? `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(view.rows.length)}.`
      : "No rows.";
    [previous.disabled, next.disabled] = [start === 0, end === view.rows.length];
  }

  function arrange(changes) {
    Object.assign(view, changes);
    const found = rows.filter(view.filter ?? (() => true)).filter(searchTest(view.query, { genesOf, titleOf, textOf }));
    view.rows = view.key ? sortedBy(found, valueOf(view.key), view.direction) : found;
    const order = view.direction > 0 ? "ascending" : "descending";
    columns.forEach((key, k) => head.children[k].setAttribute("aria-sort", key === view.key ? order : "none"));
    show(0);
  }

  function header(key) {
    const first = isText(key) || isProbability(key) ? 1 : -1;
    const click = () => arrange({ key, direction: key === view.key ? -view.direction : first });
    const words = titles[key] ?? columnTitle(key);
    const button = html("button", { class: "plain", title: words, click }, words);
    return html("th", { scope: "col", class: isNumber(key) && "number" }, button);
  }

  const choices = [["All rows"], ...filters.filter(Boolean)].map(([words, test]) => [test, words]);
  const input = ({ target }) => arrange({ query: target.value });
  const cut =
    rows.length < rows.total &&
    `This page holds ${formatCount(rows.length)} rows; ${name}.tsv has ${formatCount(rows.total)}.`;
  refill(head, columns.map(header));
  arrange({});
  const controls = [
    choices.length > 1 && menu("Show", choices, (filter) => arrange({ filter })),
    rows.length > 1 && html("input", { type: "search", placeholder: "Search", "aria-label": `Search ${name}`, input }),
  ];
  const turners = rows.length > rowsOnPage && html("span", { class: "buttons" }, previous, next);
  return html(
    "div",
    { class: "card", id: `${name}-table` },
    html("div", { class: "card-head" }, html("h3", {}, title), controls),
    html("div", { class: "scroller" }, html("table", {}, html("thead", {}, head), body)),
    html("div", { class: "controls pager" }, aside(status, " ", prose(cut, note)), turners),
  );
}

/** The filter for a table's selected rows, if it has any. */
function selectedFilter(rows) {
  return rows.selected > 0 && [`Selected (${formatCount(rows.selected)})`, (row) => row.selected];
}
