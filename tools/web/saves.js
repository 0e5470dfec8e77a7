// Keeps the firmware's saved files in the browser, and carries backups in and out.
export const SAVES = "/saves";
const KEY = "rajas-automa", INCOMING = "/incoming";
const KEPT = `${KEY} replaced `; // before its time: a backup of what a restore replaced in 1.2.0

// The firmware and the saves both travel as {path: content}, with a character for each byte.
export function unpack(FS, files) {
  for (const [path, content] of Object.entries(files)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, Uint8Array.from(content, (byte) => byte.charCodeAt()));
  }
}

function filesIn(item) {
  const isSave = ([path, content]) => /^\/saves\/\w[^/]*$/.test(path) && typeof content === "string";
  const files = tried(() => JSON.parse(item), null);
  return files?.constructor === Object && Object.entries(files).every(isSave) ? files : null;
}

// For what throws in the normal run of things, as storage does in a browser that refuses it.
function tried(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// The local time and its offset from UTC, as 2027-03-05T22:30:00-03:00.
export function now() {
  const date = new Date(), east = -date.getTimezoneOffset() * 60000;
  const offset = (east < 0 ? "-" : "+") + new Date(Math.abs(east)).toISOString().slice(11, 16);
  return new Date(date.getTime() + east).toISOString().slice(0, 19) + offset;
}

// All the files are one item, which is stored whole or not at all, and before the press ends.
// So tabs need no lock: one that finds another's item there starts again from that.
export class Saves {
  constructor(FS) {
    this.FS = FS;
  }

  // Returns the notice that the player should get, and its detail.
  load() {
    const item = this.kept = tried(() => localStorage.getItem(KEY), null);
    let files = filesIn(item ?? "{}"), notice = [this.restored ? "restored" : "", ""];
    this.restored = this.setAside = undefined;
    if (!files) {
      let number = 1;
      while (![null, item].includes(localStorage.getItem(`${KEY}.bad${number}`))) number++;
      notice = ["damaged", this.setAside = `${KEY}.bad${number}`];
      files = filesIn(`${item.slice(0, item.lastIndexOf("\\n"))}\\n"}`); // up to its last whole line
    }
    this.emptied(SAVES);
    unpack(this.FS, files ?? {});
    return notice;
  }

  // An item that has been cleared is no reason to start again: the next save puts it back.
  isStale() {
    return ![null, this.kept].includes(tried(() => localStorage.getItem(KEY), null));
  }

  keep() {
    const stored = localStorage.getItem(KEY), item = this.packed(SAVES);
    if (stored !== null && stored !== this.kept) return true; // the page is about to start again
    if (this.setAside) localStorage.setItem(this.setAside, this.kept);
    this.setAside = undefined;
    if (item !== stored) localStorage.setItem(KEY, item);
    // Or the browser may drop them when it is short of room. Firefox asks, so not before a press.
    if (item !== stored && used) this.lasting ??= navigator.storage?.persist?.().catch(() => {});
    this.kept = item;
    return true;
  }

  // Stores the incoming folder as the saves. If that came from a kept copy, `when` is its time.
  replace(when) {
    if (this.setAside) this.keep();
    localStorage.setItem(KEY, this.packed(INCOMING));
    localStorage.removeItem(KEPT + when);
    this.kept = undefined; // so the page starts again, even if they are the very same files
    return this.restored = true;
  }

  keptTimes() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEPT));
    return keys.map((key) => key.slice(KEPT.length)).sort().reverse();
  }

  namesIn(folder) {
    return this.FS.readdir(folder).filter((name) => name[0] !== ".").sort();
  }

  emptied(folder) {
    this.FS.mkdirTree(folder);
    for (const name of this.namesIn(folder)) this.FS.unlink(`${folder}/${name}`);
    return folder;
  }

  packed(folder) {
    const read = (name) => new TextDecoder("utf-16le").decode(new Uint16Array(this.FS.readFile(`${folder}/${name}`)));
    return JSON.stringify(Object.fromEntries(this.namesIn(folder).map((name) => [`${SAVES}/${name}`, read(name)])));
  }

  forPython() {
    return {
      keep: () => tried(() => this.keep(), false),
      replace: (when) => tried(() => this.replace(when), false),
      keptTimes: () => tried(() => this.keptTimes(), []),
      keptCopy: (when) => localStorage.getItem(KEPT + when) ?? "",
      emptyFolder: () => this.emptied(INCOMING),
    };
  }
}

// By the share sheet, since a download may do nothing on an iPhone's home screen. Chrome has one that
// refuses a JSON file only when it is tried. Returns the file's name, unless the player cancels.
export async function handOver(text, what, ending, type) {
  const file = new File([text], `${KEY}-${what}-${now().slice(0, 10)}.${ending}`, { type });
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    if (name === "AbortError") return;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  }
  return file.name;
}

export function pickFile(picked) {
  const input = document.querySelector("[type=file]"), reader = new FileReader();
  input.value = ""; // or the same file could not be picked twice
  input.onchange = ({ target: { files: [file] } }) => {
    if (!file) return;
    if (file.size > input.dataset.largest) return picked(null, file.name);
    reader.onloadend = () => picked(reader.result ?? "", file.name);
    reader.readAsText(file);
  };
  input.click();
}
