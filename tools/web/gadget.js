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

// `arrived` is told of each piece that is fetched, `picked` of a backup to restore, and `handedOver`
// of the notice and the name for a file that has been made.
export async function start(languages, arrived, picked, handedOver) {
  const [python, files] = await Promise.all([fetchPython(arrived), fetchFirmware(arrived)]);
  const { FS } = python, saves = new Saves(FS);
  unpack(FS, files);
  for (const name of ["sans", "serif"]) {
    document.fonts.add(await new FontFace(`rajas-${name}`, FS.readFile(`/page/${name}.ttf`)).load());
  }
  const handing = (notice, ...file) => (text) => { handOver(text, ...file).then((name) => name && handedOver(notice, name)); };
  python.registerJsModule("browser", {
    ...saves.forPython(),
    saves: SAVES,
    languages: languages.join(" "),
    backUp: handing("backed-up", "backup", "json", "application/json"),
    export: handing("exported", "history", "csv", "text/csv"),
    // A spreadsheet expects semicolons where a number has a decimal comma, and in Switzerland.
    delimiter: /,5|['’]/.test(1234.5.toLocaleString()) ? ";" : ",",
    now,
    inUtc: (time) => new Date(time).toJSON() ?? "",
    encoded: encodeURIComponent,
    pickFile: () => pickFile(picked),
    licences: () => document.getElementById("licences").innerHTML,
  });
  const art = FS.readFile("/page/art.svg", { encoding: "utf8" });
  return { gadget: python.pyimport("gadget"), saves, art };
}
