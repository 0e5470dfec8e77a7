// Shows the gadget's screen, and hands it the touches and keys. index.html has `say` and `trouble`.
import { KEY, start } from "./gadget.js";

const HOLD_MS = 600, LOOK_MS = 50;
const KEYS = {
  a: "a", b: "b", x: "x", y: "y", " ": "a", u: "hold", escape: "back", enter: "centre",
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
};
const byId = (id) => document.getElementById(id);
const canvas = document.querySelector("canvas");
let gadget, shown, used, holding, repeating, awake, liftedAt = -Infinity;

// From the display's RGB565 to a canvas's four bytes, with red the lowest.
const rgba = (colour) =>
  (colour >> 11) * 255 / 31 | (colour >> 5 & 63) * 255 / 63 << 8 | (colour & 31) * 255 / 31 << 16 | 255 << 24;

function paint() {
  const { size, pixels } = shown, small = new OffscreenCanvas(size, size), image = new ImageData(size, size);
  new Uint32Array(image.data.buffer).set(new Uint32Array(pixels).map(rgba));
  small.getContext("2d").putImageData(image, 0, 0);
  // Up by a whole number, and the browser shrinks it to fit: the pixels stay both sharp and even.
  const large = size * Math.ceil(canvas.clientWidth * devicePixelRatio / size);
  if (canvas.width !== large) canvas.width = canvas.height = large;
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false });
  context.drawImage(small, 0, 0, large, large);
}

function show() {
  shown = gadget.screen();
  const percent = (length) => `${100 * length / shown.size}%`;
  for (const [name, [x, y, width, height]] of Object.entries(shown.tabs)) {
    const button = byId(name), does = shown.keys[name];
    button.style.cssText = `top: ${percent(y)}; height: ${percent(height)}; --from: ${percent(shown.size - width)}`;
    button.setAttribute("aria-label", name.toUpperCase() + (does ? `: ${does}` : ""));
    button.setAttribute("aria-disabled", !does);
    button.title = does ?? "";
    document.querySelector("main").classList.toggle("turned", x === 0);
  }
  byId("hold").firstChild.textContent = shown.undo;
  byId("narration").replaceChildren(...shown.lines.map(
    (line) => Object.assign(document.createElement("p"), { textContent: line })));
  document.documentElement.lang = document.body.lang = shown.language;
  say("credit");
  say("licences");
  paint();
  stayAwake();
}

// The browser lets go whenever the page is hidden, and may refuse, as on a low battery.
function stayAwake() {
  awake = Promise.resolve(awake).then((lock) => {
    if (!shown.inGame) return lock?.release();
    return lock?.released === false ? lock : navigator.wakeLock?.request("screen");
  }).catch(() => {});
}

function act(action) {
  if (document.body.className !== "playing") return;
  used = true;
  action();
  show();
}
const press = (name, at = performance.now()) => act(() => gadget.press(name, at));

// As on the gadget, a button acts as it goes down, but Y may yet be held, so it acts on release.
function push(name, at) {
  lift("y", at); // a quick typist presses the next key before Y is up
  byId(name)?.classList.add("down");
  if (name === "y") {
    holding = setTimeout(() => { holding = undefined; press("hold"); }, HOLD_MS);
  } else {
    act(() => { gadget.press(name, at); repeat(repeating = { name }); });
  }
}

// The firmware knows whether a held button repeats, and how often.
function repeat(held) {
  if (held !== repeating || !gadget.stillDown(performance.now())) return;
  setTimeout(() => held === repeating && act(() => repeat(held)), LOOK_MS);
}

function lift(name, at, cancelled) {
  byId(name)?.classList.remove("down");
  if (name === repeating?.name) repeating = undefined;
  if (name !== "y" || !holding) return;
  holding = clearTimeout(holding);
  if (!cancelled) press("y", at);
}

function buttonOf({ key = "", code }) {
  const otherScript = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (otherScript ? code.replace("Key", "") : key).toLowerCase();
}

function listen() {
  for (const button of document.querySelectorAll("button")) {
    button.onpointerdown = (event) => {
      if (event.button) return;
      button.setPointerCapture(event.pointerId);
      push(button.id, event.timeStamp);
    };
    button.onpointerup = button.onpointercancel = (event) => {
      liftedAt = event.timeStamp;
      lift(button.id, event.timeStamp, event.type === "pointercancel");
      stayAwake(); // some browsers agree only after a whole tap
    };
    // A screen reader or a keyboard clicks without touching.
    button.onclick = (event) => { if (event.timeStamp - liftedAt > 100) press(button.id, event.timeStamp); };
    // No focus, which would take Space from A; no menu on a long touch; no click after a touch.
    for (const type of ["mousedown", "contextmenu", "touchend"]) {
      button.addEventListener(type, (event) => event.cancelable && event.preventDefault());
    }
  }
  canvas.onclick = ({ offsetX, offsetY, timeStamp }) => {
    const scale = shown.size / canvas.clientWidth;
    act(() => gadget.tap(Math.floor(offsetX * scale), Math.floor(offsetY * scale), timeStamp));
  };
  onkeydown = (event) => {
    const key = buttonOf(event), chord = event.ctrlKey || event.metaKey;
    const name = chord ? key === "z" && !event.shiftKey && "hold" : KEYS[key];
    const forFocus = (key === " " || key === "enter") && event.target.matches("button, a");
    if (!name || event.altKey || forFocus) return;
    event.preventDefault();
    if (!event.repeat) (chord ? press : push)(name, event.timeStamp);
  };
  onkeyup = (event) => lift(KEYS[buttonOf(event)], event.timeStamp);
  onblur = () => Object.values(KEYS).forEach((name) => lift(name, 0, true));
  onresize = paint;
  document.onvisibilitychange = stayAwake;
}

// A later tab waits here, and takes over when the earlier one closes.
async function becomeTheOnlyTab() {
  const waiting = setTimeout(trouble, 500, "tab"); // not at once: a reload overlaps its old page
  try {
    await new Promise((granted, refused) => {
      navigator.locks.request(KEY, () => new Promise(() => granted())).catch(refused);
    });
  } catch { // plain http has no locks, so there a tab stops when another one saves
    onstorage = (event) => { if (event.key === KEY) trouble("tab"); };
  }
  clearTimeout(waiting);
  document.body.className = byId("trouble").textContent = "";
}

async function workOffline() {
  const workers = navigator.serviceWorker, upgrade = workers.controller;
  // A newer build takes over at once if nothing has been pressed, or else at the next visit.
  workers.oncontrollerchange = () => { if (upgrade && !used) location.reload(); };
  await (await workers.register("offline.js", { updateViaCache: "none" })).update();
}

if (!window.WebAssembly || !window.DecompressionStream || !window.OffscreenCanvas) {
  trouble("browser");
} else {
  workOffline().catch(() => {}); // plain http, a private window or no network: play all the same
  await becomeTheOnlyTab();
  gadget = await start(LANGUAGES).catch((error) => { trouble("load"); throw error; });
  document.body.className = "playing";
  show();
  listen();
}
