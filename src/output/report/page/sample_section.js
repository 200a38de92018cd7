// A check of the samples: their principal components, by group and by each column of the design.

const categoryColours = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#39424e"];
const quartileColours = ["#fdc527", "#5ec962", "#21918c", "#440154"];

/** Splits the samples into { words, colour, members }: by value, or for a number with many values, by quartile. */
function sampleClasses(key) {
  const having = (test) => samples.filter((sample) => test(sample[key]));
  if (key === "group") {
    return groups.map(({ name, colour }) => ({ words: name, colour, members: having((value) => value === name) }));
  }
  const isKnown = (value) => (value ?? "") !== "";
  const values = [...new Set(samples.map((sample) => sample[key]))].filter(isKnown);
  let classes;
  if (values.length > categoryColours.length && values.every((value) => Number.isFinite(Number(value)))) {
    const sorted = having(isKnown)
      .map((sample) => Number(sample[key]))
      .sort((a, b) => a - b);
    const cuts = [1, 2, 3].map((k) => sorted[Math.floor((k * sorted.length) / 4)]);
    classes = quartileColours.map((colour, k) => {
      const members = having((value) => isKnown(value) && cuts.filter((cut) => Number(value) >= cut).length === k);
      const words = extent(members.map((sample) => Number(sample[key])))
        .map((end) => formatNumber(end))
        .join(" to ");
      return { words, colour, members };
    });
  } else {
    classes = values
      .map((each) => ({ words: String(each), members: having((value) => value === each) }))
      .sort((a, b) => b.members.length - a.members.length)
      .slice(0, categoryColours.length)
      .map((each, k) => ({ ...each, colour: categoryColours[k] }));
  }
  const classified = new Set(classes.flatMap(({ members }) => members));
  const rest = {
    words: "other or unknown",
    colour: faintInk,
    members: samples.filter((sample) => !classified.has(sample)),
  };
  return [...classes, rest].filter(({ members }) => members.length > 0);
}

function drawComponents(key, width) {
  const shares = readTable("data/components");
  const axis = (k) => ({
    domain: padded(extent(samples.map((sample) => sample[`pc${k}`]))),
    title: `PC${k}${shares[k - 1] ? ` (${Math.round(100 * shares[k - 1].variance_share)}% of variance)` : ""}`,
  });
  const height = clamp(width * 0.7, 280, 380);
  const { x, y, axes } = plotFrame(width, height, axis(1), axis(2));
  const classes = sampleClasses(key);
  const point = (sample) => ({ x: x(sample.pc1), y: y(sample.pc2), title: sample.sample });
  const marks = classes.map(({ colour, members }) =>
    dots(members.map(point), samples.length > 500 ? 2.2 : 3.4, { fill: colour, "fill-opacity": 0.75 }),
  );
  return withLegend(
    width,
    height,
    classes.map(({ words, colour }) => [dotKey(colour), words]),
    axes,
    marks.reverse(),
  );
}

function designFigure(keys) {
  let [key] = keys;
  const controls = menu(
    "Column",
    keys.map((each) => [each, each.slice("design:".length)]),
    (chosen) => {
      key = chosen;
      card.redraw();
    },
  );
  const caption = "The same samples. Covariates have been adjusted for, so their colours should be well mixed.";
  const draw = (width) => drawComponents(key, width);
  const card = figure({ name: "design", title: "Samples by design", caption, controls, draw });
  return card;
}

function sampleSection() {
  if (!samples.some((sample) => Number.isFinite(sample.pc1) && Number.isFinite(sample.pc2))) return undefined;
  const caption = `Principal components of the normalised values; point at a dot for its name. Clusters within a group
    suggest a batch or subtype, which can look like rewiring: adjust for it with --covariates.${samplesShownNote()}`;
  const draw = (width) => drawComponents("group", width);
  const design = samples.names.filter((key) => key.startsWith("design:"));
  const byGroup = figure({ name: "samples", title: "Samples by group", caption, draw });
  return html("div", { class: "row" }, byGroup, design.length > 0 && designFigure(design));
}
