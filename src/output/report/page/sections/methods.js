// The methods paragraph for a paper, with its references and the command.

function copyableCard(title, content) {
  const click = async ({ target }) => {
    getSelection().selectAllChildren(content);
    try {
      await navigator.clipboard.writeText(content.innerText);
      target.textContent = "Copied";
    } catch {
      target.textContent = "Press Ctrl+C";
    }
  };
  const head = html(
    "div",
    { class: "card-head" },
    html("h3", {}, title),
    html("button", { class: "small", click }, "Copy"),
  );
  return html("div", { class: "card" }, head, content);
}

function methodsSection() {
  const references = run.references.map((reference, k) => html("p", {}, `[${k + 1}] ${reference}`));
  return {
    title: "Methods",
    content: [
      copyableCard("For a paper", html("div", { class: "prose" }, run.paragraph, references)),
      run.command && copyableCard("Command", html("pre", {}, run.command)),
      aside(
        "run.json holds every option and the checksums of the inputs.",
        genes.length > 0 &&
          " To edit the network in Cytoscape, import network.graphml and the style cytoscape_style.xml.",
      ),
    ],
  };
}
