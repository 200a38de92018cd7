// What an overview and a confirmation share: findings of every kind in one table, as `kind`, `first` and `second`.

const findingKinds = ["module", "module-pair", "gene-module", "gene", "regulon", "edge"];

function findingLabel(row) {
  const names = ["first", "second"].filter((key) => isKnown(row[key]) || key === "first");
  return names.map((key) => row[`${key}_symbol`] || row[key]).join(" – ");
}

/** [kind, rows] for the kinds that these rows have. */
function byKind(rows) {
  return [...indexed(rows, (row) => [row.kind])].sort(([a], [b]) => findingKinds.indexOf(a) - findingKinds.indexOf(b));
}

function kindFilters(rows) {
  return byKind(rows).map(([kind]) => [kind, (row) => row.kind === kind]);
}
