// Reads a map back from its SVG, and draws it again for a view {x, y, scale, width, height}, in which
// the map's point p is shown at p * scale + (x, y). Marks grow more slowly than the map, so that
// zooming in makes room between them.

/** Takes an element's tooltip away, and gives its words. */
function takeTitle(element) {
  const title = element.querySelector("title");
  title.remove();
  return title.textContent.trim();
}

function readMap(svg) {
  const number = (element, name) => Number(element.getAttribute(name));
  // Largest first, as are the arrows.
  const dots = [...svg.querySelectorAll(".dots circle")].map((element) => {
    const words = takeTitle(element);
    const cut = words.lastIndexOf(": ");
    const [name, story] = [words.slice(0, cut), words.slice(cut + 2)];
    const [x, y, r] = ["cx", "cy", "r"].map((name) => number(element, name));
    const { seat, change } = element.dataset;
    return { element, name, story, change, seat: Number(seat), home: { x, y, r }, arrows: [] };
  });
  const arrows = [...svg.querySelectorAll(".arrows path")].map((element) => {
    const [from, to, width, bend] = element.dataset.arrow.split(" ").map(Number);
    const amount = takeTitle(element).split(" ")[0];
    const arrow = { element, from: dots[from], to: dots[to], width, bend, amount };
    [arrow.from, arrow.to].forEach((dot) => dot.arrows.push(arrow));
    return arrow;
  });
  for (const text of svg.querySelectorAll("[data-dot]")) {
    const dot = dots[text.dataset.dot];
    const [dx, dy] = [number(text, "x") - dot.home.x, number(text, "y") - 4 - dot.home.y];
    dot.label = { dx, dy, anchor: text.getAttribute("text-anchor") };
  }
  svg.querySelector(".ground").remove();
  const { scale, unit } = svg.querySelector(".marks").dataset;
  const { width, height } = svg.viewBox.baseVal;
  ["width", "height"].forEach((name) => svg.removeAttribute(name));
  const opacity = number(svg.querySelector(".arrows"), "fill-opacity");
  return { svg, dots, arrows, width, height, opacity, groundScale: Number(scale), unit };
}

/** The blossom of an arrow's curve: a point of it if s = t, and else a control point. */
function along({ from, to, bend }, s, t) {
  const [dx, dy, part, swing] = [to.x - from.x, to.y - from.y, (s + t) / 2, bend * (s + t - 2 * s * t)];
  return [from.x + dx * part - dy * swing, from.y + dy * part + dx * swing];
}

/** The same shape as `Arrow::outline` gives in the picture's own code. */
function outline(arrow, width) {
  const { from, to } = arrow;
  const length = Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1e-6) * Math.hypot(2 * arrow.bend, 1);
  const head = 3.4 + 1.9 * width;
  const trim = Math.min(Math.max((length - 1.3 * head) / (from.r + to.r + 1), 0), 1);
  const [start, end] = [(trim * from.r) / length, 1 - (trim * (to.r + 1)) / length];
  const neck = end - Math.min(head / length, 0.77 * (end - start));
  const [tail, control] = [along(arrow, start, start), along(arrow, start, neck)];
  const [base, tip] = [along(arrow, neck, neck), along(arrow, end, end)];
  const side = ([ax, ay], [bx, by]) => {
    const half = width / 2 / (Math.hypot(bx - ax, by - ay) || 1);
    return [(ay - by) * half, (bx - ax) * half];
  };
  const [first, middle, last, barb] = [side(tail, control), side(tail, base), side(base, tip), 1.9 + 2.6 / width];
  const at = ([x, y], [nx, ny], times) => `${(x + nx * times).toFixed(1)},${(y + ny * times).toFixed(1)}`;
  return `M${at(tail, first, 1)}Q${at(control, middle, 1)} ${at(base, last, 1)}` +
    `L${at(base, last, barb)} ${at(tip, last, 0)} ${at(base, last, -barb)} ${at(base, last, -1)}` +
    `Q${at(control, middle, -1)} ${at(tail, first, -1)}Z`;
}

/** Whether the box around two points comes within `margin` of the view. */
function isNear(view, a, b, margin) {
  return Math.max(a.x, b.x) >= -margin && Math.min(a.x, b.x) <= view.width + margin &&
    Math.max(a.y, b.y) >= -margin && Math.min(a.y, b.y) <= view.height + margin;
}

function drawMarks(map, view) {
  const growth = Math.min(view.scale ** (view.scale < 1 ? 0.6 : 0.4), Math.max(1, 18 / map.dots[0].home.r));
  // Marks just outside are drawn too, for the start of the next drag.
  const margin = view.width / 2;
  map.svg.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
  map.svg.querySelector(".links").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
  map.svg.querySelector(".arrows").setAttribute("fill-opacity", Math.min(0.78, map.opacity * Math.max(1, view.scale) ** 0.3));
  for (const dot of map.dots) {
    const { element, home } = dot;
    [dot.x, dot.y, dot.r] = [home.x * view.scale + view.x, home.y * view.scale + view.y, home.r * growth];
    const isDrawn = isNear(view, dot, dot, margin);
    element.style.display = isDrawn ? "" : "none";
    if (isDrawn) [element.cx.baseVal.value, element.cy.baseVal.value, element.r.baseVal.value] = [dot.x, dot.y, dot.r];
  }
  for (const arrow of map.arrows) {
    const isDrawn = isNear(view, arrow.from, arrow.to, margin);
    arrow.element.style.display = isDrawn ? "" : "none";
    if (isDrawn) arrow.element.setAttribute("d", outline(arrow, arrow.width * growth));
  }
}

