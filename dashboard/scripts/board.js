// The component of pages/play/board.py. Each move has an entry in the browser's history.
import { isConnected } from "./state.js";

const DOUBLE_TAP = 400, SLOW_DOUBLE_TAP = 900; // ms
let lastTap = -Infinity, lastDid, entered; // the position whose move has been given an entry

export function board({ parentElement, data: bytes, setTriggerValue: send }) {
  const { html, spoken, position } = JSON.parse(new TextDecoder().decode(bytes));
  const place = (parentElement.board ??= parentElement.appendChild(document.createElement("div")));
  if (position != entered) entered = null;
  draw(place, html, spoken);

  place.onclick = ({ target, timeStamp }) => {
    const button = target.closest("button:enabled"), does = button?.name;
    // The second tap of a double one may find a new card under the finger, or somebody's hand.
    const wait = [does, lastDid].includes("uncover") ? SLOW_DOUBLE_TAP : DOUBLE_TAP;
    if (!button || !isConnected() || (does != "next" && timeStamp < lastTap + wait)) return;
    [lastTap, lastDid] = [timeStamp, does];
    if (does == "undo" && history.state?.isAMove) return history.back();
    if (does != "uncover" && !entered) {
      // The page then writes the move's address over this copy. `page.js` has taken `pushState` over.
      History.prototype.pushState.call(history, { isAMove: !["undo", "carry on"].includes(does) }, "");
      entered = position;
    }
    if (does == "again") document.querySelector(".wl-board").scrollIntoView({ block: "end" });
    send("tap", { does, value: button.value, on: position });
  };
}

// A screen reader hears only changes to an element that stays.
function draw(place, html, spoken) {
  if (!place.firstChild) place.innerHTML = '<div></div><p class="wl-spoken" role="status"></p>';
  const [picture, voice] = place.children;
  if (place.html == html) return;
  const inUse = picture.contains(document.activeElement) && document.activeElement;
  picture.innerHTML = place.html = html;
  voice.textContent = spoken;
  if (!inUse) return;
  // The keyboard stays on its button. After an answer it goes to the cards, or to what spends nothing.
  const same = inUse.name != "answer" && `[name="${inUse.name}"]:enabled`;
  const successors = [same, ".wl-in-hand :enabled, .wl-cover", ".wl-main"].map((each) => each && picture.querySelector(each));
  successors.find(Boolean)?.focus({ preventScroll: true });
}
