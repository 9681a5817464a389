// The live page's panel for open questions and overrides. The server renders it, and this posts its forms.
const settling = byId("settling");
// As `Place` in settling.py.
let place = {};
let hasSettled = false;

function drawOpenQuestions(count) {
  byId("open-count").textContent = count || "";
}

async function openSettling(wanted) {
  await store.flush();
  const panel = await store.ask("panel", {}, wanted);
  place = { ...wanted, position: panel.position };
  settling.innerHTML = panel.html;
  drawOpenQuestions(panel.open_questions);
  if (!settling.open) settling.showModal();
  settling.querySelector(".questions").focus();
  settling.querySelector("[data-asked]")?.scrollIntoView();
}

// The page's own alarm is behind the panel.
function inPanel(action) {
  perform(() => action().catch((error) => showAlarm(settling.querySelector(".alarm"), error.message)));
}

function stepOpenQuestion(direction) {
  inPanel(() => openSettling({ position: place.position + direction }));
}

async function goToMarking({ lesson, item, person }) {
  const index = setup.headings.findIndex((heading) => heading.lesson === lesson && heading.item === item);
  if (index < 0) throw new Error(say("notHere"));
  await openSheet(index, person);
  settling.close();
}

// Shows the box for a time or a score, if this choice needs one.
function choose(radio) {
  const { needs } = radio.dataset;
  const value = radio.form.elements.value;
  radio.checked = true;
  Object.assign(value, { hidden: !needs, required: Boolean(needs), placeholder: value.dataset[needs] ?? "" });
  value.setAttribute("list", needs === "student" ? "people" : "");
  (needs ? value : radio).focus();
}

settling.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(event.target));
  const type = event.submitter?.dataset.type ?? event.target.dataset.type;
  inPanel(async () => {
    // A second Enter must not submit a form that the first has already settled.
    if (!event.target.isConnected) return;
    if (type === "find") return openSettling(fields);
    await store.ask("settle", {}, { ...fields, type });
    hasSettled = true;
    const scrolled = settling.querySelector(".work").scrollTop;
    await openSettling(place);
    if (type !== "decision") settling.querySelector(".work").scrollTop = scrolled;
  });
});

settling.addEventListener("click", ({ target }) => {
  const stepper = target.closest("[data-step]");
  if (stepper) stepOpenQuestion(Number(stepper.dataset.step));
  if (target.type === "radio") choose(target);
  if (target.matches(".to-marking")) inPanel(() => goToMarking(target.dataset));
});

settling.addEventListener("keydown", (event) => {
  if (isTyping(event.target) || hasModifier(event)) return;
  const key = keyOf(event);
  const form = event.target.closest("form") ?? settling.querySelector("[data-type=decision]");
  const radio = form?.querySelectorAll("[type=radio]")[Number(key) - 1];
  const direction = { arrowleft: -1, arrowright: 1 }[key];
  if (radio) choose(radio);
  else if (direction && !place.student) stepOpenQuestion(direction);
  else return;
  event.preventDefault();
});

// A decision may have changed which answers count, or their marks.
settling.addEventListener("close", () => {
  if (hasSettled && state.sheet) perform(() => openSheet(state.index, current()?.person));
  hasSettled = false;
});
