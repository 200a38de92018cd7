// What an overview and a confirmation share: findings of every kind in one table, as `kind`, `first` and `second`.

const findingKinds = ["module", "module-pair", "gene-module", "edge"];

function findingLabel(row) {
  return [row.first_symbol, row.second_symbol].filter(Boolean).join(" – ");
}

/** The table's columns of names for people stand in for the identifiers. */
const findingColumns = { hidden: ["first", "second"], leading: ["kind", "first_symbol", "second_symbol"] };
const findingTitles = { first_symbol: "First", second_symbol: "Second" };

/** [kind, rows] for the kinds that these rows have. */
function byKind(rows) {
  return [...indexed(rows, (row) => [row.kind])].sort(([a], [b]) => findingKinds.indexOf(a) - findingKinds.indexOf(b));
}

function kindFilters(rows) {
  return byKind(rows).map(([kind]) => [kind, (row) => row.kind === kind]);
}
