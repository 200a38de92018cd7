// A figure's card, which redraws it at the width it has and saves it as SVG or PNG.

/** Pixels of a PNG for each pixel of the page: 384 dots an inch. */
const pngScale = 4;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function svgSource(picture) {
  const copy = picture.cloneNode(true);
  for (const part of copy.querySelectorAll(".on-screen")) part.remove();
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: "#fff" }));
  // XML cannot hold control characters.
  return new XMLSerializer().serializeToString(copy).replace(/[^\t\n\P{Cc}]|[\uFFFE\uFFFF]/gu, "\uFFFD");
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

/** `draw` makes the SVG for a width. The card has `redraw`, and its parts `heading` and `drawing`. */
function figure({ name, title, caption, controls, draw }) {
  const heading = html("h3", {}, title);
  const drawing = html("div", { class: "drawing" });
  const saver = (format, save) => {
    const click = () => save(drawing.firstChild, name);
    return html("button", { class: "small", title: `Save as ${format}`, click }, format);
  };
  const savers = html("span", { class: "buttons" }, saver("SVG", saveSvg), saver("PNG", savePng));
  const head = html("div", { class: "card-head" }, heading, controls, savers);
  const card = html("figure", { class: "card", id: `${name}-figure` }, head, drawing, html("figcaption", {}, caption));

  let width = 0;
  const redraw = () => {
    width = drawing.clientWidth;
    if (width > 0) refill(drawing, fill(draw(width), { role: "img", "aria-label": heading.textContent }, []));
  };
  const resize = () => drawing.clientWidth !== width && redraw();
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(drawing);
  return Object.assign(card, { redraw, heading, drawing });
}

function messageCanvas(width, height, words) {
  return canvas(width, height, text(width / 2, height / 2, words, { "text-anchor": "middle", fill: softInk }));
}
