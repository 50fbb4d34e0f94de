// Uses the page as a reader would, and leaves "passed" or the first fault on its frame.

const expect = (holds, what) => {
  if (!holds) throw new Error(`expected that ${what}`);
};
const one = (selector) => document.querySelector(`.shown ${selector}`);
const all = (selector) => [...document.querySelectorAll(`.shown ${selector}`)];
const table = (heading) => all(".table").find((it) => it.firstElementChild.textContent === heading);
const seen = (section) => [...section.querySelectorAll("tbody tr")].filter((row) => row.offsetHeight);
const texts = (section, column) => seen(section).map((row) => row.cells[column].firstChild.textContent.trim());
const press = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const enter = (control, value, type = "input") => {
  control.value = value;
  control.dispatchEvent(new Event(type));
};
const awkward = "<" + "/noscript><i>Café";

function expectNothingCut() {
  expect(document.documentElement.scrollWidth <= innerWidth, "the page fits the window");
  expect(all(".scroll").every((box) => box.scrollWidth <= box.clientWidth), "no table is cut off");
  expect(all("th").every((header) => header.closest(".stacked") || header.offsetWidth), "no column is hidden");
  expect(all(".figures b").every((number) => number.getClientRects().length === 1), "no total breaks");
}

function chain() {
  expectNothingCut();
  expect(texts(table("By sku"), 0).join() === "Hats,Boots", "the totals come first");
  expect(all(".dots [fill^=url]").length === 2, "a shop that swaps hats for boots does both");
  filters();
  packingLists();
  enter(document.querySelectorAll("nav select")[1], "case-1", "change");
  expect(one("h2").textContent === "Hats" && !document.getElementById("all").offsetHeight, "one product is shown");
  expectNothingCut();
  sorting();
  map();
  expect(!document.querySelector("main i"), "a name stays text");
}

function filters() {
  const lanes = table("Lanes");
  const [query, column] = lanes.querySelector(".filter").children;
  enter(query, "shop 3");
  expect(texts(lanes, 1).join() === "Shop 3,Shop 3", "Shop 3 is not Shop 30");
  enter(query, "CAFE 30");
  expect(texts(lanes, 0).join() === awkward && texts(lanes, 1).join() === "Shop 30", "two words find a lane");
  enter(query, "mill");
  enter(column, "0", "change");
  expect(lanes.querySelectorAll("tbody tr").length === 39 && texts(lanes, 0).every((it) => it === "Shop 1"), "a label picks a sender");
}

function packingLists() {
  document.querySelector("nav [href='#packing']").click();
  dispatchEvent(new Event("beforeprint"));
  expect(all(".list").length === 2 && all(".list .lane").length === 78, "each sender's list is printed");
  dispatchEvent(new Event("afterprint"));
  one("[href='#seat-2']").click();
  expect(one("h2").textContent === "Shop 1 Mill Lane" && all(".sends .lane").length === 39, "a shop has a part for each receiver");
  const line = (side) => [...one(`section.${side} tbody tr`).cells].map((cell) => cell.textContent.trim()).join(" ");
  expect(line("sends") === "Boots 1,000,003" && line("receives") === "Hats 1,000,003", "it tells what goes and what comes");
  expectNothingCut();
}

function sorting() {
  const shops = table("Shops");
  expect(seen(shops).length === 15, "a long table is folded");
  shops.querySelector(".count button").click();
  expect(seen(shops).length === 40, "it unfolds");
  const before = shops.querySelectorAll("th button")[1];
  before.click();
  expect(texts(shops, 1).slice(0, 2).join() === "900,000,000,2", "numbers sort as numbers");
  before.click();
  expect(texts(shops, 1)[0] === "0", "a second click turns the order");
  before.click();
  expect(texts(shops, 0)[1] === "Shop 1", "a third restores it");

  const mixed = ["<td>", "<td data-sort='0 -1'>no plan", "<td>−2", "<td data-sort='7 0'>saves at most 7", "<td>10", "<td data-sort='-3 1'>one fewer, 3 more"];
  const section = element("section", { innerHTML: `<p class=note></p><table><thead><tr><th>Saves<tbody><tr>${mixed.join("<tr>")}</table>` });
  enliveTable(section);
  section.querySelector("th").click();
  const order = [...section.querySelectorAll("td")].map((cell) => cell.textContent).join("|");
  expect(order === "one fewer, 3 more|10|saves at most 7|−2|no plan|", "words sort among numbers");
}

function map() {
  const frame = one(".map .frame");
  const [first, second] = all(".dots circle");
  const centre = (dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const gap = () => Math.hypot(...centre(first).map((value, axis) => value - centre(second)[axis]));
  const pointer = (type, [clientX, clientY]) => frame.dispatchEvent(new PointerEvent(type, { clientX, clientY }));

  pointer("pointermove", centre(first));
  expect(one(".tip").textContent.startsWith(`${awkward} · High Street: 900,000,000 →`), "pointing names the shop");
  ["pointerdown", "pointerup"].forEach((type) => pointer(type, centre(first)));
  expect(all(".arrows .on").length === 39 && all(".panel li").length === 39, "a click picks out its shipments");
  expect(one(".panel a").getAttribute("href") === "#seat-1", "and leads to its packing list");
  press(frame, "Escape");
  expect(one(".panel").hidden && !one(".on"), "Escape shows all again");

  const [fitted, [x, y]] = [gap(), centre(first)];
  pointer("pointerdown", [x, y]);
  ["pointermove", "pointerup"].forEach((type) => pointer(type, [x + 30, y]));
  expect(Math.abs(centre(first)[0] - x - 30) < 1 && one(".panel").hidden, "dragging pans");
  const perPixel = () => Number(one(".scale").textContent) / one(".notes path").getBBox().width;
  const coarse = perPixel();
  one("[data-zoom='2']").click();
  expect(Math.abs(coarse / perPixel() - 2) < 0.01, "the scale bar follows the zoom");
  one("[data-zoom='0']").click();
  expect(Math.abs(gap() - fitted) < 1, "Fit undoes it");
  ["n", "n"].forEach((key) => press(frame, key));
  const reached = one(".tip").textContent;
  ["+", "+"].forEach((key) => press(frame, key));
  expect(!one(".tip").hidden && one(".tip").textContent === reached, "zooming keeps the keyboard's place");

  const search = one(".tools input");
  enter(search, "mill lane");
  press(search, "Enter");
  expect(one(".found").textContent === "Matches: 20" && !one(".on"), "several matches are offered, and none is taken");
  enter(search, "shop 3");
  press(search, "Enter");
  const { top, bottom } = one(".panel").getBoundingClientRect();
  expect(one(".panel b").textContent === "Shop 3 · Mill Lane" && top >= 0 && bottom <= innerHeight, "the answer is in sight");
  press(search, "Escape");
  expect(one(".panel").hidden && !search.value, "Escape ends a search");
  expect(!one(".map svg").outerHTML.includes("NaN"), "every shape has a place");
}

function ring() {
  const held = () => all("[data-card] > :last-child").map((number) => number.textContent.trim()).join();
  const [back, next] = all(".stepper button");
  next.click();
  expect(held() === "3,1,2,2" && all(".resting").length === 2, "a move changes two cards");
  [next, next].forEach((button) => button.click());
  expect(held() === "2,2,2,2" && one(".stepper p").textContent.startsWith("2 of 2"), "the last move levels the ring");
  [back, back].forEach((button) => button.click());
  expect(held() === "4 → 2,0 → 2,2 → 2,2 → 2", "going back restores the picture");
  expectNothingCut();
}

function run(tour) {
  try {
    tour();
    frameElement.dataset.verdict = "passed";
  } catch (fault) {
    frameElement.dataset.verdict = fault.stack;
  }
}
