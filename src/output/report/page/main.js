// Assembles the page. A section with nothing to show is left out.

function addSection({ title, lead, content }) {
  const id = title.toLowerCase().replaceAll(" ", "-");
  const section = html("section", { id }, html("h2", {}, title), lead && html("p", { class: "lead" }, lead), content);
  document.querySelector("main").append(section);
  document.getElementById("contents").append(sectionLink(id, {}, title));
}

function comparisonPage() {
  fill(document.querySelector("nav > div"), {}, geneSearch());
  return {
    tiles: findingTiles(),
    points: trustPoints(),
    leadingFigure: modules.length > 0 && moduleMapFigure(),
    sections: [
      regulonSection(),
      moduleSection(),
      networkSection(),
      geneSection(),
      explainedSection(),
      edgeSection(),
      pathwaySection(),
      penaltySection(),
      sampleSection(),
    ],
  };
}

const pages = { levels: overviewPage, confirmation: confirmationPage, genes: comparisonPage };
const page = pages[Object.keys(pages).find((table) => table in embedded.tables)]();
fillSummary(page);
document.querySelector("nav > div").prepend(sectionLink("summary", { class: "brand" }, "rewired"));
[...page.sections, methodsSection()].filter(Boolean).forEach(addSection);
for (const card of document.querySelectorAll("figure")) card.redraw();
