// Tables that sort, filter and fold.

const FOLDED_ROWS = 15; // As in the style sheet.
const collator = new Intl.Collator(undefined, { numeric: true });

/** A fresh copy of the elements of one of the page's templates. */
function controls(id) {
  return [...document.getElementById(id).content.cloneNode(true).children];
}

/** Text without case or accents, for matching. */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The first number in a cell, in billionths. A float could not tell large ones apart. */
function numberIn(text) {
  const found = text.replaceAll(",", "").match(/(−|-|costs (?:at least )?)?(\d+)\.?(\d*)/);
  if (!found) return -(10n ** 60n);
  return BigInt(found[2] + found[3].padEnd(9, "0").slice(0, 9)) * (found[1] ? -1n : 1n);
}

function enliveTable(section) {
  const table = section.querySelector("table");
  if (!table) return;
  const body = table.tBodies[0];
  const headers = [...table.tHead.rows[0].cells];
  const original = [...body.rows];
  const [filter, count] = controls("table-controls");
  const [status, unfold] = count.children;
  let rows = original;

  function show() {
    const wanted = plain(filter.value.trim());
    const matches = (row) =>
      [...row.querySelectorAll(".text")].some((cell) => plain(cell.textContent).includes(wanted));
    const kept = wanted ? rows.filter(matches) : rows;
    body.replaceChildren(...kept);
    // A printout has no filter box, so its note tells of the filter.
    const note = section.querySelector(".note");
    if (wanted) note.dataset.filter = filter.value;
    else delete note.dataset.filter;
    tell();
  }

  function tell() {
    const kept = body.rows.length;
    const isOpen = section.classList.contains("open");
    const shown = isOpen ? kept : Math.min(kept, FOLDED_ROWS);
    const noun = filter.value.trim() ? "matching rows" : "rows";
    status.textContent = kept ? `${shown.toLocaleString("en")} of ${kept.toLocaleString("en")} ${noun}` : "No row matches";
    unfold.textContent = isOpen ? "Show fewer" : "Show all";
    unfold.hidden = kept <= FOLDED_ROWS;
  }

  /** Numbers start with the largest, and names with A. A third click restores the order. */
  function sortBy(header) {
    const isText = header.classList.contains("text");
    const turns = isText ? ["ascending", "descending"] : ["descending", "ascending"];
    const order = turns[turns.indexOf(header.getAttribute("aria-sort")) + 1];
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    rows = original;
    if (order) {
      header.setAttribute("aria-sort", order);
      const key = isText ? (text) => text : numberIn;
      const compare = isText ? collator.compare : (a, b) => (a > b) - (a < b);
      const sign = order === "ascending" ? 1 : -1;
      rows = original
        .map((row) => [key(row.cells[header.cellIndex].textContent), row])
        .sort(([a], [b]) => sign * compare(a, b))
        .map(([, row]) => row);
    }
    show();
  }

  for (const header of headers) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.title = "Sort";
    header.append(button);
    header.addEventListener("click", () => sortBy(header));
  }
  if (original.length <= FOLDED_ROWS) return;
  filter.setAttribute("aria-label", `Filter: ${section.firstElementChild.textContent}`);
  filter.addEventListener("input", show);
  unfold.addEventListener("click", () => {
    if (!section.classList.toggle("open")) count.scrollIntoView({ block: "nearest" });
    tell();
  });
  table.parentElement.before(filter);
  section.append(count);
  tell();
}

