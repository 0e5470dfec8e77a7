PYTHON ?= python3
BIN := .venv/bin
EMULATOR := tools/workshop/emulator
PYTEST := $(BIN)/pytest --numprocesses auto
# Only from the command line: in the environment, DISPLAY names the computer's own screen.
LCD = $(if $(filter command,$(origin DISPLAY)),$(DISPLAY),$(error try: make install DISPLAY=waveshare-1.3))
UF2 ?= build/micropython/micropython.uf2
export UF2

.PHONY: setup play install test test-pico lint bench assets gallery accept pictures case

setup: .venv/installed

play: setup
	$(BIN)/rajas-automa play

install: setup
	$(BIN)/rajas-automa install --display '$(LCD)' $(if $(PORT),--port '$(PORT)')

test: .venv/dev $(if $(shell command -v npm),$(EMULATOR)/node_modules)
	$(PYTEST) --dist loadfile -m 'not pico'

test-pico: .venv/dev $(EMULATOR)/node_modules $(UF2)
	$(PYTEST) -m pico

lint: .venv/dev .venv/stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file tools/workshop/mypy-device.ini

bench: .venv/dev $(EMULATOR)/node_modules $(UF2)
	$(BIN)/python -m workshop.bench $(if $(GAMES),--games $(GAMES))

assets: .venv/dev
	$(BIN)/python -m workshop.assets
	$(BIN)/python -m workshop.manifest

gallery: .venv/dev
	$(BIN)/python -m workshop.gallery

accept: .venv/dev
	$(BIN)/python -m workshop.pins

pictures: .venv/dev
	$(BIN)/python -m workshop.pictures
	$(BIN)/python -m workshop.wiring

case: .venv/dev
	$(BIN)/python -m workshop.case

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# Apart from the rest, since they would shadow CPython's own `time` and `os`.
.venv/stubs: .venv/installed
	$(BIN)/python -m pip install --quiet --upgrade --target $@ 'micropython-rp2-rpi_pico-stubs==1.24.1.post2'
	touch $@

$(EMULATOR)/node_modules: $(EMULATOR)/package.json
	npm install --prefix $(EMULATOR) --no-package-lock --no-audit --no-fund
	touch $@

build/micropython/micropython.uf2: | .venv/installed
	$(EMULATOR)/build-micropython.sh $(@D) $(BIN)/python
