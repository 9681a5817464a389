// Laying out thousands of rows is what takes time, so the style sheet shows this many until more are asked for.
const PAGE = 200;
const table = document.getElementById("class");
const search = document.getElementById("search");
const section = document.getElementById("section");
const filtered = document.getElementById("filtered");
const more = document.getElementById("more");
const headings = [...table.tHead.rows[1].cells];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// Width, case, accents and the choice of kana make no difference to a search.
function plain(text) {
  const hiragana = (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60);
  const withoutAccents = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return withoutAccents.toLowerCase().replace(/[\u30a1-\u30f6]/g, hiragana);
}

// Nor do the spaces in a name.
const rows = [...table.tBodies[0].rows].map((row) => ({ row, text: plain(row.dataset.search).replace(/\s/g, "") }));

function show() {
  const words = plain(search.value).split(/\s+/);
  const matching = rows.filter(
    ({ row, text }) => words.every((word) => text.includes(word)) && ["", row.dataset.section].includes(section.value),
  );
  table.tBodies[0].replaceChildren(...matching.map(({ row }) => row));
  table.classList.add("paged");
  more.hidden = matching.length <= PAGE;
  const fields = { shown: matching.length, all: rows.length, search: `${search.value} ${section.value}`.trim() };
  filtered.textContent = filtered.dataset.words.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
  filtered.parentElement.hidden = !fields.search;
}

function compare(first, second) {
  if (first.cellIndex === 0 || first.classList.contains("text")) {
    return collator.compare(first.dataset.order ?? first.textContent, second.dataset.order ?? second.textContent);
  }
  const score = (cell) => (cell.firstElementChild ? parseFloat(cell.textContent) : -1);
  return score(first) - score(second);
}

function sortBy(column) {
  const descending = headings[column].getAttribute("aria-sort") === "ascending";
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  rows.sort((first, second) => compare(first.row.cells[column], second.row.cells[column]) * (descending ? -1 : 1));
  show();
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
search.addEventListener("input", show);
section.addEventListener("change", show);
more.addEventListener("click", () => {
  table.classList.remove("paged");
  more.hidden = true;
});
for (const link of document.querySelectorAll("[data-find]")) {
  link.addEventListener("click", () => {
    search.value = link.dataset.find;
    show();
  });
}
// Going back restores the search box after this script has run, and without an input event.
addEventListener("pageshow", () => setTimeout(show));
show();
