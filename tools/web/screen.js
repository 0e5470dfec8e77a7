// Shows a game's screen as gadget.py has drawn it: the picture, the buttons, and all of it as text.
const byId = (id) => document.getElementById(id);
let before = {};

export function showScreen(shown) {
  if (!shown.html) {
    if (shown.svg !== before.svg) byId("picture").innerHTML = shown.svg;
    showButtons(shown);
  }
  if (shown.link !== before.link) byId("link").innerHTML = shown.link ?? "";
  const lines = (shown.lines ?? []).map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  byId("narration").replaceChildren(...lines);
  if (shown.language !== before.language) {
    document.documentElement.lang = document.body.lang = shown.language;
    say("credit"); // from index.html
  }
  before = shown;
}

function showButtons({ buttons, undo }) {
  byId("hold").querySelector("span").textContent = undo;
  for (const button of byId("buttons").children) {
    const does = buttons[button.id];
    button.setAttribute("aria-disabled", !does);
    if (button.id === "hold") continue;
    button.ariaLabel = does ? null : button.id.toUpperCase();
    button.querySelector("use").setAttribute("href", does ? `#art-${does.icon}` : "#");
    button.querySelector("span").textContent = does?.words ?? "";
  }
}
