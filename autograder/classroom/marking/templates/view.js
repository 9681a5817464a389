// Draws the state. The only HTML that it inserts is what svmlab has rendered and sanitised.
const NUMBER_KEYS = 9;

const state = {
  // Of the question, in `setup.headings`.
  index: 0,
  sheet: null,
  position: 0,
  // The notice that the question is done stands in place of the answer.
  isFinished: false,
  together: true,
  showsNames: false,
  // By question: the verdict on the marked answer that was left last.
  lastGiven: new Map(),
};
const current = () => state.sheet.answers[state.position];

function countWaiting(index, sheet) {
  setup.headings[index].waiting = sheet.answers.filter((answer) => sheet.isWaiting(answer)).length;
}

function hint(text) {
  byId("hint").textContent = text;
}

// A rubric sentence or a comment: plain at first if it is new, and drawn as soon as svmlab has rendered it.
function drawnText(text) {
  const { rendered, store } = state.sheet;
  const box = element("div", { className: "markdown" }, text);
  if (rendered.has(text)) {
    box.innerHTML = rendered.get(text);
  } else if (text) {
    store.markdown(text).then((html) => {
      if (html === null) return;
      rendered.set(text, html);
      box.innerHTML = html;
    });
  }
  return box;
}

function drawSheet() {
  const { sheet } = state;
  byId("marking").hidden = false;
  byId("prompt").innerHTML = sheet.prompt;
  for (const [id, html] of [["model-answer", sheet.model_answer], ["notes", sheet.notes]]) {
    byId(id).innerHTML = html;
    byId(id).parentElement.hidden = !html;
  }
  byId("points").textContent = `/ ${rounded(sheet.points)}`;
  byId("strip").replaceChildren(...sheet.answers.map(() => element("i")));
}

function drawProgress() {
  const { sheet } = state;
  countWaiting(state.index, sheet);
  const all = sheet.answers.length;
  byId("progress").textContent = say("progress", { marked: all - setup.headings[state.index].waiting, all });
  const options = setup.headings.map((heading, index) => new Option(say("heading", heading), index));
  byId("headings").replaceChildren(...options);
  byId("headings").value = state.index;
  [...byId("strip").children].forEach((cell, position) => {
    const look = position === state.position && !state.isFinished ? "here" : lookOf(sheet.answers[position]);
    if (cell.className !== look) cell.className = look;
  });
}

function lookOf(answer) {
  const { sheet } = state;
  if (sheet.isWaiting(answer)) return "";
  const score = answer.overridden === null ? sheet.score(sheet.verdict(answer)) : answer.overridden * sheet.points;
  if (score === 0) return "nothing";
  return score >= rounded(sheet.points) ? "full" : "partial";
}

function choiceRow(number, isPressed, onclick, ...parts) {
  const key = element("kbd", {}, number && number <= NUMBER_KEYS ? String(number) : "·");
  const button = element("button", { type: "button", onclick }, key, ...parts);
  button.setAttribute("aria-pressed", isPressed);
  return element("li", {}, button);
}

function rubricRows(verdict) {
  const { sheet } = state;
  const verdicts = sheet.answers.map((answer) => sheet.verdict(answer));
  const retired = sheet.today(verdict.ticks).filter(({ id }) => !sheet.offered.some((item) => item.id === id));
  return [...sheet.offered, ...retired].map((item) => {
    const count = verdicts.filter((each) => isTicked(each, item)).length;
    return choiceRow(
      sheet.offered.indexOf(item) + 1,
      isTicked(verdict, item),
      () => perform(() => tick(item)),
      element("b", { className: item.share < 0 ? "deduction" : "" }, signed(item.share * sheet.points)),
      drawnText(item.text),
      element("small", { title: say("given", { count }) }, String(count)),
    );
  });
}

// Without a rubric, the number keys are points.
function pointRows(verdict) {
  const { sheet } = state;
  const choices = Array.from({ length: Math.min(NUMBER_KEYS, Math.floor(sheet.points)) }, (_, index) => index + 1);
  return choices.map((points) => {
    const onclick = () => perform(() => giveScore(points));
    return choiceRow(points, sheet.score(verdict) === points, onclick, say("givePoints", { points }));
  });
}

function drawVerdict(verdict) {
  const { sheet } = state;
  const score = sheet.score(verdict);
  const sum = rounded(sheet.sum(verdict) * sheet.points);
  byId("score").value = score ?? "";
  byId("last-score").textContent = sheet.score(state.lastGiven.get(state.index) ?? NO_VERDICT);
  byId("rubric").replaceChildren(...rubricRows(verdict), ...(sheet.offered.length ? [] : pointRows(verdict)));
  const remarks = [];
  if (verdict.ticks.length && Math.abs(verdict.fraction) > TOLERANCE) {
    remarks.push(say("adjustment", { points: signed(verdict.fraction * sheet.points) }));
  }
  if (score !== null && sum !== score) remarks.push(say("capped", { sum, score }));
  byId("adjustment").replaceChildren(...remarks.map((remark) => element("div", {}, remark)));
  drawComment(verdict.comment);
}

function offer(text, mark, ...label) {
  const verdict = verdictOf(mark);
  const button = element("button", { type: "button", onclick: () => perform(() => give(verdict)) }, ...label);
  const reasons = [...state.sheet.today(verdict.ticks).map((item) => item.text), verdict.comment].map(drawnText);
  return element("div", { className: "note" }, element("b", {}, text), " ", button, ...reasons);
}

function offers(answer) {
  const { sheet } = state;
  const scoreOf = (mark) => sheet.score(verdictOf(mark)) ?? "–";
  if (answer.overridden !== null) {
    const score = rounded(answer.overridden * sheet.points);
    return [element("div", { className: "note" }, say("overridden", { score }))];
  }
  const notes = sheet.disputed(answer).map((mark) => {
    return offer(say("disputed", { marker: mark.by ?? "?", score: scoreOf(mark) }), mark, say("take"));
  });
  if (answer.earlier_mark && sheet.isWaiting(answer)) {
    const text = say("changed", { score: scoreOf(answer.earlier_mark) });
    notes.push(offer(text, answer.earlier_mark, element("kbd", {}, "Y"), " ", say("keep")));
  }
  return notes;
}

function drawAbout(answer) {
  const { sheet } = state;
  const count = sheet.alike(answer).length;
  byId("position").textContent = say("position", { position: state.position + 1, all: sheet.answers.length });
  byId("name").textContent = state.showsNames ? answer.name : "";
  byId("twins").hidden = count < 2;
  byId("twins").lastElementChild.textContent = say(state.together ? "together" : "apart", { count });
  byId("offers").replaceChildren(...offers(answer));
}

function draw() {
  const { sheet, isFinished } = state;
  drawProgress();
  for (const id of ["about", "offers", "answer"]) byId(id).hidden = isFinished;
  byId("controls").disabled = isFinished;
  byId("finished").hidden = !isFinished;
  byId("all-done").hidden = setup.headings.some(({ waiting }) => waiting);
  byId("go-on").hidden = !byId("all-done").hidden;
  if (!isFinished) drawAbout(current());
  drawVerdict(isFinished ? NO_VERDICT : sheet.verdict(current()));
}
