// What the tables and the map share: making elements, and finding names.

const { place: A_PLACE, places: PLACES } = document.querySelector("nav").dataset;

/** A fresh copy of the elements of one of the page's templates. */
function controls(id) {
  return [...document.getElementById(id).content.cloneNode(true).children];
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Text without case or accents, for matching. */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
}

/** Names made ready for `matching`. */
function searchable(names) {
  const whole = names.map(plain);
  return { whole, words: whole.flatMap((name) => [...name.split(" "), ...name.split(/[^\p{L}\p{N}]+/u)]) };
}

/**
 * The items that have every word of the query, and those of them that have just that name. A word
 * that stands whole in some name must stand whole, so 307 does not find 3070.
 */
function matching(items, query, namesOf) {
  const wanted = plain(query);
  const tests = wanted.split(" ").map((word) => {
    const hasWord = (item) => namesOf(item).words.includes(word);
    return items.some(hasWord) ? hasWord : (item) => namesOf(item).whole.some((name) => name.includes(word));
  });
  const all = items.filter((item) => tests.every((test) => test(item)));
  return { all, exact: all.filter((item) => namesOf(item).whole.includes(wanted)) };
}

