// Laying out thousands of rows is what takes time, so only the first are shown until more are asked for.
const PAGE = 200;
const body = document.querySelector("tbody");
const search = document.getElementById("search");
const more = document.getElementById("more");
const headings = [...document.querySelectorAll("th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text) => text.normalize("NFKC").toLowerCase();
const rows = [...body.rows].map((row) => ({
  row,
  text: plain([row.cells[0].textContent, row.cells[1].textContent, row.dataset.mistakes].join(" ")),
}));

function show(limit) {
  const words = plain(search.value).split(/\s+/);
  const matching = rows.filter(({ text }) => words.every((word) => text.includes(word)));
  body.replaceChildren(...matching.slice(0, limit).map(({ row }) => row));
  more.hidden = matching.length <= limit;
  more.textContent = `Show all ${matching.length}`;
}

function sortBy(column) {
  const descending = headings[column].getAttribute("aria-sort") === "ascending";
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  rows.sort((first, second) => {
    const [a, b] = [first.row.cells[column], second.row.cells[column]];
    const order = a.dataset.value ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent);
    return descending ? -order : order;
  });
  show(PAGE);
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
search.addEventListener("input", () => show(PAGE));
more.addEventListener("click", () => show(Infinity));
addEventListener("beforeprint", () => show(Infinity));
show(PAGE);
