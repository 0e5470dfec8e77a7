"""Builds the page, a static site, from tools/web/ and the firmware: `make web`."""

import gzip
import hashlib
import io
import json
import re
import shutil
import sys
import tomllib
from pathlib import Path

from PIL import Image

from rajas_automa.ui.draw import colours
from rajas_automa_tools.pico.payload import PACKAGE, sources
from rajas_automa_tools.play.canvas import rgb_of

from . import ROOT
from .assets.art import Symbol, symbols

SOURCE, SITE = ROOT / "tools/web", ROOT / "build/web"
MICROPYTHON = (
    ROOT / "tools/workshop/emulator/node_modules/@micropython/micropython-webassembly-pyscript"
)
LICENCES = (ROOT / "LICENSE", ROOT / "FONT-LICENSE.txt", SOURCE / "micropython-licences.txt")
ICON_SIZES = (192, 512)


def _text(name: str) -> str:
    return (SOURCE / name).read_text(encoding="utf-8")


def _filled(name: str, **slots: str) -> bytes:
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], _text(name)).encode()


def _hex(name: str) -> str:
    return "#" + bytes(rgb_of(getattr(colours, name.upper()))).hex()


def _symbol(name: str) -> Symbol:
    return next(symbol for symbol in symbols() if symbol.attributes["id"] == name)


def _svg(name: str) -> str:
    """To stand in the page. Its ids get a prefix, so that they clash with no others there."""
    symbol = _symbol(name)
    drawing = re.sub(r'(id="|href="#|url\(#)', rf"\1{name}-", symbol.drawing)
    return f'<svg aria-hidden="true" viewBox="{symbol.attributes["viewBox"]}">{drawing}</svg>'


def _icon(size: int) -> bytes:
    """The elephant, small enough for a phone to crop the icon to a circle."""
    elephant = _symbol("elephant")
    width, height = map(int, elephant.attributes["viewBox"].split()[2:])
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
    app |= {"background_color": _hex("band"), "theme_color": _hex("ground")}
    return json.dumps(app).encode()


def _firmware() -> bytes:
    """In the form that gadget.js unpacks, and compressed here since not every host does it."""
    paths = {path.relative_to(PACKAGE.parent).as_posix(): path for path in sources()}
    paths["gadget.py"] = SOURCE / "gadget.py"
    files = {f"/lib/{name}": path.read_bytes().decode("latin-1") for name, path in paths.items()}
    return gzip.compress(json.dumps(files, ensure_ascii=False).encode(), mtime=0)


def sentences() -> dict[str, dict[str, str]]:
    return tomllib.loads(_text("sentences.toml"))


def _index(build: str) -> bytes:
    style = _text("style.css")
    named = sorted({name for name in re.findall(r"--(\w+)", style) if name.upper() in dir(colours)})
    palette = " ".join(f"--{name}: {_hex(name)};" for name in named)
    return _filled(
        "index.html",
        build=build,
        ground=_hex("ground"),
        style=f":root {{ {palette} }}\n{style}",
        riverside=_svg("riverside"),
        elephant=_svg("elephant"),
        sentences=json.dumps(sentences(), ensure_ascii=False),
        **sentences()["en"],
    )


def site() -> dict[str, bytes]:
    """The code stands in a folder named after its content, so no cache can mix two builds."""
    code = {name: (SOURCE / name).read_bytes() for name in ("page.js", "gadget.js")}
    code["firmware.bin"] = _firmware()
    code["micropython.js"] = (MICROPYTHON / "micropython.mjs").read_bytes()  # hosts know .js
    code["micropython.wasm"] = (MICROPYTHON / "micropython.wasm").read_bytes()
    files = {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    files["manifest.json"] = _manifest()
    files["licences.txt"] = (b"\n" + b"=" * 78 + b"\n\n").join(map(Path.read_bytes, LICENCES))
    everything = [*code.values(), *files.values(), _index(""), _text("offline.js").encode()]
    build = "build-" + hashlib.sha256(b"".join(everything)).hexdigest()[:10]
    files |= {f"{build}/{name}": content for name, content in code.items()}
    offline = _filled("offline.js", build=build, files=json.dumps(["./", *files]))
    return files | {"index.html": _index(build), "offline.js": offline}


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
