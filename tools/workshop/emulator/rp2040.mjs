// A Pico's chip, for pico.mjs.
import fs from 'fs';
import { RP2040, USBCDC } from 'rp2040js';
import { flashCache } from './flash-cache.mjs';
import { shortCut } from './thumb.mjs';

export function powerUp(contents, romFile, flash) {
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
