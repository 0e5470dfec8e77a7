"""Builds the page, a static site, from tools/web/ and the firmware: `make web`."""

import base64
import gzip
import hashlib
import html
import io
import json
import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Any

from PIL import Image

from rajas_automa.ui.draw import colours
from rajas_automa_tools.files import backup, game_cells
from rajas_automa_tools.pico.payload import PACKAGE
from rajas_automa_tools.play.canvas import rgb_of

from . import ROOT
from .assets import outlines
from .assets.art import symbols

SOURCE, SITE = ROOT / "tools/web", ROOT / "build/web"
MICROPYTHON = (
    ROOT / "tools/workshop/emulator/node_modules/@micropython/micropython-webassembly-pyscript"
)
LICENCES = {
    "Rajas Automa": ROOT / "LICENSE",
    "The type": ROOT / "FONT-LICENSE.txt",
}
SCRIPTS = ("page.js", "gadget.js", "saves.js", "screen.js", "sheet.js", "log.js", "buttons.js")
ICON_SIZES = (192, 512)


def source(name: str) -> str:
    return (SOURCE / name).read_text(encoding="utf-8")


def filled(name: str, **slots: str) -> bytes:
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], source(name)).encode()


def _hex(name: str) -> str:
    return "#" + bytes(rgb_of(getattr(colours, name.upper()))).hex()


def _icon(size: int) -> bytes:
    """The elephant, small enough for a phone to crop the icon to a circle."""
    elephant = symbols()["elephant"]
    width, height = elephant.size
    scale = 0.78 * size / (width**2 + height**2) ** 0.5
    art = elephant.render((round(width * scale), round(height * scale)))
    icon, png = Image.new("RGB", (size, size), _hex("band")), io.BytesIO()
    icon.paste(art, ((size - art.width) // 2, (size - art.height) // 2), art)
    icon.save(png, "PNG", optimize=True)
    return png.getvalue()


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    app = {"name": "Rajas Automa", "start_url": "./", "display": "standalone", "icons": icons}
    app |= {"background_color": _hex("ground"), "theme_color": _hex("band")}
    return json.dumps(app).encode()


def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(source("sentences.toml"))


def sentences() -> dict[str, dict[str, str]]:
    """What the page says without the firmware, in each language."""
    return {
        code: {name: text for name, text in table.items() if isinstance(text, str)}
        for code, table in _tables().items()
    }


def firmware() -> dict[str, bytes]:
    """The files that MicroPython finds, by their paths there."""
    sections = {
        code: {name: texts for name, texts in table.items() if isinstance(texts, dict)}
        | {"page": table["page"] | {"credit": table["credit"]}}
        for code, table in _tables().items()
    }
    packs, drawn_with = outlines.build(sections, json.dumps(sentences(), ensure_ascii=False))
    files = {f"/lib/rajas_automa/ui/packs/{name}": content for name, content in packs.items()}
    files |= {f"/page/{name}": content for name, content in drawn_with.items()}
    paths = {path.relative_to(PACKAGE.parent).as_posix(): path for path in PACKAGE.rglob("*.py")}
    paths |= {path.name: path for path in SOURCE.glob("*.py")}
    for module in (backup, game_cells):
        paths[module.__name__.replace(".", "/") + ".py"] = Path(str(module.__file__))
    return files | {f"/lib/{name}": paths[name].read_bytes() for name in sorted(paths)}


def _zipped(files: dict[str, bytes]) -> bytes:
    """In the form that gadget.js unpacks, and compressed here since not every host does it."""
    texts = {path: content.decode("latin-1") for path, content in files.items()}
    return gzip.compress(json.dumps(texts, ensure_ascii=False).encode(), mtime=0)


def licences(of_micropython: str) -> str:
    """Their lines are joined, so that a phone can break them anew. Those of a list stay apart."""
    sections = []
    for title, path in (LICENCES | {"MicroPython": SOURCE / of_micropython}).items():
        sections.append(f"<h3>{title}</h3>")
        for paragraph in re.split(r"\n\s*\n", path.read_text(encoding="utf-8").strip()):
            text = re.sub(r"\n(?!    \S|\d\. )", " ", re.sub(r"(?m)^-{10,}$", "", paragraph))
            sections.append(f"<p>{html.escape(text.strip())}</p>")
    return "\n".join(sections)


def with_palette(style: str) -> str:
    """With a variable for each of the gadget's colours that it names."""
    named = sorted({name for name in re.findall(r"--(\w+)", style) if name.upper() in dir(colours)})
    palette = " ".join(f"--{name}: {_hex(name)};" for name in named)
    return f":root {{ {palette} }}\n{style}"


def _page(build: str, size: int) -> bytes:
    """`size` is how many bytes the bar of progress waits for."""
    style = source("style.css") + source("sheet.css") + source("log.css")
    return filled(
        "index.html",
        **sentences()["en"],
        band=_hex("band"),
        build=build,
        licences=licences("micropython-licences.txt"),
        style=with_palette(style) + outlines.type_style(),
        elephant=outlines.picture("elephant"),
        button='<svg aria-hidden="true" viewBox="0 0 28 28"><use/></svg><span></span>',
        sentences=json.dumps(sentences(), ensure_ascii=False),
        bytes=str(size),
        largest=str(backup.LARGEST),
    )


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def site() -> dict[str, bytes]:
    """The code stands in a folder named after its content, so no cache can mix two builds."""
    code = {name: source(name).encode() for name in SCRIPTS}
    code["firmware.bin"] = _zipped(firmware())
    code["micropython.js"] = (MICROPYTHON / "micropython.mjs").read_bytes()  # hosts know .js
    code["micropython.wasm"] = (MICROPYTHON / "micropython.wasm").read_bytes()
    size = len(code["firmware.bin"]) + len(code["micropython.wasm"])
    files = {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    files["manifest.json"] = _manifest()
    everything = [*(code | files).values(), _page("", size), source("offline.js").encode()]
    build = "build-" + hashlib.sha256(b"".join(everything)).hexdigest()[:10]
    files |= {f"{build}/{name}": content for name, content in code.items()}
    hashes = {name: _integrity(content) for name, content in files.items()}
    kept = json.dumps({"./": ""} | hashes)
    offline = filled("offline.js", build=build, files=kept)
    return files | {"index.html": _page(build, size), "offline.js": offline}


def write(files: dict[str, bytes], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def compressed_size(files: dict[str, bytes]) -> int:
    return sum(len(gzip.compress(content)) for content in files.values())


def main() -> None:
    if not MICROPYTHON.exists():
        sys.exit("MicroPython's WebAssembly build is missing: install Node.js, and run `make web`")
    files = site()
    write(files, SITE)
    print(f"{SITE.relative_to(ROOT)}: {compressed_size(files) / 1000:.0f} kB compressed")


if __name__ == "__main__":
    main()
