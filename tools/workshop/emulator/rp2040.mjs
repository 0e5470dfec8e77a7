// A Pico's chip, for pico.mjs.
import fs from 'fs';
import { RP2040, USBCDC } from 'rp2040js';
import { flashCache } from './flash-cache.mjs';
import { shortCut } from './thumb.mjs';

const hex = (address) => `0x${(address >>> 0).toString(16)}`;

export function powerUp(contents, romFile, flash, hardFault) {
  const chip = new RP2040();
  const { core, clock } = chip;
  const rom = fs.readFileSync(romFile);
  chip.loadBootrom(new Uint32Array(new Uint8Array(rom).buffer));
  chip.flash.set(contents);
  core.PC = 0x10000000;

  function romFunction(code) {
    for (let entry = rom.readUInt16LE(0x14); ; entry += 4) {
      if (rom.toString('latin1', entry, entry + 2) === code) return rom.readUInt16LE(entry + 2) & ~1;
    }
  }
  const [erase, program] = ['RE', 'RP'].map(romFunction);
  const cache = flashCache(core);
  const runCommon = shortCut(chip, cache, [erase, program]);

  // A Cortex-M0+ faults on an unaligned access, which rp2040js allows. The short cut leaves each to it.
  for (const verb of ['read', 'write']) {
    for (const bits of [16, 32]) {
      const access = core[`${verb}Uint${bits}`].bind(core);
      core[`${verb}Uint${bits}`] = (address, value) => {
        if (address % (bits / 8) === 0) return access(address, value);
        hardFault(`an unaligned ${bits}-bit ${verb} at ${hex(address)}, by the code before ${hex(core.PC)}`);
        return 0;
      };
    }
  }

  function step(nanos) {
    const cycle = 1e9 / chip.clkSys;
    const budget = Math.ceil(nanos / cycle) | 0;
    const cycles = core.interruptsUpdated ? 0 : runCommon(budget);
    if (cycles) clock.tick(cycles * cycle);
    if (cycles && cycles >= budget) return;
    if (core.PC === erase || core.PC === program) {
      (core.PC === erase ? flash.erase : flash.program)(...core.registers);
      cache.empty();
      core.PC = core.LR & ~1;
    } else clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
  }

  return { chip, USBCDC, flashBytes: 2 << 20, randomBit: 0x4006001c, step, isWaiting: () => core.waiting };
}
