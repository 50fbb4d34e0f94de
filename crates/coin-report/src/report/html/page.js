// Shows one view at a time. Each is parsed, and comes to life, when it is first shown.

const main = document.querySelector("main");
const sources = new Map([...main.querySelectorAll("noscript")].map((it) => [it.dataset.view, it]));
const enlivened = new Map();

function hasView(id) {
  return sources.has(id);
}

function parsed(id) {
  return element("template", { innerHTML: sources.get(id).textContent }).content.firstElementChild;
}

function showView(id) {
  if (!hasView(id)) id = "all";
  const view = enlivened.get(id) ?? (id === "all" ? main.firstElementChild : main.appendChild(parsed(id)));
  main.querySelector(".shown")?.classList.remove("shown");
  view.classList.add("shown");
  for (const menu of document.querySelectorAll("nav select")) {
    menu.value = id;
    if (menu.selectedIndex < 0) menu.value = "all";
  }
  document.querySelectorAll("nav a").forEach((link) => (link.ariaCurrent = link.getAttribute("href") === `#${id}` ? "page" : null));
  if (!enlivened.has(id)) {
    enlivened.set(id, view);
    view.querySelectorAll(".table").forEach(enliveTable);
    view.querySelectorAll(".map").forEach((figure) => new LiveMap(figure));
    view.querySelectorAll(".moves").forEach(enliveMoves);
  }
  fitTables(view);
}

function chooseView(id) {
  showView(id);
  scrollTo(0, 0);
  // In a frame there is no address to keep, and following the link would load the host's page.
  if (self === top) history.pushState(null, "", `#${id}`);
}

/** The list of each sender that the index shows, in its order. */
function gatherPackingLists() {
  const index = main.querySelector("#packing.shown");
  if (!index) return;
  const lists = element("div", { className: "lists" });
  for (const link of index.querySelectorAll(".table td a")) {
    const list = parsed(link.getAttribute("href").slice(1));
    list.querySelectorAll("section.receives, .subject").forEach((part) => part.remove());
    list.className = "list";
    list.removeAttribute("id");
    if (list.querySelector(".sends")) lists.append(list);
  }
  index.querySelector(".lists")?.remove();
  if (lists.children.length) index.append(lists);
}

document.querySelectorAll("nav select").forEach((menu) => menu.addEventListener("change", () => chooseView(menu.value)));
// A frame may not open the dialog.
Object.assign(document.querySelector("nav button"), { hidden: self !== top, onclick: () => print() });
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  chooseView(link.getAttribute("href").slice(1));
});
addEventListener("beforeprint", gatherPackingLists);
addEventListener("afterprint", () => main.querySelector(".lists")?.remove());
addEventListener("resize", () => fitTables(main.querySelector(".shown")));
addEventListener("popstate", () => showView(location.hash.slice(1)));
showView(location.hash.slice(1));
