// Turns touches and keys into presses. A swipe, a pinch and a key's own repeat are none.
import { isNative } from "./sheet.js";

const LOOK_MS = 50;
const WOBBLE = 12; // how many pixels a finger may move in a tap
const KEYS = {
  a: "a", b: "b", x: "x", y: "y", " ": "a", u: "hold", escape: "back", enter: "centre",
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
};
const isDead = (button) => button.getAttribute("aria-disabled") === "true";

function keyOf({ key = "", code }) {
  const otherScript = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (otherScript ? code.replace("Key", "") : key).toLowerCase();
}

// The firmware times a held button. `stillDown` returns whether that may yet do something.
export function listen(press, stillDown, letGo) {
  let held, liftedAt = -Infinity; // one button at a time, with the key or the finger that is on it

  // A finger may yet turn out to swipe, so the firmware hears of it only as it lifts. Y is safe to
  // tell at once, since it does nothing until it is held or let go.
  function push(name, at, by) {
    held = { name, at, isTold: Boolean(by.key) || name === "y", ...by };
    document.getElementById(name)?.classList.add("down");
    if (!held.isTold) return;
    held.timer = setInterval(() => stillDown(performance.now()) || clearInterval(held?.timer), LOOK_MS);
    press(name, at, null);
  }

  // Without a time, it is let go unpressed.
  function lift(at) {
    if (!held) return;
    const { name, timer, isTold, at: touchedAt } = held;
    held = clearInterval(timer);
    document.getElementById(name)?.classList.remove("down");
    if (isTold) letGo(at || null);
    else if (at) press(name, touchedAt, at - touchedAt);
  }

  const strays = ({ screenX, screenY }) => Math.hypot(screenX - held.x, screenY - held.y) > WOBBLE;
  const isHolder = (event) => held?.finger === event.pointerId;
  onpointerdown = (event) => {
    const button = event.target.closest("#buttons button");
    lift();
    if (!button || isDead(button) || !event.isPrimary || event.button) return;
    push(button.id, event.timeStamp, { finger: event.pointerId, x: event.screenX, y: event.screenY });
  };
  onpointermove = (event) => { if (isHolder(event) && strays(event)) lift(); };
  onpointerup = onpointercancel = (event) => {
    liftedAt = event.timeStamp;
    if (isHolder(event)) lift(event.type === "pointerup" && !strays(event) && event.timeStamp);
  };
  for (const button of document.querySelectorAll("#buttons button")) {
    // A screen reader clicks without touching.
    button.onclick = ({ timeStamp }) => { if (timeStamp - liftedAt > 100 && !isDead(button)) press(button.id, timeStamp); };
    // No focus, which would take Space from A; no menu on a long touch; no click after a touch.
    for (const type of ["mousedown", "contextmenu", "touchend"]) {
      button.addEventListener(type, (event) => event.cancelable && event.preventDefault());
    }
  }

  onkeydown = (event) => {
    const key = keyOf(event), { target } = event;
    if (isNative(key, target)) {
      if (event.repeat && (key === " " || key === "enter")) event.preventDefault();
      return;
    }
    const forFocus = (key === " " || key === "enter") && target.matches("#buttons button");
    let name = forFocus ? target.id : KEYS[key];
    if (event.ctrlKey || event.metaKey) name = key === "z" && !event.shiftKey && "hold";
    if (!name || event.altKey) return;
    event.preventDefault();
    if (event.repeat || (forFocus && isDead(target))) return;
    lift(held?.key && event.timeStamp); // a quick typist presses the next key before Y is up
    push(name, event.timeStamp, { key });
  };
  onkeyup = (event) => {
    const key = keyOf(event);
    if (held?.key === key) event.preventDefault(); // or Space would also click what has the focus now
    // A Mac tells of no letter's release while Command is down.
    if (held?.key === key || key === "meta") lift(event.timeStamp);
    if (key === " " && event.target.matches("#buttons button")) event.preventDefault();
  };
  onblur = () => lift();
}
