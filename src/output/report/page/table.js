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
function sortedBy(rows, key, direction) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...rows].sort(({ [key]: a }, { [key]: b }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "string" ? compare(a, b) : a - b);
  });
}

/**
 * Every column of `rows` is shown, but those that are `hidden` or hold nothing. `titles` and `cells` give a column a
 * heading and a way to show a row. `filter` is [words, test], and `searchText` adds to what a search looks through.
 */
function dataTable({ name, title, rows, hidden = [], titles = {}, cells = {}, filter, note, rowClass, searchText }) {
  const columns = rows.names.filter((key) => !hidden.includes(key) && rows.some((row) => (row[key] ?? "") !== ""));
  const isText = (key) => typeof rows[0][key] === "string";
  const isNumber = (key) => !isText(key) && typeof rows[0][key] !== "boolean";
  const textColumns = rows.length > 0 ? rows.names.filter(isText) : [];
  const state = { words: [], filtered: false, key: undefined, direction: 1, start: 0, rows };
  const [head, body, status] = [html("tr"), html("tbody"), html("span", { role: "status" })];
  const turner = (words, pages) =>
    html("button", { class: "small", click: () => show(state.start + pages * rowsOnPage) }, words);
  const [previous, next] = [turner("Previous", -1), turner("Next", 1)];

  function cell(row, key) {
    const attributes = { title: row[key]?.length > 40 && row[key], class: isNumber(key) && "number" };
    return html("td", attributes, cells[key]?.(row) ?? cellText(row[key], key));
  }

  function show(start) {
    const page = state.rows.slice(start, start + rowsOnPage);
    const end = start + page.length;
    state.start = start;
    refill(
      body,
      page.map((row) =>
        html(
          "tr",
          { class: rowClass?.(row) },
          columns.map((key) => cell(row, key)),
        ),
      ),
    );
    status.textContent = end
      ? `${formatCount(start + 1)}–${formatCount(end)} of ${formatCount(state.rows.length)}.`
      : "No rows.";
    [previous.disabled, next.disabled] = [start === 0, end === state.rows.length];
  }

  function matches(row) {
    if (state.filtered && !filter[1](row)) return false;
    if (state.words.length === 0) return true;
    const searched = [...textColumns.map((key) => row[key]), searchText?.(row)].join(" ").toLowerCase();
    return state.words.every((word) => searched.includes(word));
  }

  function update(changes) {
    Object.assign(state, changes);
    state.rows = state.key ? sortedBy(rows.filter(matches), state.key, state.direction) : rows.filter(matches);
    const order = state.direction > 0 ? "ascending" : "descending";
    columns.forEach((key, k) => head.children[k].setAttribute("aria-sort", key === state.key ? order : "none"));
    show(0);
  }

  function header(key) {
    const first = isText(key) || isProbability(key) ? 1 : -1;
    const click = () => update({ key, direction: key === state.key ? -state.direction : first });
    const words =
      titles[key] ?? capitalised(key.replaceAll("_", " ")).replace(/([pq]) value/i, (_, p) => p.toLowerCase());
    return html(
      "th",
      { scope: "col", class: isNumber(key) && "number" },
      html("button", { class: "plain", click }, words),
    );
  }

  const input = ({ target }) => update({ words: target.value.toLowerCase().split(/\s+/).filter(Boolean) });
  const change = ({ target }) => update({ filtered: target.checked });
  const cut =
    rows.length < rows.total ? ` The report holds the leading rows; ${name}.tsv has ${formatCount(rows.total)}.` : "";
  refill(head, columns.map(header));
  update({});
  return html(
    "div",
    { class: "card", id: `${name}-table` },
    html(
      "div",
      { class: "card-head" },
      html("h3", {}, title),
      filter && html("label", {}, html("input", { type: "checkbox", change }), filter[0]),
      rows.length > 1 &&
        html("input", { type: "search", placeholder: "Search", "aria-label": `Search ${name}`, input }),
    ),
    html("div", { class: "scroller" }, html("table", {}, html("thead", {}, head), body)),
    html(
      "div",
      { class: "controls pager" },
      aside(status, cut, " ", note),
      html("span", { class: "buttons" }, previous, next),
    ),
  );
}
