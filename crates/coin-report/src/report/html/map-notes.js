// What is written on a map: the scale bar, amounts and names, as far as the view has room for them.

const FEW_MARKS = 30;
const MOST_LABELS = 60;
const ruler = document.createElement("canvas").getContext("2d");

function shape(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

function boxAround(x, y, width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function drawScaleBar(layer, map, view) {
  const pixels = map.groundScale * view.scale;
  const longest = Math.min(160, view.width / 4) / pixels;
  const power = 10 ** Math.floor(Math.log10(longest));
  const length = power * ([5, 2].find((digit) => digit * power <= longest) ?? 1);
  const [value, unit] = map.unit !== "Metres" ? [length, ""] : length >= 1000 ? [length / 1000, " km"] : [length, " m"];
  const [end, y] = [16 + length * pixels, view.height - 18];
  const words = value.toLocaleString("en", { maximumSignificantDigits: 1 }) + unit;
  shape(layer, "path", { d: `M16,${y - 6}v6H${end}v-6`, fill: "none", stroke: "#4b5563" });
  shape(layer, "text", { x: end + 6, y: y + 2, class: "scale" }, words);
  return { left: 0, right: end + 60, top: y - 14, bottom: view.height };
}

function labelOf({ name, change }, hasRoom) {
  const letters = [...name];
  return (letters.length > 36 ? `${letters.slice(0, 20).join("")}…${letters.slice(-14).join("")}` : name) + (hasRoom ? change : "");
}

/** The four sides of a dot, and then the spot that the picture chose for it, if it did. */
function spotsFor(dot, view) {
  const gap = dot.r + 5;
  const sides = [[gap, 0, "start"], [-gap, 0, "end"], [0, -gap - 7, "middle"], [0, gap + 7, "middle"]];
  if (!dot.label) return sides;
  const { dx, dy, anchor } = dot.label;
  const length = Math.hypot(dx, dy);
  const beside = 1 + (dot.r - dot.home.r) / length;
  const chosen = (stretch) => [dx * stretch, dy * stretch, anchor];
  if (length < dot.home.r + 14) return [chosen(beside), ...sides];
  return [...sides, ...[Math.min(view.scale, 1), 1, 1.3].map((stretch) => chosen(Math.max(stretch, (gap + 16) / length)))];
}

function drawNotes(map, view, picked) {
  const layer = map.svg.querySelector(".notes");
  layer.replaceChildren();
  layer.setAttribute("font-size", 12);
  ruler.font = `12px ${map.svg.getAttribute("font-family")}`;
  const isSeen = (dot) => isNear(view, dot, dot, 0);
  const partners = picked && new Set([picked, ...picked.arrows.flatMap(({ from, to }) => [from, to])]);
  const dots = [...(partners ?? map.dots)].filter(isSeen);
  const taken = [...(map.unit === "Links" ? [] : [drawScaleBar(layer, map, view)]), ...view.covered];
  const hides = (box, margin, own) =>
    dots.some((dot) => dot !== own && overlaps(box, boxAround(dot.x, dot.y, 2 * dot.r + margin, 2 * dot.r + margin)));
  const isFree = (box) => box.left > 2 && box.top > 2 && box.right < view.width - 2 &&
    box.bottom < view.height - 2 && !taken.some((other) => overlaps(box, other));

  const arrows = (picked ?? map).arrows.filter(({ from, to }) => isSeen(from) || isSeen(to));
  for (const arrow of arrows.length <= FEW_MARKS ? arrows : []) {
    const width = ruler.measureText(arrow.amount).width + 11;
    const spots = [0.5, 0.38, 0.62].map((t) => boxAround(...along(arrow, t, t), width, 17));
    const box = spots.find((box) => isFree(box) && !hides(box, 14));
    if (!box) continue;
    taken.push(box);
    shape(layer, "rect", { x: box.left, y: box.top, width, height: 17, rx: 8.5, fill: "#fff", stroke: "#4b5563" });
    shape(layer, "text", { x: box.left + width / 2, y: box.top + 12.7, "text-anchor": "middle" }, arrow.amount);
  }

  // In a crowd only the largest movers are named, and a small screen names fewer of them.
  const isCrowded = dots.length * 5000 > view.width * view.height;
  const named = isCrowded ? dots.filter((dot) => dot.label).slice(0, view.width / 70) : dots.slice(0, MOST_LABELS);
  for (const dot of named) {
    const words = labelOf(dot, named.length <= FEW_MARKS);
    const width = ruler.measureText(words).width;
    const shift = { start: width / 2, middle: 0, end: -width / 2 };
    const spots = spotsFor(dot, view)
      .map(([dx, dy, anchor]) => ({ dx, dy, anchor, box: boxAround(dot.x + dx + shift[anchor], dot.y + dy, width + 4, 15) }))
      .filter(({ box }) => isFree(box));
    // Next to another dot, a label would be taken for its name.
    const spot = spots.find(({ box }) => !hides(box, 10, dot)) ?? (picked && spots[0]);
    if (!spot) continue;
    const { dx, dy, anchor, box } = spot;
    taken.push(box);
    const [x, y] = [Math.min(Math.max(dot.x, box.left), box.right), Math.min(Math.max(dot.y, box.top), box.bottom)];
    const reach = Math.hypot(x - dot.x, y - dot.y);
    const isLed = reach > dot.r + 9;
    if (isLed) {
      const rim = [dot.x + ((x - dot.x) * dot.r) / reach, dot.y + ((y - dot.y) * dot.r) / reach];
      shape(layer, "path", { d: `M${rim} ${x},${y}`, class: "leader" });
    }
    shape(layer, "text", { x: dot.x + dx, y: dot.y + dy + 4, "text-anchor": anchor, class: isLed ? "label led" : "label" }, words);
  }
}

