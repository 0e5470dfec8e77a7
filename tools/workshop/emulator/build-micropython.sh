#!/usr/bin/env bash
# Builds MicroPython from Debian's source packages, for the emulator. It writes into DIR:
#   micropython.uf2, micropython-pico2.uf2   the release that `install` downloads
#   micropython-older.uf2                    1.25 for a Pico, which some owners already have
# Once Debian no longer has that release, all three are 1.25.
# On a real Pico, and on any system but Debian, use the official UF2.
set -euo pipefail
work=$(realpath -m "${1:?usage: build-micropython.sh DIR PYTHON}")
python=$(realpath -s "${2:?usage: build-micropython.sh DIR PYTHON}")
release=$("$python" -c 'from rajas_automa_tools.pico.micropython_file import RELEASE; print(RELEASE)')
older=1.25.0

for tool in apt-get dpkg-deb cmake arm-none-eabi-g++; do
    command -v "$tool" >/dev/null && continue
    echo "$tool is missing. Pass an official MicroPython file as UF2=FILE, or on Debian install:" \
        "gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib cmake dpkg-dev" >&2
    exit 1
done

rm -rf "$work/scratch"
mkdir -p "$work"/scratch/{lists/partial,cache/archives/partial,empty}
cd "$work/scratch"

# Debian 12 lacks these packages, so they come through private lists that leave the system's alone.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
fetch() { # deb or deb-src, the suite, and a command for apt-get
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" > sources.list
    local private=(-qq -o Dir::Etc::sourcelist="$PWD/sources.list" -o Dir::Etc::sourceparts="$PWD/empty"
        -o Dir::State::lists="$PWD/lists" -o Dir::Cache="$PWD/cache")
    apt-get "${private[@]}" update && apt-get "${private[@]}" "${@:3}"
}

unpack() { # MicroPython's version
    mkdir "$1"
    tar --extract --file micropython_"$1"+*.orig.tar.xz --directory "$1" --strip-components=1
    for library in pico-sdk tinyusb; do
        rmdir "$1/lib/$library"
        ln -s "$PWD/root/usr/src/$library" "$1/lib/$library"
    done
    # Debian's source has neither mbedtls nor micropython-lib, and the firmware needs neither.
    touch "$1/lib/micropython-lib/README.md"
    sed -i -E '/MICROPY_SSL_MBEDTLS ON|mbedtls_port\.c|micropy_lib_mbedtls/d' "$1/ports/rp2/CMakeLists.txt"
    sed -i -E 's/(define MICROPY_(SSL_MBEDTLS|PY_CRYPTOLIB|PY_HASHLIB_SHA1) +)\(1\)/\1(0)/' \
        "$1/ports/rp2/mpconfigport.h"
    sed -i '/^require(/d' "$1/ports/rp2/boards/manifest.py"
    make -s -j"$(nproc)" -C "$1/mpy-cross"
}

build() { # MicroPython's version, its name for the board, our name for it, and the file to write
    cmake -S "$1/ports/rp2" -B "$1-$3" -DMICROPY_BOARD="$2" -DPICO_NO_PICOTOOL=1 -DPICO_BUILD_DOCS=0
    make -s -j"$(nproc)" -C "$1-$3"
    "$python" - "$1-$3/firmware.bin" "$3" "$work/$4" <<'PYTHON'
import sys
from pathlib import Path
from rajas_automa_tools.pico import picos, uf2
binary, model, target = sys.argv[1:]
Path(target).write_bytes(uf2.pack({0: Path(binary).read_bytes()}, picos.PICOS[model].family))
PYTHON
}

# The two libraries come from trixie for both versions, since forky's Pico SDK is too new for either.
fetch deb trixie download pico-sdk-source tinyusb-source
for package in *.deb; do dpkg-deb --extract "$package" root; done
fetch deb-src trixie source --download-only micropython
unpack $older
if fetch deb-src forky source --download-only micropython && compgen -G "micropython_$release+*.orig.tar.xz"; then
    unpack "$release"
else
    echo "Debian no longer offers MicroPython $release, so the emulator gets $older." >&2
    release=$older
fi

# The Pico's comes last: make takes that file as the sign that all are there.
build $older RPI_PICO pico micropython-older.uf2
build "$release" RPI_PICO2 pico2 micropython-pico2.uf2
build "$release" RPI_PICO pico micropython.uf2
