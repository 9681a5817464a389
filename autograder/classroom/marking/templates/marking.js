// What a marker can do: move, give a verdict, and undo.
const FETCHED_AHEAD = 8;

const store = isLive ? new ServerStore() : new FileStore();
// For each action: the question and person that it was for, and the marks and items as they were before it.
const undoable = [];
let queue = Promise.resolve();

// One after another, so that a key pressed while an answer is on its way is for that answer.
function perform(action) {
  document.body.ariaBusy = true;
  const done = queue.then(action).then(
    () => showAlarm(byId("problem"), ""),
    (error) => showAlarm(byId("problem"), error.message),
  );
  queue = done;
  done.then(() => (document.body.ariaBusy = queue !== done));
}

function togetherWith(answer) {
  return state.together ? state.sheet.alike(answer) : [answer];
}

// The positions of the other answers that wait, from the next one round to the one before.
function waitingAfter(start) {
  const { sheet } = state;
  const positions = sheet.answers.map((_, step) => (start + 1 + step) % sheet.answers.length);
  return positions.filter((position) => position !== start && sheet.isWaiting(sheet.answers[position]));
}

function fetchAhead() {
  const { sheet, position } = state;
  const isFirstTwin = (at) => !state.together || sheet.answers[at].twins !== sheet.answers[at - 1]?.twins;
  const likely = [...waitingAfter(position).filter(isFirstTwin).slice(0, FETCHED_AHEAD), position + 1, position - 1];
  for (const answer of likely.map((at) => sheet.answers[at]).filter(Boolean)) {
    // A failure is shown when that answer is needed.
    store.answerHtml(sheet, answer).catch(() => {});
  }
}

// Nothing changes until the answer has come, so a mark is always for what is on the screen.
async function show(position, sheet = state.sheet, index = state.index) {
  const answer = sheet.answers[position];
  const html = answer ? await store.answerHtml(sheet, answer) : "";
  saveComment();
  if (state.sheet && !state.isFinished && hasScore(state.sheet.verdict(current()))) {
    state.lastGiven.set(state.index, state.sheet.verdict(current()));
  }
  const isNewSheet = sheet !== state.sheet;
  Object.assign(state, { sheet, index, position, isFinished: !answer });
  if (isNewSheet) drawSheet();
  byId("answer").innerHTML = html;
  tintNewWords(byId("answer").querySelector(".drawn"));
  byId("reading").scrollTop = 0;
  hint("");
  draw();
  fetchAhead();
}

// At that person's answer, or else at the first that waits.
async function openSheet(index, person) {
  const sheet = await store.sheet(index);
  const wanted = sheet.answers.findIndex((answer) => answer.person === person);
  const waiting = sheet.answers.findIndex((answer) => sheet.isWaiting(answer));
  await show(wanted >= 0 ? wanted : Math.max(0, waiting), sheet, index);
}

async function nextUnmarked() {
  const { sheet, position } = state;
  if (state.isFinished) {
    const index = setup.headings.findIndex(({ waiting }) => waiting);
    return index < 0 || openSheet(index);
  }
  const passed = new Set(togetherWith(current()));
  const next = waitingAfter(position).find((at) => !passed.has(sheet.answers[at]));
  if (next !== undefined) return show(next);
  if (sheet.isWaiting(current())) return;
  state.isFinished = true;
  draw();
}

async function step(direction) {
  const { sheet } = state;
  if (state.isFinished) return show(state.position);
  const passed = new Set(togetherWith(current()));
  let position = state.position;
  while (passed.has(sheet.answers[position])) position += direction;
  if (sheet.answers[position]) await show(position);
}

async function stepQuestion(direction) {
  if (setup.headings[state.index + direction]) await openSheet(state.index + direction);
}

function rememberForUndo({ answers = [], items = [] }) {
  const marks = answers.map(({ person, digest, standing }) => ({ person, digest, standing }));
  undoable.push({ index: state.index, person: current()?.person, marks, items });
}

function give(verdict) {
  if (state.isFinished) return;
  const answers = togetherWith(current());
  rememberForUndo({ answers });
  answers.forEach((answer) => state.sheet.replaceMarks(answer, [verdict]));
  hint("");
  draw();
}

// `changed` makes the new verdict from the present one.
function change(changed) {
  if (!state.isFinished) give(changed(state.sheet.verdict(current())));
}

function tick(item) {
  change((verdict) => state.sheet.toggled(verdict, item));
}

function giveScore(points) {
  const isPossible = points >= 0 && points <= state.sheet.points;
  if (isPossible) change((verdict) => state.sheet.withScore(verdict, points));
  else hint(say("badScore", { points: rounded(state.sheet.points) }));
  return isPossible;
}

function pressNumber(number) {
  const { offered } = state.sheet;
  if (!offered.length) giveScore(number);
  else if (offered[number - 1]) tick(offered[number - 1]);
  else hint(say("noItem", { number }));
}

function repeatLast() {
  if (state.lastGiven.has(state.index)) give(state.lastGiven.get(state.index));
  else hint(say("nothingToRepeat"));
}

function keepEarlierMark() {
  const answer = current();
  if (answer?.earlier_mark && state.sheet.isWaiting(answer)) give(verdictOf(answer.earlier_mark));
}

async function undo() {
  const before = undoable.at(-1);
  if (!before) return hint(say("nothingToUndo"));
  if (before.index !== state.index) await openSheet(before.index, before.person);
  const { sheet } = state;
  await show(Math.max(0, sheet.answers.findIndex(({ person }) => person === before.person)));
  for (const { person, digest, standing } of before.marks) {
    const answer = sheet.answers.find((each) => each.person === person && each.digest === digest);
    if (answer) sheet.replaceMarks(answer, standing);
  }
  before.items.forEach((item) => sheet.editItem(item));
  undoable.pop();
  draw();
  hint(say("undone"));
}

const scoreBox = byId("score");

// False if what is typed is no possible score.
function saveScore() {
  if (state.isFinished) return true;
  const shown = String(state.sheet.score(state.sheet.verdict(current())) ?? "");
  return scoreBox.value === shown || giveScore(typedNumber(scoreBox.value));
}

scoreBox.addEventListener("focus", () => scoreBox.select());
scoreBox.addEventListener("blur", () => saveScore() || draw());
scoreBox.addEventListener("keydown", (event) => {
  if (isComposing(event) || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") draw();
  if (saveScore()) scoreBox.blur();
  else scoreBox.select();
});
