// Shows one view at a time: the totals, or one case. Each comes to life when it is first shown.

const picker = document.querySelector(".picker select");
const enlivened = new Set();

function showView(id) {
  const view = [...document.querySelectorAll(".view")].find((view) => view.id === id) ?? document.getElementById("all");
  document.querySelector(".view.shown")?.classList.remove("shown");
  view.classList.add("shown");
  if (picker) picker.value = view.id;
  if (enlivened.has(view)) return;
  enlivened.add(view);
  view.querySelectorAll(".table").forEach(enliveTable);
  view.querySelectorAll(".map").forEach((figure) => new LiveMap(figure));
}

function chooseView(id) {
  showView(id);
  scrollTo(0, 0);
  // In a frame there is no address to keep, and following the link would load the host's page.
  if (self === top) history.pushState(null, "", `#${id}`);
}

picker?.addEventListener("change", () => chooseView(picker.value));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  chooseView(link.getAttribute("href").slice(1));
});
addEventListener("popstate", () => showView(location.hash.slice(1)));
showView(location.hash.slice(1));
