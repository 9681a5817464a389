// The rubric's editor: a row for each item, and an empty one for a new item.
const editor = byId("editor");
let editorRows = [];

function editorRow(item) {
  const { sheet } = state;
  const row = byId("editor-row").content.firstElementChild.cloneNode(true);
  const [points, text, removed] = row.querySelectorAll("input");
  if (item) {
    points.defaultValue = rounded(item.share * sheet.points);
    text.defaultValue = sheet.translated.get(item.text) ?? item.text;
    removed.checked = Boolean(item.removed);
    points.disabled = text.disabled = removed.disabled = !store.mayEdit(item);
  } else {
    removed.parentElement.style.visibility = "hidden";
  }
  return { row, item, points, text, removed };
}

function openEditor(isAdding) {
  editorRows = [...state.sheet.rubric, null].map(editorRow);
  byId("editor-rows").replaceChildren(...editorRows.map(({ row }) => row));
  editor.showModal();
  const { points } = isAdding ? editorRows.at(-1) : editorRows.find((row) => !row.points.disabled);
  points.focus();
  points.select();
}

const isRetyped = (input) => input.value !== input.defaultValue;

function isChanged({ item, points, text, removed }) {
  return isRetyped(points) || isRetyped(text) || removed.checked !== Boolean(item?.removed);
}

function isValid({ points, text }) {
  const most = rounded(state.sheet.points);
  points.setCustomValidity(Math.abs(typedNumber(points.value)) <= most ? "" : say("badPoints", { points: most }));
  text.setCustomValidity(text.value.trim() ? "" : say("noSentence"));
  return points.reportValidity() && text.reportValidity();
}

// What was not retyped stays exact: a third is shown as 0.33, and a master's sentence in translation.
function editedItem({ item, points, text, removed }) {
  return {
    ...(item ?? { id: `${setup.marker}-${newId()}` }),
    share: isRetyped(points) ? typedNumber(points.value) / state.sheet.points : item.share,
    text: isRetyped(text) ? text.value.trim() : item.text,
    removed: removed.checked,
  };
}

editor.addEventListener("input", () => {
  editor.querySelectorAll("input").forEach((input) => input.setCustomValidity(""));
});
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const changed = editorRows.filter(isChanged);
  if (!changed.every(isValid)) return;
  const items = changed.map(editedItem);
  if (items.length) {
    rememberForUndo({ items: changed.map(({ item }, index) => item ?? { ...items[index], removed: true }) });
    items.forEach((item) => state.sheet.editItem(item));
  }
  editor.close();
  draw();
});
