#!/usr/bin/env bash
# Builds MicroPython 1.25 from Debian 13's source packages, for the emulated Pico and Pico 2:
# DIR/micropython.uf2 and DIR/micropython-pico2.uf2.
# It is for the emulator only. On a real Pico, and on any system but Debian, use the official UF2.
set -euo pipefail
work=$(realpath -m "${1:?usage: build-micropython.sh DIR PYTHON}")
python=$(realpath -s "${2:?usage: build-micropython.sh DIR PYTHON}")

for tool in apt-get dpkg-deb cmake arm-none-eabi-g++; do
    command -v "$tool" >/dev/null && continue
    echo "$tool is missing. Pass an official MicroPython file as UF2=FILE, or on Debian install:" \
        "gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib cmake dpkg-dev" >&2
    exit 1
done

rm -rf "$work"/{apt,root,source,build}
mkdir -p "$work"/{source,apt/{lists/partial,cache/archives/partial,empty}}
cd "$work"

# Debian 12 lacks these packages, so they come through private lists that leave the system's alone.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
for type in deb deb-src; do
    echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main"
done > apt/sources.list
debian13() {
    apt-get -qq -o Dir::Etc::sourcelist="$work/apt/sources.list" \
        -o Dir::Etc::sourceparts="$work/apt/empty" -o Dir::State::lists="$work/apt/lists" \
        -o Dir::Cache="$work/apt/cache" "$@"
}
debian13 update
debian13 download pico-sdk-source tinyusb-source
debian13 source --download-only micropython
for package in *.deb; do dpkg-deb --extract "$package" root; done
tar --extract --file micropython_*.orig.tar.xz --directory source --strip-components=1

cd source
for library in pico-sdk tinyusb; do
    rmdir "lib/$library"
    ln -s "$work/root/usr/src/$library" "lib/$library"
done
# Debian's source has neither mbedtls nor micropython-lib, and the firmware needs neither.
touch lib/micropython-lib/README.md
sed -i -E '/MICROPY_SSL_MBEDTLS ON|mbedtls_port\.c|micropy_lib_mbedtls/d' ports/rp2/CMakeLists.txt
sed -i -E 's/(define MICROPY_(SSL_MBEDTLS|PY_CRYPTOLIB|PY_HASHLIB_SHA1) +)\(1\)/\1(0)/' \
    ports/rp2/mpconfigport.h
sed -i '/^require(/d' ports/rp2/boards/manifest.py

make -s -j"$(nproc)" -C mpy-cross

build() { # MicroPython's name for the board, our name for it, and the file to write
    cmake -S ports/rp2 -B "$work/build/$2" -DMICROPY_BOARD="$1" -DPICO_NO_PICOTOOL=1 -DPICO_BUILD_DOCS=0
    make -s -j"$(nproc)" -C "$work/build/$2"
    "$python" - "$work/build/$2/firmware.bin" "$2" "$work/$3" <<'PYTHON'
import sys
from pathlib import Path
from rajas_automa_tools.pico import picos, uf2
binary, model, target = sys.argv[1:]
Path(target).write_bytes(uf2.pack({0: Path(binary).read_bytes()}, picos.PICOS[model].family))
PYTHON
}
# The Pico's comes last: make takes that file as the sign that both are there.
build RPI_PICO2 pico2 micropython-pico2.uf2
build RPI_PICO pico micropython.uf2
