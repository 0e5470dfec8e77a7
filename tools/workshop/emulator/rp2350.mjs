// A Pico 2's chip, for pico.mjs. It shows that the firmware works there; its times mean little.
import { RP2350, USBCDC } from './rp2350js-mended.mjs';

const BOTH_CORES_NANOS = 20e6; // by then the boot ROM has parked the second core
const ARM_SECURE = 4; // the flag of the ROM functions that MicroPython calls

export function powerUp(contents, _romFile, flash) {
  const chip = new RP2350({ coreArch: 'arm' });
  const { clock } = chip, [core, secondCore] = chip.core;
  chip.flash.set(contents);
  chip.reset();

  // An entry is two letters, sixteen flags, and an address for each flag that is set.
  const rom = Buffer.from(chip.bootrom.buffer);
  const bitsIn = (flags) => flags.toString(2).replaceAll('0', '').length;
  function romFunction(code) {
    for (let entry = rom.readUInt16LE(0x14); ; ) {
      const flags = rom.readUInt16LE(entry + 2);
      if (rom.toString('latin1', entry, entry + 2) === code && flags & ARM_SECURE) {
        return rom.readUInt16LE(entry + 4 + 2 * bitsIn(flags & (ARM_SECURE - 1))) & ~1;
      }
      entry += 4 + 2 * bitsIn(flags);
    }
  }
  const [erase, program] = ['RE', 'RP'].map(romFunction);

  function step() {
    if (clock.nanos < BOTH_CORES_NANOS) {
      chip.currentCore = 1;
      secondCore.executeInstruction();
      chip.currentCore = 0;
    }
    if (core.PC === erase || core.PC === program) {
      (core.PC === erase ? flash.erase : flash.program)(...core.regs.r);
      core.PC = core.regs.r[14] & ~1;
    } else clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
  }

  // An interrupt ends a wait even while interrupts are off, and machine.lightsleep counts on that.
  function isWaiting() {
    if (!core.waiting || clock.nanos < BOTH_CORES_NANOS) return false;
    const { nvicPending, nvicEnabled } = core.ppb();
    if (core.regs.primask && nvicPending.some((bits, bank) => bits & nvicEnabled[bank])) core.waiting = false;
    return core.waiting;
  }

  return { chip, USBCDC, flashBytes: 4 << 20, randomBit: 0x400e8020, step, isWaiting };
}
