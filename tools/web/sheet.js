// Shows the HTML that sheets.py has written, and turns what is done to it into taps.
const sheet = document.getElementById("sheet"), link = document.getElementById("link");
const scrolled = []; // how far each open page is, so that it is there again on the way back
let before = {}, focusBefore, byKey = false, touchedAt;

// A page that stays keeps its elements, and with them the focus and any open list of choices.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isAlike = old.tagName && old.tagName === fresh.tagName;
  if (!isAlike) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const parts = [...fresh.childNodes];
  if (parts.length !== old.childNodes.length) return old.replaceChildren(...parts);
  parts.forEach((part, at) => patch(old.childNodes[at], part));
}

export function showSheet(shown) {
  const { html, page, depth, selected } = shown, isNew = page !== before.page;
  if (before.html) scrolled[before.depth] = sheet.scrollTop;
  else focusBefore = document.activeElement;
  sheet.hidden = !html;
  document.body.toggleAttribute("data-sheet", Boolean(html));
  if (!html) {
    sheet.replaceChildren();
    if (before.html) focusBefore.focus();
  } else {
    const fresh = Object.assign(document.createElement("div"), { innerHTML: html }).firstChild;
    if (isNew) sheet.replaceChildren(fresh);
    else patch(sheet.firstChild, fresh);
    sheet.firstChild.reset(); // a control shows the gadget's value, also after a tap that did not count
    if (isNew) sheet.scrollTop = depth < before.depth && scrolled[depth] || 0;
    focus(selected, isNew);
  }
  scrolled.length = depth + 1;
  before = shown;
}

// The focus is the gadget's lit line. At the very start it is the title, for a screen reader's sake.
function focus(selected, isNew) {
  const line = `[data-line="${selected}"], [data-tap="${selected}"]:is(:checked, :not([type=radio]))`;
  const part = used && sheet.querySelector(`${line}, [data-start]`) || sheet.querySelector("h2");
  if (part === document.activeElement && !part.matches("[inputmode]")) return;
  part.focus({ preventScroll: true, focusVisible: byKey || part.matches("[inputmode]") });
  if (part.matches("[inputmode]")) part.select(), showFields();
  else if (byKey || !isNew || part.ariaPressed) part.closest("li")?.scrollIntoView({ block: "nearest" });
}

function showFields() {
  sheet.querySelector(".fields")?.scrollIntoView({ block: "nearest" });
}
visualViewport.addEventListener("resize", showFields); // as the number pad comes up

// The line that has the focus, or -1. The Tab key moves that without the gadget's knowing.
export function focusedLine() {
  const { line, tap } = document.activeElement.dataset;
  return /^\d+$/.test(line ?? tap) ? Number(line ?? tap) : -1;
}

// Whether that key is the browser's business here, and so no press of a button.
export function isNative(key, target) {
  if (target.matches(".bg-stats") && (key === "enter" || key === " ")) return true;
  if (sheet.hidden) return false;
  if (sheet.querySelector(".fields")) return key !== "escape";
  if (key === "arrowup" || key === "arrowdown") return !sheet.querySelector("li");
  if (key === "arrowleft" || key === "arrowright") return target.matches("[type=radio], select");
  return target.matches({ enter: "a, button, select", " ": "button, select, input" }[key] ?? ":not(*)");
}

// `tap` is told what, when, for how long, and any choice or typed text.
export function onTap(tap, isTooSoon) {
  function send(what, { timeStamp }, given = "", isTimed = true) {
    const at = touchedAt ?? timeStamp; // a screen reader clicks without touching
    touchedAt = undefined;
    tap(what, isTimed ? at : null, timeStamp - at, given);
  }
  addEventListener("pointerdown", ({ timeStamp, target }) => {
    byKey = false;
    touchedAt = sheet.contains(target) || link.contains(target) ? timeStamp : undefined;
  }, true);
  addEventListener("keydown", () => { byKey = true, touchedAt = undefined; }, true);
  sheet.onpointercancel = link.onpointercancel = () => { touchedAt = undefined; };
  sheet.onclick = link.onclick = (event) => {
    const button = event.target.closest("button[data-tap]");
    if (button) send(button.dataset.tap, event);
    else if (event.target.closest("a") && isTooSoon(touchedAt ?? event.timeStamp)) event.preventDefault();
  };
  sheet.onchange = (event) => {
    const { dataset, type, checked, value } = event.target;
    // A choice from an open list, or by the arrow keys, cannot be a stray second tap.
    const isTimed = touchedAt !== undefined && type !== "select-one";
    if (dataset.tap) send(dataset.tap, event, type === "checkbox" ? String(+checked) : value, isTimed);
  };
  sheet.onsubmit = (event) => {
    event.preventDefault();
    const typed = [...sheet.querySelectorAll("[inputmode]")].map(({ value }) => value.normalize("NFKC").trim());
    send("enter", event, typed.join("\n"));
  };
}
