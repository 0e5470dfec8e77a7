// An emulated Pico, driven by pico.py: one JSON request a line in, one JSON reply a line out.
// node pico.mjs rp2040|rp2350 FLASH.bin BOOTROM.bin DISPLAY_AS_JSON
import fs from 'fs';
import net from 'net';
import readline from 'readline';
import { ConsoleLogger, GPIOPinState, LogLevel } from 'rp2040js';
import { wireDisplay } from './display.mjs';
import { computerOn } from './usb.mjs';

const MS = 1e6;
const PAGE = 256;
const CRYSTAL_HZ = 12e6; // the processor's clock in machine.lightsleep
const [chipName, flashFile, bootromFile, wiringJson] = process.argv.slice(2);
const wiring = JSON.parse(wiringJson);
console.log = console.error; // standard output is for replies
console.warn = () => {}; // a soft reset looks for the second core, which is not modelled

// `step(nanos)` runs the processor for a while, and starts no instruction after that time.
const { powerUp } = await import(`./${chipName}.mjs`);
const { chip, USBCDC, flashBytes, randomBit, step, isWaiting } =
  powerUp(fs.readFileSync(flashFile), bootromFile, { erase, program }, hardFault);
const { clock } = chip;
chip.logger = new ConsoleLogger(LogLevel.Error, false);

// The emulator has no ring oscillator, so os.urandom would never vary: supply its random bit.
// The bits follow from `noise`, so that a run can be repeated.
let noise = Math.imul(wiring.noise, 0x9e3779b9);
chip.findPeripheral(randomBit).readUint32 = (offset) => {
  if (offset !== (randomBit & 0xfff)) return 0xffffffff;
  noise = Math.imul(noise, 1664525) + 1013904223;
  return noise >>> 31;
};
// Pull-ups are not modelled, so the buttons are held high from here.
for (const pin of chip.gpio) pin.setInputValue(true);

const nothingYet = () => ({ display: [], flash: [], serial: '', busyMs: 0, napMs: 0, received: 0 });
let report = nothingYet();
const now = () => clock.nanos / MS;

let powered = true;
let fault = null; // what has stopped the processor for good. Every later reply tells of it.

function hardFault(cause) {
  fault ??= cause;
  powered = false;
}

// Flash. There is no chip, so the boot ROM's erase and program calls are performed here.

const settings = { eraseMs: 45, pageMs: 0.4, cutAfter: null, cutHalfWay: false, unplugAfter: null };

function flashOperation(kind, ms, length, change) {
  if (!powered) return;
  if (settings.cutAfter !== null && --settings.cutAfter === 0) powered = false;
  change(!powered && settings.cutHalfWay ? length / 2 : length);
  report.flash.push([now(), kind]);
  clock.tick(ms * MS); // MicroPython has turned interrupts off
}

function erase(offset, length) {
  flashOperation('erase', settings.eraseMs, length, (n) => chip.flash.fill(0xff, offset, offset + n));
}

function program(offset, source, length) {
  for (let page = 0; page < length; page += PAGE) {
    flashOperation('page', settings.pageMs, PAGE, (n) => {
      for (let i = page; i < page + n; i++) chip.flash[offset + i] &= chip.readUint8(source + i);
    });
  }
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
    while (powered && clock.nanos < pause) {
      const undisturbed = Math.min(pause, clock.nextAlarm?.nanos ?? pause) - clock.nanos;
      if (!isWaiting()) step(undisturbed);
      else {
        idle += undisturbed;
        if (chip.clkSys <= CRYSTAL_HZ) report.napMs += undisturbed / MS;
        clock.tick(undisturbed);
      }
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
  flash: () => Buffer.from(chip.flash.subarray(0, flashBytes)).toString('base64'),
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
  const reply = await requests[request](details);
  process.stdout.write(JSON.stringify({ reply, fault }) + '\n');
}
process.exit();
