// The address says what is shown: #documents?kind=relabel&effect=harmed. A filter looks at the
// examples of one sort (document, edit, role, loss), and one example must pass all of its sort.
const PAGE = 25;
const LIST = "#documents";
const ALL = "all"; // any value, but not none
const form = document.getElementById("filters");
const cards = document.getElementById("cards");
const more = document.getElementById("more");
const fields = [...form.querySelectorAll("[data-sort]")];
const content = (id) => document.getElementById(id).textContent;
const markups = content("all-cards").split("</article>");
const documents = JSON.parse(content("index")).map((examples, index) => ({
  examples,
  markup: `${markups[index]}</article>`,
}));
let found = [];
let shownFilters = null;

function offerValues(select) {
  const counts = new Map(); // of documents
  for (const { examples } of documents) {
    const values = examples[select.dataset.sort].flatMap((each) => each[select.name]);
    for (const value of new Set(values)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  for (const value of [...counts.keys()].sort()) {
    select.add(new Option(`${value} (${counts.get(value)})`, value));
  }
}

function fillForm(filters) {
  for (const field of fields) {
    const value = filters.get(field.name) ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.add(new Option(value, value));
    }
    if (field.value !== value) field.value = value;
    // Some filters are only for links to set, and others have nothing to offer.
    field.parentElement.hidden = !value && ("linked" in field.dataset || field.length === 1);
  }
}

function passes(example, { name, value }) {
  const own = example[name];
  if (name === "text") return own[0].toLowerCase().includes(value.trim().toLowerCase());
  return value === ALL ? own.length > 0 : own.includes(value);
}

// For each sort that is filtered, the positions of the examples that pass.
function matches(examples, active) {
  return [...active].map(([sort, filters]) => [
    sort,
    examples[sort].flatMap((each, at) => (filters.every((one) => passes(each, one)) ? [at] : [])),
  ]);
}

function describe(active) {
  const counts = [...active.keys()].map((sort, at) => [
    sort,
    found.reduce((sum, each) => sum + each.matches[at][1].length, 0),
  ]);
  const parts = counts
    .filter(([sort]) => sort === "edit" || sort === "role")
    .map(([sort, count]) => `${count} ${sort}${count === 1 ? "" : "s"}`);
  const share = `${found.length} of ${documents.length} documents`;
  return parts.length ? `${parts.join(" and ")} in ${share}` : share;
}

function showUpTo(size) {
  for (const each of found.slice(cards.childElementCount, size)) {
    cards.insertAdjacentHTML("beforeend", each.markup);
    for (const [sort, positions] of each.matches) {
      const elements = cards.lastElementChild.querySelectorAll(`[data-example=${sort}]`);
      for (const at of positions) elements[at]?.classList.add("found");
    }
  }
  more.hidden = cards.childElementCount === found.length;
  history.replaceState({ ...history.state, size }, "");
}

function filter(filters) {
  fillForm(filters);
  const active = new Map();
  for (const { name, value, dataset } of fields.filter((field) => field.value)) {
    active.set(dataset.sort, [...(active.get(dataset.sort) ?? []), { name, value }]);
  }
  found = documents
    .map(({ examples, markup }) => ({ markup, matches: matches(examples, active) }))
    .filter((each) => each.matches.every(([, positions]) => positions.length));
  document.getElementById("count").value = describe(active);
  document.getElementById("clear").hidden = !active.size;
  cards.replaceChildren();
}

// A place that was visited before has a size, and the browser scrolls back to where the reader was.
function showAddress() {
  const [place, ...query] = location.hash.split("?");
  const filters = new URLSearchParams(query.join("?"));
  const size = history.state?.size;
  if (filters.toString() !== shownFilters) filter(filters);
  shownFilters = filters.toString();
  showUpTo(size ?? PAGE);
  if (!size && place === LIST) document.getElementById("results").scrollIntoView();
}

form.addEventListener("input", ({ target }) => {
  const filters = new URLSearchParams(
    fields.filter((field) => field.value).map((field) => [field.name, field.value]),
  );
  // Back undoes a search at once, not letter by letter.
  const isTyping = target.name === "text";
  const step = isTyping && history.state?.isTyping ? "replaceState" : "pushState";
  history[step]({ isTyping }, "", `${LIST}?${filters}`);
  showAddress();
});
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => showUpTo(cards.childElementCount + PAGE));
addEventListener("popstate", showAddress);
form.querySelectorAll("select:not([data-linked])").forEach(offerValues);
showAddress();
