// Shows what gadget.py has drawn: the picture, a menu's lines, the buttons, and all of it as text.
const byId = (id) => document.getElementById(id);
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const list = byId("lines");
const scrolled = []; // how far each open menu is, so that it is there again on the way back
let before = { depth: 0 }, focusBefore;

export function show(shown) {
  const { menu } = shown, selected = menu?.lines[menu.selected];
  if (before.menu) scrolled[before.depth] = list.scrollTop;
  scrolled.length = shown.depth + 1;
  if (shown.svg !== before.svg) byId("picture").innerHTML = shown.svg;
  showButtons(shown);
  showMenu(shown);
  // The live region names only the lit line, or each step through a menu would read all of it.
  const lines = selected ? [...shown.lines, selected.words] : shown.lines;
  byId("narration").replaceChildren(...lines.map((textContent) => made("p", { textContent })));
  if (shown.language !== before.language) {
    document.documentElement.lang = document.body.lang = shown.language;
    say("credit"); // from index.html
    say("licences");
  }
  before = shown;
}

function showButtons({ buttons, undo }) {
  byId("hold").querySelector("span").textContent = undo;
  for (const button of byId("buttons").children) {
    const does = buttons[button.id];
    button.setAttribute("aria-disabled", !does);
    if (button.id === "hold") continue;
    button.classList.toggle("repeats", Boolean(does?.repeats));
    button.ariaLabel = does ? null : button.id.toUpperCase();
    button.querySelector("use").setAttribute("href", does ? `#art-${does.icon}` : "#");
    button.querySelector("span").textContent = does?.words ?? "";
  }
}

function showMenu({ menu, depth, lines }) {
  const hadFocus = document.activeElement === list;
  list.hidden = !menu;
  if (!menu) {
    list.blur();
    if (hadFocus) focusBefore?.focus();
    return list.replaceChildren();
  }
  list.style.cssText = `--top: ${menu.between[0]}; --bottom: ${menu.between[1]}`;
  list.setAttribute("aria-label", lines[0]);
  while (list.children.length > menu.lines.length) list.lastChild.remove();
  menu.lines.forEach(({ top, height, svg, words, live }, number) => {
    const line = list.children[number] ?? list.appendChild(made("div", { id: `line-${number}`, role: "menuitem" }));
    line.ariaDisabled = !live;
    if (svg === before.menu?.lines[number]?.svg) return; // a step through a menu changes only two
    line.innerHTML = `<svg aria-hidden="true" viewBox="0 ${top} 200 ${height}">${svg}</svg>`;
    line.append(made("span", { textContent: words }));
  });
  list.scrollTop = scrolled[depth] ?? 0;
  const lit = list.children[menu.selected];
  if (lit) {
    list.setAttribute("aria-activedescendant", lit.id);
    const lowest = lit.offsetTop + lit.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(lit.offsetTop, Math.max(list.scrollTop, lowest));
  } else {
    list.removeAttribute("aria-activedescendant");
  }
  showScrollBar();
  // A menu takes the focus as it opens, so that Enter chooses its line and presses no button.
  if (!before.menu || depth !== before.depth) focusMenu();
}

export function focusMenu() {
  if (list.hidden || document.activeElement === list) return;
  focusBefore = document.activeElement;
  list.focus({ preventScroll: true });
}

// A phone hides its own until the finger moves, and nothing else shows that a menu goes on.
function showScrollBar() {
  const { scrollTop, clientHeight, scrollHeight } = list;
  list.classList.toggle("long", scrollHeight > clientHeight + 1);
  list.style.setProperty("--from", `${100 * scrollTop / scrollHeight}%`);
  list.style.setProperty("--to", `${100 * (scrollTop + clientHeight) / scrollHeight}%`);
}
list.onscroll = showScrollBar;

export function onChoice(choose) {
  let touchedAt; // a screen reader clicks without touching
  list.onpointerdown = ({ timeStamp }) => { touchedAt = timeStamp; };
  list.onpointercancel = () => { touchedAt = undefined; };
  list.onclick = ({ target, timeStamp }) => {
    const line = [...list.children].indexOf(target.closest("[role=menuitem]")), at = touchedAt ?? timeStamp;
    touchedAt = undefined;
    if (line >= 0) choose(line, at, timeStamp - at);
  };
}
