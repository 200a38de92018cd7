// The pointer in the network: it drags a gene to move it or the background to pan, and picks the nearest edge.
// Control and the wheel, or a pinch, zooms.

function zoomNetwork(factor) {
  const lens = state.lens ?? { zoom: 1, x: 0.5, y: 0.5 };
  const zoom = Math.min(lens.zoom * factor, 20);
  update({ lens: zoom > 1.01 ? { ...lens, zoom } : undefined });
}

/** Of the edges within reach of the pointer, the one whose line is nearest. The topmost may be another. */
function nearestEdge({ clientX, clientY }) {
  const distance = (line) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(line.getScreenCTM().inverse());
    const [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map((end) => line[end].baseVal.value);
    return Math.abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) / Math.hypot(x2 - x1, y2 - y1);
  };
  const reached = document.elementsFromPoint(clientX, clientY).filter((element) => element.matches(".reach"));
  return edges[sortedBy(reached, distance, 1)[0]?.parentNode.dataset.edge];
}

/** The change of state when the gene `name`, or else the view, has been dragged so many pixels from `scene`. */
function dragged(scene, name, dx, dy) {
  const moved = ({ x, y }, sign) => ({
    x: clamp(x + (sign * dx) / scene.scale.x, 0, 1),
    y: clamp(y + (sign * dy) / scene.scale.y, 0, 1),
  });
  if (name === undefined) return { lens: { ...scene.lens, ...moved(scene.lens, -1) } };
  const places = new Map([...(state.arrangement?.places ?? []), ...scene.places]);
  return { arrangement: { places: places.set(name, moved(scene.places.get(name), 1)), height: scene.height } };
}

function followPointer(drawing, currentScene) {
  let hasDragged = false;

  drawing.addEventListener("pointerdown", (down) => {
    hasDragged = false;
    const [scene, name] = [currentScene(), down.target.closest("[data-gene]")?.dataset.gene];
    if (down.button !== 0 || !scene || (name === undefined && !state.lens)) return;
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!hasDragged && Math.hypot(dx, dy) < 4) return;
      hasDragged = true;
      // Redrawing removes the element that was pressed.
      drawing.setPointerCapture(down.pointerId);
      update(dragged(scene, name, dx, dy));
    };
    const dragging = new AbortController();
    const until = { signal: dragging.signal };
    addEventListener("pointermove", move, until);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), until);
  });

  const click = (event) => {
    const edge = !hasDragged && event.target.closest("[data-edge]") && nearestEdge(event);
    if (hasDragged || edge) event.stopPropagation();
    if (!edge) return;
    update({ edge });
    document.getElementById("evidence-figure").scrollIntoView({ block: "nearest" });
  };
  drawing.addEventListener("click", click, { capture: true });

  const wheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomNetwork(Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  };
  drawing.addEventListener("wheel", wheel, { passive: false });
}
