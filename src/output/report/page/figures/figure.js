// A figure's card, which redraws it at the width it has and saves it as SVG or PNG.

/** Pixels of a PNG for each pixel of the page: 384 dots an inch. */
const pngScale = 4;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The drawing under its title and over its caption, so that the saved figure stands alone. */
function standalone(picture, title, caption) {
  const [margin, top] = [12, 38];
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  const parts = picture.cloneNode(true);
  for (const part of parts.querySelectorAll(".on-screen")) part.remove();
  const lines = wrapped(caption, width, 11).map((line, k) => smallText(margin, top + height + 18 + 14 * k, line));
  const size = [width + 2 * margin, top + height + 14 * lines.length + 18];
  const name = text(margin, 24, shortened(title, width, 14, "bold"), { "font-size": 14, "font-weight": "bold" });
  return canvas(...size, box(0, 0, ...size, { fill: "#fff" }), name, shifted(margin, top, [...parts.children]), lines);
}

function svgSource(picture) {
  // XML cannot hold control characters.
  return new XMLSerializer().serializeToString(picture).replace(/[^\t\n\P{Cc}]|[\uFFFE\uFFFF]/gu, "\uFFFD");
}

function saveSvg(picture, name) {
  download(new Blob([svgSource(picture)], { type: "image/svg+xml" }), `${name}.svg`);
}

async function savePng(picture, name) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svgSource(picture))}`;
  await image.decode();
  const size = { width: image.width * pngScale, height: image.height * pngScale };
  const sheet = html("canvas", size);
  sheet.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  sheet.toBlob((blob) => download(blob, `${name}.png`));
}

/** Makes part of a drawing a button, for the pointer and the keyboard. */
function pickable(element, label, pick) {
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick();
  };
  const button = { role: "button", tabindex: -1, "aria-label": label, click: pick, keydown };
  return fill(element, button, [svg("title", {}, label)]);
}

/** A drawing is one stop of the Tab key, and the arrow keys move among its buttons. */
function moveAmongButtons(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("[role=button]")];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
}

function showPicture(drawing, picture, title) {
  const focused = drawing.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
  const buttons = [...picture.querySelectorAll("[role=button]")];
  refill(drawing, fill(picture, { role: buttons.length > 0 ? "group" : "img", "aria-label": title }, []));
  const entry = buttons.find((button) => button.getAttribute("aria-label") === focused) ?? buttons[0];
  entry?.setAttribute("tabindex", 0);
  if (focused) entry?.focus({ preventScroll: true });
}

/**
 * `content()` gives { title, caption, draw, below } from the state, or nothing to hide the card, and is called again
 * when a key in `watches` is set. `draw` makes the SVG for a width. The caption is saved with it; the `hint` is not.
 */
function figure({ name, watches = [], controls, hint, content }) {
  const [heading, caption, below] = [html("h3"), html("span"), html("div")];
  const drawing = html("div", { class: "drawing", keydown: moveAmongButtons });
  const saver = (format, save) => {
    const click = () => save(standalone(drawing.firstChild, shown.title, shown.caption), name);
    return html("button", { class: "small", title: `Save as ${format}`, click }, format);
  };
  const savers = html("span", { class: "buttons" }, saver("SVG", saveSvg), saver("PNG", savePng));
  const head = html("div", { class: "card-head" }, heading, controls, savers);
  const words = html("figcaption", {}, caption, " ", hint);
  const card = html("figure", { class: "card", id: `${name}-figure` }, head, drawing, words, below);

  let [shown, width] = [undefined, 0];
  card.redraw = () => {
    width = drawing.clientWidth;
    if (width > 0) showPicture(drawing, shown.draw(width), shown.title);
  };
  watch(watches, () => {
    shown = content();
    card.hidden = !shown;
    if (!shown) return;
    [heading.textContent, caption.textContent] = [shown.title, shown.caption];
    refill(below, shown.below);
    card.redraw();
  });
  new ResizeObserver(() => requestAnimationFrame(() => drawing.clientWidth !== width && card.redraw())).observe(
    drawing,
  );
  return Object.assign(card, { drawing });
}

function messageCanvas(width, height, words) {
  const lines = wrapped(words, Math.min(width - 24, 480), 12);
  const line = (each, k) =>
    text(width / 2, height / 2 + 17 * (k + 1 - lines.length / 2), each, { "text-anchor": "middle", fill: softInk });
  return canvas(width, height, lines.map(line));
}
