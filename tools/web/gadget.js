// Starts the firmware on MicroPython, and keeps its saved files in the browser.
import { loadMicroPython } from "./micropython.js";

export const KEY = "rajas-automa";
const SAVES = "/saves";

// The firmware and the saves both travel as JSON, {path: content}, with a character for each byte.
function unpack(FS, json) {
  for (const [path, content] of Object.entries(JSON.parse(json))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, Uint8Array.from(content, (byte) => byte.charCodeAt()));
  }
}

function pack(FS) {
  const paths = FS.readdir(SAVES).filter((name) => name[0] !== ".").map((name) => `${SAVES}/${name}`);
  const read = (path) => Array.from(FS.readFile(path), (byte) => String.fromCharCode(byte)).join("");
  return JSON.stringify(Object.fromEntries(paths.sort().map((path) => [path, read(path)])));
}

// Returns the function that saves. All the files are one item, which is stored whole or not at
// all, and before the press ends.
function openSaves(FS) {
  let kept;
  FS.mkdir(SAVES);
  try {
    unpack(FS, (kept = localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return () => false; // what could not be read must not be overwritten
  }
  return () => {
    try {
      const files = pack(FS);
      if (files !== kept) localStorage.setItem(KEY, files);
      kept = files;
      return true;
    } catch {
      return false;
    }
  };
}

async function fetchFirmware() {
  const { body } = await fetch(new URL("firmware.bin", import.meta.url));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
}

export async function start(languages) {
  const [python, firmware] = await Promise.all([loadMicroPython({ pystack: 8192 }), fetchFirmware()]);
  unpack(python.FS, firmware);
  const keep = openSaves(python.FS);
  python.registerJsModule("browser", { keep, saves: SAVES, languages: languages.join(" ") });
  const { press, still_down: stillDown, tap, idle, screen } = python.pyimport("gadget");
  // The history is counted in many short calls, since this build collects garbage only between them.
  const countHistory = () => {
    while (idle());
  };
  const pixels = () => new Uint16Array(python.FS.readFile("/pixels").buffer);
  const shown = () => {
    setTimeout(countHistory);
    return { ...JSON.parse(screen()), pixels: pixels() };
  };
  return { press, stillDown, tap, screen: shown };
}
