// Binds the keys and buttons, and starts the page.
function flip(setting) {
  state[setting] = !state[setting];
  draw();
}

// For each action that a button may name: its keys, and what it does to the open sheet.
const ACTIONS = {
  next: [["enter"], nextUnmarked],
  forward: [["arrowright", "j"], () => step(1)],
  back: [["arrowleft", "k"], () => step(-1)],
  down: [["arrowdown"], () => byId("reading").scrollBy(0, innerHeight / 3)],
  up: [["arrowup"], () => byId("reading").scrollBy(0, -innerHeight / 3)],
  nextQuestion: [["]"], () => stepQuestion(1)],
  previousQuestion: [["["], () => stepQuestion(-1)],
  nothing: [["0"], () => change((verdict) => state.sheet.withNothing(verdict))],
  full: [["f"], () => change((verdict) => state.sheet.withFullMarks(verdict))],
  repeat: [["r"], repeatLast],
  keep: [["y"], keepEarlierMark],
  undo: [["u"], undo],
  score: [["s"], () => scoreBox.focus()],
  comment: [["c"], () => commentBox.focus()],
  add: [["a"], () => openEditor(true)],
  edit: [["e"], () => openEditor(false)],
  together: [["g"], () => flip("together")],
  names: [["n"], () => flip("showsNames")],
  typed: [["v"], () => byId("answer").classList.toggle("as-typed")],
  download: [["d"], () => store.download()],
  help: [["?"], () => byId("help").showModal()],
};
for (let number = 1; number <= NUMBER_KEYS; number++) ACTIONS[number] = [[String(number)], () => pressNumber(number)];
if (isLive) {
  const ownWork = () => ({ student: current().student, lesson: state.sheet.lesson, is_anonymous: !state.showsNames });
  ACTIONS.questions = [["q"], () => openSettling({ position: 0 })];
  ACTIONS.work = [["o"], () => current() && openSettling(ownWork())];
}
// The browser's own Ctrl+S would save the page, without any marks in it.
const WITH_CONTROL = { z: "undo", s: "download" };
// These need no sheet.
const ALWAYS = ["questions", "help", "download"];
// Holding any other key down would tick and untick, or pass answers unseen.
const REPEATING = ["forward", "back", "down", "up"];

const isTyping = (target) => target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

// Going by the key's place makes the digits work on a French keyboard, and the letters in kana or Cyrillic input.
function keyOf(event) {
  const [, digit, letter] = event.code.match(/^(?:Digit(\d)|Key(\w))$/) ?? [];
  const isLatin = /^[ -~]$/.test(event.key);
  return (digit ?? (letter && !isLatin ? letter : event.key)).toLowerCase();
}

function run(name) {
  perform(() => (state.sheet || ALWAYS.includes(name)) && ACTIONS[name][1]());
}

function actionFor(event) {
  if (hasModifier(event)) return event.altKey || event.shiftKey ? undefined : WITH_CONTROL[keyOf(event)];
  return Object.keys(ACTIONS).find((name) => ACTIONS[name][0].includes(keyOf(event)));
}

addEventListener("keydown", (event) => {
  const endsTyping = ["Enter", "Escape"].includes(event.key) && !isComposing(event);
  if (endsTyping && event.target.id === "marker") event.target.blur();
  if (event.defaultPrevented || isTyping(event.target) || document.querySelector("dialog[open]")) return;
  // Enter belongs to a button or link that was reached with Tab.
  if (event.key === "Enter" && event.target.matches("button, a, summary")) return;
  const name = actionFor(event);
  if (!name) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(name)) run(name);
});

// A clicked button does not take the focus, so that Enter still moves on afterwards.
addEventListener("mousedown", (event) => {
  if (!event.target.closest("button") || event.target.closest("dialog")) return;
  event.preventDefault();
  document.activeElement.blur();
});

addEventListener("click", ({ target }) => {
  target.closest("[data-close]")?.closest("dialog").close();
  const name = target.closest("[data-action]")?.dataset.action;
  if (name) run(name);
  if (target.matches("#answer img")) target.classList.toggle("whole");
  if (target.matches("#strip i")) perform(() => show([...byId("strip").children].indexOf(target)));
});

byId("headings").addEventListener("change", ({ target }) => {
  const index = Number(target.value);
  target.blur();
  perform(() => openSheet(index));
});

if (isLive) drawOpenQuestions(setup.open_questions);
if (setup.headings.length) {
  perform(() => openSheet(Math.max(0, setup.headings.findIndex(({ waiting }) => waiting))));
} else {
  byId("headings").hidden = true;
  byId("no-questions").hidden = false;
}
