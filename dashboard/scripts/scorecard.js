// The component of pages/card/scorecard.py. A tap needs no server, and each is stored in the browser
// under the card's rules. The timer goes by the clock, so it runs on while the screen is locked.
import { isConnected, isIdle } from "./state.js";

const NEW = { stage: "new", ticks: {}, elapsed: 0 };
const UNSENT = "Kept on this device. It will be logged as soon as Warlab can be reached.";
const MOST_UNDONE = 100;
const REDRAW = 250, RESEND = 3000; // ms

const load = (key, otherwise) => JSON.parse(localStorage.getItem(`warlab ${key}`)) ?? otherwise;
const keep = (key, value) => localStorage.setItem(`warlab ${key}`, JSON.stringify(value));

const elapsed = (game) => game.elapsed + (game.stage == "running" ? Date.now() - game.since : 0);
const seconds = (game) => Math.floor(elapsed(game) / 1000);
const at = (stage, game) => ({ ...game, stage, elapsed: elapsed(game), since: Date.now() });
// Swedish dates are ISO's, in local time.
const started = (game) => ({ began: new Date().toLocaleString("sv"), ...at("running", game) });

function ticked(game, { track, row }, step) {
  const counts = Object.assign([...(game.ticks[track] ?? [])], { [row]: ticksOf(game, { track, row }) + step });
  return { ...game, ticks: { ...game.ticks, [track]: counts } };
}
const ticksOf = (game, { track, row }) => game.ticks[track]?.[row] ?? 0;

// A game that was refused goes back to its question.
function takeReceipt({ id, said }) {
  const [oldest, ...others] = load("outbox", []);
  if (oldest?.id != id) return;
  keep("outbox", others);
  keep(oldest.rules, load(oldest.rules).flatMap((game) => (game.id != id ? game : said ? { ...game, said } : [])));
}

export function scorecard({ parentElement: card, data: bytes, setTriggerValue }) {
  const { html, rules, name, receipt } = JSON.parse(new TextDecoder().decode(bytes));
  if (card.html != html) card.innerHTML = card.html = html;
  const states = () => load(rules, [NEW]); // of the game, the latest first
  const change = (game) => keep(rules, [game, ...states().slice(0, MOST_UNDONE)]);
  let resendAt = 0;

  function post(game, isTakenBack) {
    const { began, winner, ticks } = game;
    const sent = { id: Math.random(), rules, name, isTakenBack, game: { began, winner, ticks, seconds: seconds(game) } };
    keep("outbox", [...load("outbox", []), sent]);
    return sent.id;
  }

  const actions = {
    start: (game) => change(started(game)),
    pause: (game) => change(at("paused", game)),
    tick: (game, button) => change(ticked(game.stage == "running" ? game : started(game), button.parentElement.dataset, 1)),
    untick: (game, button) => change(ticked(game, button.parentElement.dataset, -1)),
    finish: (game) => change(at("over", game)),
    log(game, button) {
      const won = { ...game, stage: "logged", winner: +button.value };
      change({ ...won, id: post(won, false) });
    },
    clear: () => change(NEW),
    undo(game) {
      if (game.stage == "logged") post(game, true);
      keep(rules, states().slice(1));
    },
    open: () => setTriggerValue("open", true),
    time: (game) => setTriggerValue("timed", elapsed(game) / 1000),
  };

  function draw() {
    const [game, before] = states(), time = seconds(game), all = (selector) => card.querySelectorAll(selector);
    const say = (element, text) => element.textContent == text || (element.textContent = text);
    const offer = (action, isPossible, within = card) => (within.querySelector(`[data-do=${action}]`).disabled = !isPossible);
    say(card.querySelector("[role=timer]"), `${Math.floor(time / 60)}:${String(time % 60).padStart(2, "0")}`);
    say(card.querySelector("[role=status]"), game.said ?? UNSENT);
    for (const part of all("[data-when]")) part.hidden = !part.dataset.when.includes(game.stage);
    for (const track of all("fieldset")) track.disabled = ["over", "logged"].includes(game.stage);
    for (const row of all("[data-track]")) {
      const ticks = ticksOf(game, row.dataset), boxes = row.querySelectorAll("i");
      boxes.forEach((box, place) => box.classList.toggle("wl-ticked", place < ticks));
      say(row.querySelector("data"), `${ticks}`);
      offer("tick", ticks < boxes.length, row);
      offer("untick", ticks, row);
    }
    offer("undo", before);
    offer("finish", time);
    offer("clear", game.stage != "new");
    offer("open", game.said);
  }

  // The oldest goes again and again until the page has answered it, since a connection can die unseen.
  function update() {
    const [oldest] = load("outbox", []);
    if (oldest && isConnected() && isIdle() && performance.now() > resendAt) {
      resendAt = performance.now() + RESEND;
      setTriggerValue("game", oldest);
    }
    // Streamlit's dialog about the connection would take the next tap.
    if (!isConnected()) document.querySelector(".stDialog [aria-label=Close]")?.click();
    draw();
  }

  if (receipt) takeReceipt(receipt);
  card.onclick = ({ target }) => {
    const button = target.closest("button:enabled");
    if (button) actions[button.dataset.do](states()[0], button);
    update();
  };
  update();
  clearInterval(card.timer);
  card.timer = setInterval(update, REDRAW);
  return () => clearInterval(card.timer);
}
