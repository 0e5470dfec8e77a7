// Joins the gadget to the screen, the buttons and the browser. index.html has the start's globals.
import { listen } from "./buttons.js";
import { start } from "./gadget.js";
import { fillLog } from "./log.js";
import { showScreen } from "./screen.js";
import { focusedLine, onTap, showSheet } from "./sheet.js";

let gadget, saves, screen, shown, awake, counting, step = history.state?.step ?? 0;

// Starts again from the browser's saves, if another tab or a restore has changed them.
function catchUp() {
  if (!saves.isStale()) return false;
  gadget.wake(...saves.load(), performance.now());
  return true;
}

// A press answers the screen that the player saw, so it is dropped if that was out of date.
function act(action) {
  used = true;
  if (!catchUp()) action();
  catchUp(); // the action may have been a restore
  update();
}

function update() {
  showScreen(shown = JSON.parse(screen = gadget.screen()));
  showSheet(shown);
  while (step < shown.depth) history.pushState({ step: ++step }, ""); // so that Back has one to take
  fillLog(gadget.logBlock);
  stayAwake();
  countLater();
}

// The history is counted in many short calls. Between them a tap can come, and garbage is collected.
function countLater() {
  clearTimeout(counting);
  counting = setTimeout(() => gadget.idle() && countLater());
}

// Back closes a menu. A menu that Y closed has left its step behind, and Back passes over that.
function goBack({ state }) {
  const from = step;
  step = state?.step ?? 0;
  if (step >= from) return;
  if (shown.depth) act(() => gadget.tap("close", null, 0, ""));
  else history.back();
}

// The browser lets go whenever the page is hidden, and may refuse, as on a low battery.
function stayAwake() {
  awake = Promise.resolve(awake).then((lock) => {
    if (!shown.inGame) return lock?.release();
    return lock?.released === false ? lock : navigator.wakeLock?.request("screen");
  }).catch(() => {});
}

function press(name, at, lasted = 0) {
  act(() => gadget.press(name, at, lasted, focusedLine()));
}

// A button that stays down or is let go seldom changes the screen, which is shown anew only then.
const watching = (step) => (at) => {
  catchUp();
  const goesOn = step(at);
  if (gadget.screen() !== screen) update();
  return goesOn;
};

export async function play() {
  const offer = (backup, name) => act(() => gadget.offer(backup, name));
  const started = await start(LANGUAGES, arrived, offer, (...file) => act(() => gadget.handedOver(...file)));
  ({ gadget, saves } = started);
  document.getElementById("art").innerHTML = started.art;
  gadget.wake(...saves.load(), performance.now());
  setState("playing");
  update();
  listen(press, watching(gadget.stillDown), watching(gadget.letGo));
  onTap((...how) => act(() => gadget.tap(...how)), gadget.isTooSoon);
  document.getElementById("sheet").onscroll = onresize = () => fillLog(gadget.logBlock);
  onpopstate = goBack;
  onstorage = onpageshow = document.onvisibilitychange = () => {
    if (document.hidden) return;
    if (catchUp()) update();
    stayAwake();
  };
}
