// Tables that sort, filter and fold, and that stack their cells where a row is too wide.

const FOLDED_ROWS = 15; // As in the style sheet.
const collator = new Intl.Collator(undefined, { numeric: true });

/** A cell's rank and its exact number, or null if it has none. A float could not tell large ones apart. */
function numberIn(cell) {
  const [number, rank = 0] = (cell.dataset.sort ?? (cell.title || cell.textContent)).trim().split(" ");
  const found = number.replaceAll(",", "").match(/([−-])?(\d+)\.?(\d*)/);
  return found && [Number(rank), BigInt(found[2] + found[3].padEnd(40, "0")) * (found[1] ? -1n : 1n)];
}

function compareNumbers([rank, number], [otherRank, other]) {
  return rank - otherRank || (number > other) - (number < other);
}

/** Stacks each table that is wider than its place, so that no number is cut off or hidden. */
function fitTables(parent) {
  const boxes = [...parent.querySelectorAll(".scroll")];
  boxes.forEach((box) => box.classList.remove("stacked"));
  for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth)) {
    const headers = [...box.querySelectorAll("th")].map((header) => header.textContent.trim());
    box.querySelectorAll("td:not([data-header])").forEach((cell) => (cell.dataset.header = headers[cell.cellIndex]));
    box.classList.add("stacked");
  }
}

function enliveTable(section) {
  const table = section.querySelector("table");
  if (!table) return;
  const body = table.tBodies[0];
  const headers = [...table.tHead.rows[0].cells];
  const named = headers.filter((header) => header.matches(".text"));
  const original = [...body.rows];
  const [filter, count] = controls("table-controls");
  const [[query, column], [status, unfold]] = [filter.children, count.children];
  let [rows, names] = [original, null];

  function filtered() {
    const indexes = column.value ? [Number(column.value)] : named.map((header) => header.cellIndex);
    const parts = (row) => indexes.flatMap((index) => [...row.cells[index].childNodes].map((it) => it.textContent));
    names ??= new Map(original.map((row) => [row, searchable(parts(row))]));
    const { all, exact } = matching(rows, query.value, (row) => names.get(row));
    return exact.length ? exact : all;
  }

  function show() {
    const wanted = query.value.trim();
    body.replaceChildren(...(wanted ? filtered() : rows));
    // A printout has no filter box, so its note tells of the filter.
    const note = section.querySelector(".note");
    if (wanted) note.dataset.filter = `“${wanted}”${column.value ? ` under ${column.selectedOptions[0].text}` : ""}`;
    else delete note.dataset.filter;
    tell();
  }

  function tell() {
    const kept = body.rows.length;
    const isOpen = section.classList.contains("open");
    const shown = isOpen ? kept : Math.min(kept, FOLDED_ROWS);
    const noun = query.value.trim() ? "matching rows" : "rows";
    status.textContent = kept ? `${shown.toLocaleString("en")} of ${kept.toLocaleString("en")} ${noun}` : "No row matches";
    unfold.textContent = isOpen ? "Show fewer" : "Show all";
    unfold.hidden = kept <= FOLDED_ROWS;
    fitTables(section);
  }

  /** Numbers start with the largest, and names with A. A third click restores the order. */
  function sortBy(header) {
    const isText = named.includes(header);
    const turns = isText ? ["ascending", "descending"] : ["descending", "ascending"];
    const order = turns[turns.indexOf(header.getAttribute("aria-sort")) + 1];
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    rows = original;
    if (order) {
      header.setAttribute("aria-sort", order);
      const [key, compare] = isText ? [(cell) => cell.textContent.trim(), collator.compare] : [numberIn, compareNumbers];
      const sign = order === "ascending" ? 1 : -1;
      // Empty cells come last either way.
      rows = original
        .map((row) => [key(row.cells[header.cellIndex]), row])
        .sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b))
        .map(([, row]) => row);
    }
    show();
  }

  for (const header of headers) {
    const button = element("button", { title: "Sort" });
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => sortBy(header));
  }
  if (original.length <= FOLDED_ROWS) return;
  query.setAttribute("aria-label", `Filter: ${section.firstElementChild.textContent}`);
  query.addEventListener("input", show);
  column.append(new Option("Any column", ""), ...named.map((header) => new Option(header.textContent, header.cellIndex)));
  column.hidden = named.length < 2;
  column.addEventListener("change", () => {
    names = null;
    show();
  });
  unfold.addEventListener("click", () => {
    if (!section.classList.toggle("open")) count.scrollIntoView({ block: "nearest" });
    tell();
  });
  table.parentElement.before(filter);
  section.append(count);
  tell();
}

