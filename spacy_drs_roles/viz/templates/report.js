const PAGE = 25;
const form = document.getElementById("filters");
const cards = document.getElementById("cards");
const more = document.getElementById("more");
const selects = [...form.querySelectorAll("select")];
const content = (id) => document.getElementById(id).textContent;
const markups = content("all-cards").split("</article>");
const documents = JSON.parse(content("index")).map((values, index) => ({
  markup: `${markups[index]}</article>`,
  text: values.text.toLowerCase(),
  values: selects.map((select) => values[select.name]),
}));
let found = [];

selects.forEach((select, index) => {
  const counts = new Map();
  for (const value of documents.flatMap((each) => each.values[index])) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  for (const value of [...counts.keys()].sort()) {
    select.add(new Option(`${value} (${counts.get(value)})`, value));
  }
});

function showMore() {
  const shown = cards.childElementCount;
  const markup = found.slice(shown, shown + PAGE).map((each) => each.markup);
  cards.insertAdjacentHTML("beforeend", markup.join(""));
  more.hidden = cards.childElementCount === found.length;
}

function filter() {
  const text = form.elements.text.value.trim().toLowerCase();
  const wanted = selects.map((select) => select.value);
  found = documents.filter(
    (each) =>
      each.text.includes(text) &&
      wanted.every((value, index) => !value || each.values[index].includes(value)),
  );
  document.getElementById("count").value = `${found.length} of ${documents.length} documents`;
  cards.replaceChildren();
  showMore();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", showMore);
filter();
