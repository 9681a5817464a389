// The comment box, with this question's earlier comments under it.
const SHOWN_COMMENTS = 6;
const commentBox = byId("comment");
let suggestions = [];
// In `suggestions`, or -1 while the marker is typing.
let picked = -1;

const searchable = (text) => text.normalize("NFKC").toLowerCase();

// Those that hold every typed word, the most used first.
function earlierComments(typed) {
  const { sheet } = state;
  const uses = new Map();
  for (const { comment } of sheet.answers.map((answer) => sheet.verdict(answer))) {
    if (comment && comment !== typed) uses.set(comment, (uses.get(comment) ?? 0) + 1);
  }
  const wanted = searchable(typed).split(/\s+/);
  const matching = [...uses.keys()].filter((comment) => wanted.every((word) => searchable(comment).includes(word)));
  return matching.sort((first, second) => uses.get(second) - uses.get(first)).slice(0, SHOWN_COMMENTS);
}

function drawSuggestions() {
  suggestions = earlierComments(commentBox.value);
  const rows = suggestions.map((comment, index) => {
    const row = element("li", { className: index === picked ? "picked" : "" }, drawnText(comment));
    // On the press, since by the click the box would have lost its focus and saved the half-typed words.
    row.onmousedown = (event) => {
      event.preventDefault();
      finishComment(comment);
    };
    return row;
  });
  byId("comments").replaceChildren(...rows);
}

function drawComment(comment) {
  commentBox.value = comment;
  picked = -1;
  const hasMarkup = isLive && /[$*_`[\\<]/.test(comment);
  byId("preview").replaceChildren(...(hasMarkup ? [drawnText(comment)] : []));
  drawSuggestions();
}

function saveComment() {
  if (!state.sheet || state.isFinished) return;
  const verdict = state.sheet.verdict(current());
  const comment = commentBox.value.trim();
  if (comment !== verdict.comment) give({ ...verdict, comment });
}

function finishComment(comment) {
  commentBox.value = comment;
  saveComment();
  commentBox.blur();
}

commentBox.addEventListener("input", () => {
  picked = -1;
  drawSuggestions();
});
commentBox.addEventListener("blur", saveComment);
addEventListener("pagehide", saveComment);
commentBox.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && suggestions.length) {
    picked = Math.max(-1, Math.min(picked + step, suggestions.length - 1));
    drawSuggestions();
  } else if (event.key === "Enter" && !event.shiftKey) {
    finishComment(suggestions[picked] ?? commentBox.value);
  } else if (event.key === "Escape") {
    commentBox.blur();
  } else {
    return;
  }
  event.preventDefault();
});
