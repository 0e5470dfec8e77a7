// An emulated Pico, driven by pico.py: one JSON request a line in, one JSON reply a line out.
// node pico.mjs FLASH.bin BOOTROM.bin BOARD_AS_JSON
import fs from 'fs';
import net from 'net';
import readline from 'readline';
import { ConsoleLogger, GPIOPinState, LogLevel, Simulator, USBCDC } from 'rp2040js';
import { wireDisplay } from './display.mjs';
import { flashCache } from './flash-cache.mjs';
import { shortCut } from './thumb.mjs';
import { computerOn } from './usb.mjs';

const MS = 1e6;
const FLASH_BYTES = 2 << 20;
const PAGE = 256;
const CRYSTAL_HZ = 12e6; // the processor's clock in machine.lightsleep
const [flashFile, bootromFile, wiringJson] = process.argv.slice(2);
const wiring = JSON.parse(wiringJson);
const { rp2040: chip, clock } = new Simulator();
const { core } = chip;
chip.logger = new ConsoleLogger(LogLevel.Error, false);
console.log = console.error; // standard output is for replies
console.warn = () => {}; // a soft reset looks for the second core, which is not modelled

const rom = fs.readFileSync(bootromFile);
chip.loadBootrom(new Uint32Array(new Uint8Array(rom).buffer));
chip.flash.set(fs.readFileSync(flashFile));
core.PC = 0x10000000;

// The emulator has no ring oscillator, so os.urandom would never vary: supply its random bit.
// The bits follow from `noise`, so that a run can be repeated.
let noise = Math.imul(wiring.noise, 0x9e3779b9);
chip.peripherals[0x40060].readUint32 = (offset) => {
  if (offset !== 0x1c) return 0xffffffff;
  noise = Math.imul(noise, 1664525) + 1013904223;
  return noise >>> 31;
};
// Pull-ups are not modelled, so the buttons are held high from here.
for (const pin of chip.gpio) pin.setInputValue(true);

const nothingYet = () => ({ display: [], flash: [], serial: '', busyMs: 0, napMs: 0, received: 0 });
let report = nothingYet();
const now = () => clock.nanos / MS;

// Flash. There is no chip, so the boot ROM's erase and program calls are performed here.

function romFunction(code) {
  for (let entry = rom.readUInt16LE(0x14); ; entry += 4) {
    if (rom.toString('latin1', entry, entry + 2) === code) return rom.readUInt16LE(entry + 2) & ~1;
  }
}
const ERASE = romFunction('RE');
const PROGRAM = romFunction('RP');
const cache = flashCache(core);
const runCommon = shortCut(chip, cache, [ERASE, PROGRAM]);
const settings = { eraseMs: 45, pageMs: 0.4, cutAfter: null, cutHalfWay: false, unplugAfter: null };
let powered = true;

function flashOperation(kind, ms, length, change) {
  if (!powered) return;
  if (settings.cutAfter !== null && --settings.cutAfter === 0) powered = false;
  change(!powered && settings.cutHalfWay ? length / 2 : length);
  report.flash.push([now(), kind]);
  clock.tick(ms * MS); // MicroPython has turned interrupts off
}

function writeFlash() {
  const [offset, second, third] = core.registers;
  if (core.PC === ERASE) {
    flashOperation('erase', settings.eraseMs, second, (n) => chip.flash.fill(0xff, offset, offset + n));
  } else {
    for (let page = 0; page < third; page += PAGE) {
      flashOperation('page', settings.pageMs, PAGE, (n) => {
        for (let i = page; i < page + n; i++) chip.flash[offset + i] &= chip.readUint8(second + i);
      });
    }
  }
  cache.empty();
  core.PC = core.LR & ~1;
}

const { backlight } = wireDisplay(chip, wiring, () => report.display);

const driven = new Set();
for (const pin of chip.gpio) pin.addListener(() => pin.outputEnable && driven.add(pin.index));

// USB serial, which `serve` puts on a loopback port for mpremote.

const toDevice = [];
let host = null;
const computer = computerOn(chip, USBCDC, (bytes) => {
  if (host) host.write(Buffer.from(bytes));
  else report.serial += Buffer.from(bytes).toString('latin1');
});

function run(ms) {
  const until = clock.nanos + ms * MS;
  while (powered && clock.nanos < until) {
    while (toDevice.length && computer.canSend()) {
      computer.send(toDevice.shift());
      report.received++;
      if (settings.unplugAfter !== null && --settings.unplugAfter === 0) powered = false;
    }
    const started = clock.nanos;
    const pause = Math.min(until, started + MS);
    let idle = 0;
    while (clock.nanos < pause) {
      if (core.waiting) {
        const wait = Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : MS, pause - clock.nanos);
        idle += wait;
        if (chip.clkSys <= CRYSTAL_HZ) report.napMs += wait / MS;
        clock.tick(wait);
        continue;
      }
      const cycle = 1e9 / chip.clkSys;
      const budget = Math.ceil((Math.min(pause, clock.nextAlarm?.nanos ?? pause) - clock.nanos) / cycle);
      const cycles = core.interruptsUpdated ? 0 : runCommon(budget | 0);
      if (cycles) clock.tick(cycles * cycle);
      if (cycles && cycles >= budget) continue;
      const address = core.PC;
      if (address === ERASE || address === PROGRAM) writeFlash();
      if (!powered) break;
      clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
    }
    report.busyMs += (clock.nanos - started - idle) / MS;
  }
}

// While a host is connected the Pico runs by itself, and never faster than real time.
function runFreely() {
  if (!host) return;
  if (!powered) return host.destroy();
  const started = performance.now();
  run(2);
  if (performance.now() - started < 2) setTimeout(runFreely, 2);
  else setImmediate(runFreely);
}

const requests = {
  run({ ms, edges, serial }) {
    for (const [at, pin, level] of edges) {
      clock.createAlarm(() => chip.gpio[pin].setInputValue(level)).schedule(at * MS);
    }
    toDevice.push(...Buffer.from(serial, 'latin1'));
    run(ms);
    const reply = { ...report, now: now(), powered, light: backlight() };
    for (const run of reply.display) run.bytes = Buffer.from(run.bytes).toString('base64');
    report = nothingYet();
    return reply;
  },
  supply({ volts, usb, data }) {
    chip.adc.channelValues[3] = Math.round((volts / 3 / 3.3) * 4095);
    chip.gpio[24].setInputValue(usb);
    computer.plug(data);
    return null;
  },
  configure: (changes) => Object.assign(settings, changes),
  flash: () => Buffer.from(chip.flash.subarray(0, FLASH_BYTES)).toString('base64'),
  pins: () =>
    chip.gpio.map((pin) => ({
      used: pin.functionSelect !== 0x1f,
      driven: driven.has(pin.index) || pin.functionSelect === 1,
      high: pin.value === GPIOPinState.High,
      pulledUp: pin.pullupEnabled,
    })),
  serve: () =>
    new Promise((resolve) => {
      const server = net.createServer((socket) => {
        const wasIdle = !host;
        host = socket.setNoDelay(true);
        socket.on('data', (bytes) => bytes.forEach((byte) => toDevice.push(byte)));
        socket.on('error', () => {}).on('close', () => host === socket && (host = null));
        if (wasIdle) runFreely();
      });
      server.listen(0, '127.0.0.1', () => resolve(server.address().port));
    }),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { request, ...details } = JSON.parse(line);
  process.stdout.write(JSON.stringify(await requests[request](details)) + '\n');
}
process.exit();
