// Every mix of the changes, and every turn, is in the page already. This chooses which are shown.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const switches = all("[role=switch]");
const turn = one("#turn");

function showMix() {
  const mix = switches.reduce((number, each, bit) => number + (each.checked << bit), 0);
  for (const part of all("[data-mix]")) part.hidden = Number(part.dataset.mix) !== mix;
  const heights = one("[data-heights]:not([hidden])")?.dataset.heights.split(" ");
  all("#mix i").forEach((bar, place) => (bar.style.height = `${heights?.[place] ?? 0}%`));
  one("#unplayable").hidden = Boolean(heights);
}

function showTurn(step) {
  turn.valueAsNumber += step;
  all("#turns > div").forEach((each, number) => (each.hidden = number !== turn.valueAsNumber));
  one("#now").setAttribute("transform", `translate(${turn.value})`);
  // A button that was really disabled would drop the keyboard's focus.
  one("#back").ariaDisabled = turn.value === "0";
  one("#next").ariaDisabled = turn.value === turn.max;
}

for (const each of switches) each.addEventListener("change", showMix);
turn.addEventListener("input", () => showTurn(0));
one("#back").addEventListener("click", () => showTurn(-1));
one("#next").addEventListener("click", () => showTurn(1));
showMix();
showTurn(0);
