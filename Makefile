PYTHON ?= python3
BIN := .venv/bin
EMULATOR := tools/workshop/emulator
PYTEST := $(BIN)/python -m pytest --numprocesses auto
MUTMUT := ../../$(BIN)/mutmut
# Only from the command line: in the environment, DISPLAY names the computer's own screen.
LCD = $(if $(filter command,$(origin DISPLAY)),$(DISPLAY),$(error try: make install DISPLAY=waveshare-1.3))
UF2 ?= build/micropython/micropython.uf2
export UF2
# For ready-made. The command line can change these two, and the environment cannot.
INTO := build/web/gadget
MICROPYTHON :=

succeeds = $(shell ($(1)) >/dev/null 2>&1 && echo yes)
is_recent = $(call succeeds,$(1) -c 'import sys; sys.exit(sys.version_info < (3, 11))')
define NEW_VENV
$(if $(call is_recent,$(PYTHON)),,$(error Python 3.11 or later is needed, and $(PYTHON) is not that; name one, as in: make play PYTHON=python3.11))
$(if $(call succeeds,$(PYTHON) -c 'import ensurepip'),,$(error $(PYTHON) cannot make a .venv; on Debian and Ubuntu, install python3-venv))
rm -rf .venv
$(PYTHON) -m venv .venv && $(INSTALL) || { rm -rf .venv; exit 1; }
endef
INSTALL := $(BIN)/python -m pip install --quiet --editable .

.PHONY: setup play install test test-web test-pico lint mutants bench bench-history bench-web broken
.PHONY: assets gallery accept pictures web ready-made case

setup: .venv/installed

play: setup
	$(BIN)/rajas-automa play

install: setup
	$(BIN)/rajas-automa install --display '$(LCD)' $(if $(filter command,$(origin BOARD)),--board '$(BOARD)') $(if $(PORT),--port '$(PORT)')

test: .venv/dev $(if $(shell command -v npm),$(EMULATOR)/node_modules)
	$(PYTEST) --dist worksteal -m 'not pico' --ignore host_tests/web

test-web: .venv/dev $(EMULATOR)/node_modules
	$(PYTEST) --dist worksteal host_tests/web

test-pico: .venv/dev $(EMULATOR)/node_modules $(UF2)
	$(PYTEST) --dist worksteal -m pico

lint: .venv/dev .venv/stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/python -m mypy --config-file tools/workshop/mypy-device.ini

# mutmut takes a file's path for its module's name, so it gets a copy with both packages at the top.
# A planted fault may loop for ever, so ulimit keeps it from filling the memory or the disk.
mutants: .venv/mutants
	rm -rf build/mutants
	mkdir -p build/mutants
	cp -R firmware/rajas_automa tools/rajas_automa_tools host_tests pyproject.toml build/mutants
	ulimit -d 1000000; ulimit -f 200000; cd build/mutants && \
		$(MUTMUT) run $(if $(JOBS),--max-children $(JOBS)) $(if $(ONLY),'*$(ONLY)*')
	cd build/mutants && $(MUTMUT) results | awk -F: '/survived|no tests/ { print $$1 }' | \
		while read -r mutant; do $(MUTMUT) show "$$mutant"; done

bench: .venv/dev $(EMULATOR)/node_modules $(UF2)
	$(BIN)/python -m workshop.bench $(if $(GAMES),--games $(GAMES))

bench-history: .venv/dev
	$(BIN)/python -m workshop.bench_history

bench-web: .venv/dev $(EMULATOR)/node_modules
	$(BIN)/python -m workshop.bench_web

assets: .venv/dev
	$(BIN)/python -m workshop.assets
	$(BIN)/python -m workshop.manifest

gallery: .venv/dev
	$(BIN)/python -m workshop.gallery

accept: .venv/dev
	$(BIN)/python -m workshop.pins

pictures: .venv/dev $(EMULATOR)/node_modules
	$(BIN)/python -m workshop.pictures
	$(BIN)/python -m workshop.wiring
	$(BIN)/python -m workshop.browser

web: .venv/dev $(EMULATOR)/node_modules
	$(BIN)/python -m workshop.web
	$(BIN)/python -m workshop.ready_made '$(INTO)' --without-files

# After `make web`. It downloads the official MicroPython, since UF2 may be the emulator's own build.
ready-made: .venv/dev
	$(BIN)/python -m workshop.ready_made '$(INTO)' $(if $(MICROPYTHON),--micropython '$(MICROPYTHON)')

case: .venv/dev
	$(BIN)/python -m workshop.case

# A .venv that was left half made, or has lost its Python, is made anew. One that has only moved or
# fallen behind is brought up to date.
.venv/installed: pyproject.toml $(if $(call succeeds,$(BIN)/rajas-automa --version),,broken)
	$(if $(and $(wildcard $@),$(call is_recent,$(BIN)/python)),$(INSTALL),$(NEW_VENV))
	touch $@

.venv/dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

.venv/mutants: .venv/dev
	$(BIN)/python -m pip install --quiet --editable '.[mutants]'
	touch $@

# Apart from the rest, since they would shadow CPython's own `time` and `os`.
.venv/stubs: .venv/installed
	$(BIN)/python -m pip install --quiet --upgrade --target $@ 'micropython-rp2-rpi_pico-stubs==1.24.1.post2'
	touch $@

$(EMULATOR)/node_modules: $(EMULATOR)/package.json
	npm install --prefix $(EMULATOR) --no-package-lock --no-audit --no-fund
	touch $@

build/micropython/micropython.uf2: $(EMULATOR)/build-micropython.sh | .venv/installed
	$(EMULATOR)/build-micropython.sh $(@D) $(BIN)/python
