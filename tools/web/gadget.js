// Fetches the firmware, and starts it on MicroPython.
import { loadMicroPython } from "./micropython.js";
import { handOver, now, pickFile, Saves, SAVES, unpack } from "./saves.js";

async function bytesOf(name, arrived) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw Error(`${name}: ${response.status}`);
  return response.body.pipeThrough(new TransformStream({
    transform(piece, stream) {
      arrived(piece.length);
      stream.enqueue(piece);
    },
  }));
}

async function fetchPython(arrived) {
  const code = await new Response(await bytesOf("micropython.wasm", arrived)).blob();
  const url = URL.createObjectURL(new Blob([code], { type: "application/wasm" }));
  return loadMicroPython({ pystack: 8192, url });
}

async function fetchFirmware(arrived) {
  const zipped = await bytesOf("firmware.bin", arrived);
  return new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).json();
}

// `arrived` is told of each piece that is fetched, `picked` of a backup to restore, and `backedUp`
// of the name of one that has been made.
export async function start(languages, arrived, picked, backedUp) {
  const [python, files] = await Promise.all([fetchPython(arrived), fetchFirmware(arrived)]);
  const { FS } = python, saves = new Saves(FS);
  unpack(FS, files);
  for (const name of ["sans", "serif"]) {
    document.fonts.add(await new FontFace(`rajas-${name}`, FS.readFile(`/page/${name}.ttf`)).load());
  }
  python.registerJsModule("browser", {
    ...saves.forPython(),
    saves: SAVES,
    languages: languages.join(" "),
    backUp: (backup) => { handOver(backup).then((name) => name && backedUp(name)); },
    now,
    pickFile: () => pickFile(picked),
    licences: () => document.getElementById("licences").innerHTML,
  });
  const art = FS.readFile("/page/art.svg", { encoding: "utf8" });
  return { gadget: python.pyimport("gadget"), saves, art };
}
