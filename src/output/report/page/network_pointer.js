// Dragging in the network: a node to move it, or the background to pan. Control and the wheel, or a pinch, zooms.

function followPointer(drawing, state, { redraw, zoom, chooseEdge, chooseGene }) {
  let dragged = false;

  drawing.addEventListener("pointerdown", (down) => {
    dragged = false;
    if (down.button !== 0 || !state.view) return;
    const name = down.target.closest("[data-gene]")?.dataset.gene;
    const node = state.graph.nodes.find((each) => each.name === name);
    if (!node && state.zoom === 1) return;
    const [moved, sign] = node ? [node, 1] : [state.view, -1];
    const start = { x: moved.x, y: moved.y };
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!dragged && Math.hypot(dx, dy) < 4) return;
      dragged = true;
      // Redrawing removes the element that was pressed.
      drawing.setPointerCapture(down.pointerId);
      moved.x = start.x + (sign * dx) / state.view.scaleX;
      moved.y = start.y + (sign * dy) / state.view.scaleY;
      redraw();
    };
    const dragging = new AbortController();
    const until = { signal: dragging.signal };
    addEventListener("pointermove", move, until);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), until);
  });

  drawing.addEventListener("click", ({ target }) => {
    if (dragged) return;
    const { edge, gene } = target.closest("[data-edge], [data-gene]")?.dataset ?? {};
    if (edge !== undefined) chooseEdge(edges[edge]);
    if (gene !== undefined) chooseGene(gene);
  });

  const wheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  };
  drawing.addEventListener("wheel", wheel, { passive: false });
}
