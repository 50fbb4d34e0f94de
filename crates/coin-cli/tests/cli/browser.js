// Uses the page as a reader would, and leaves "passed" or the first fault on the body.

function drive() {
  const expect = (holds, what) => {
    if (!holds) throw new Error(`expected that ${what}`);
  };
  const one = (selector) => document.querySelector(`.shown ${selector}`);
  const all = (selector) => [...document.querySelectorAll(`.shown ${selector}`)];
  const table = (heading) => all(".table").find((it) => it.firstElementChild.textContent === heading);
  const seen = (section) => [...section.querySelectorAll("tbody tr")].filter((row) => row.offsetHeight);
  const texts = (section, column) => seen(section).map((row) => row.cells[column].textContent.trim());
  const enter = (control, value, type) => {
    control.value = value;
    control.dispatchEvent(new Event(type));
  };
  const awkward = "<" + "/script><i>Café";

  expect(table("Lanes") && texts(table("By sku"), 0).join() === "Hats,Boots", "the totals come first");
  expect(!document.querySelector("main i"), "a name stays text");
  enter(document.querySelector(".picker select"), "case-2", "change");
  expect(one("h2").textContent === "Boots" && !document.getElementById("all").offsetHeight, "one product is shown");
  expect(document.documentElement.scrollWidth <= innerWidth, "the page fits the window");

  const seats = table("Seats");
  expect(seen(seats).length === 15, "a long table is folded");
  seats.querySelector(".count button").click();
  expect(seen(seats).length === 40, "it unfolds");
  const before = seats.querySelectorAll("th button")[1];
  before.click();
  expect(texts(seats, 1).slice(0, 2).join() === "2,000,6", "numbers sort as numbers");
  before.click();
  expect(texts(seats, 1)[0] === "0", "a second click turns the order");
  before.click();
  expect(texts(seats, 0)[1] === "Shop 1", "a third restores it");
  enter(seats.querySelector("input"), "CAFE", "input");
  expect(texts(seats, 0).join() === awkward, "the filter ignores case and accents");

  const frame = one(".map .frame");
  const [first, second] = all(".dots circle");
  const centre = (dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const gap = () => Math.hypot(...centre(first).map((value, axis) => value - centre(second)[axis]));
  const pointer = (type, [clientX, clientY]) => frame.dispatchEvent(new PointerEvent(type, { clientX, clientY }));
  const key = (key) => frame.dispatchEvent(new KeyboardEvent("keydown", { key }));

  pointer("pointermove", centre(first));
  expect(one(".tip").textContent.startsWith(`${awkward}: 2,000 →`), "pointing names the seat");
  ["pointerdown", "pointerup"].forEach((type) => pointer(type, centre(first)));
  enter(table("Shipments").querySelector("input"), "café", "input");
  const shipments = table("Shipments").querySelectorAll("tbody tr").length;
  expect(shipments > 0 && all(".arrows .on").length === shipments, "a click picks out its arrows");
  expect(all(".panel li").length === shipments, "and lists them");
  key("Escape");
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
  key("n");
  expect(!one(".tip").hidden, "the keyboard reaches a seat");
  enter(one(".tools input"), "shop 3", "change");
  expect(one(".panel b").textContent === "Shop 3", "a seat is found by name");
  expect(!one(".map svg").outerHTML.includes("NaN"), "every shape has a place");
}

try {
  drive();
  document.body.dataset.verdict = "passed";
} catch (fault) {
  document.body.dataset.verdict = fault.stack;
}
