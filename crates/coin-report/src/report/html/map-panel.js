// The panel on a map: a seat's shipments, and the seats that a search has found.

const MOST_OFFERED = 30;

/** Fills the panel, or hides it if there is nothing to show. `choose` takes a dot, or null for none. */
function fillPanel(panel, dot, found, choose) {
  const parts = [...(dot ? shipmentsOf(dot) : []), ...(found ? offers(found, dot, choose) : [])];
  const close = element("button", { className: "close", textContent: "×", ariaLabel: "Close", onclick: () => choose(null) });
  panel.replaceChildren(close, ...parts);
  panel.hidden = !parts.length;
  panel.scrollTop = 0;
}

function listOf(contents) {
  const list = element("ul");
  contents.forEach((content) => list.appendChild(element("li")).append(content));
  return list;
}

function shipmentsOf(dot) {
  const lines = dot.arrows.map(({ from, to, amount }) =>
    from === dot ? `Sends ${amount} to ${to.name}` : `Receives ${amount} from ${from.name}`);
  const view = `seat-${dot.seat + 1}`;
  return [
    element("b", { textContent: dot.name }),
    element("p", { textContent: dot.story }),
    ...(hasView(view) ? [element("a", { href: `#${view}`, textContent: "Packing list" })] : []),
    listOf(lines.length ? lines : ["No shipment on this map"]),
  ];
}

function offers(found, picked, choose) {
  const others = found.filter((dot) => dot !== picked);
  if (picked && !others.length) return [];
  const number = others.length.toLocaleString("en");
  const words = picked ? `Other matches: ${number}` : others.length ? `Matches: ${number}` : "Nothing on the map has that name.";
  const offer = (dot) => element("button", { textContent: dot.name, onclick: () => choose(dot) });
  const more = others.length > MOST_OFFERED ? ["Type more to see the rest."] : [];
  return [element("p", { className: "found", textContent: words }), listOf([...others.slice(0, MOST_OFFERED).map(offer), ...more])];
}

