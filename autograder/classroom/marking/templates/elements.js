// Small helpers for the rest of the script. The page joins these files into one, in the order that it names them.
const byId = (id) => document.getElementById(id);
const setup = JSON.parse(byId("setup").textContent);
const words = JSON.parse(byId("words").textContent);
const isLive = setup.sheets === null;

const say = (name, fields = {}) => words[name].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
const rounded = (points) => Math.round(points * 100) / 100;
const signed = (points) => `${points < 0 ? "−" : "+"}${rounded(Math.abs(points))}`;

// Children that are strings become text, never markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showAlarm(alarm, text) {
  alarm.textContent = text;
  alarm.hidden = !text;
}

// NaN for anything but a plain number. Full-width digits and a decimal comma are how many people type one.
function typedNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/[,。]/, ".").replace(/^[−ー]/, "-");
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

// The Enter that ends a Japanese conversion is not meant for the page. Safari tells it only by its code.
const IME_KEY_CODE = 229;
const isComposing = (event) => event.isComposing || event.keyCode === IME_KEY_CODE;
