// Runs every 16-bit opcode from random states, on the short cut and on rp2040js's own processor.
// Prints how many runs the short cut took on, and the opcodes for which the two differed.
import { ConsoleLogger, LogLevel, RP2040 } from 'rp2040js';
import { flashCache } from './flash-cache.mjs';
import { shortCut } from './thumb.mjs';

const RAM = 0x20000000, CODE = RAM + 0x1000, NEARBY = 0x1800;
let seed = 1;
const random = () => (seed ^= seed << 13, seed ^= seed >>> 17, seed ^= seed << 5) >>> 0;
const pick = (choices) => choices[random() % choices.length];
const value = () =>
  pick([random(), random() % 40, 2 ** 31 - (random() % 2), -1, RAM + (random() & 0x3fc), 0x10000000 + (random() & 0x60ff)]);

const [quick, plain] = [new RP2040(), new RP2040()];
const run = shortCut(quick, flashCache(quick.core), [0, 0]);
flashCache(plain.core);
const memory = Uint8Array.from({ length: NEARBY }, random);
const state = ({ core, sram }) => [core.registers.join(), core.APSR, Buffer.compare(sram.subarray(0, NEARBY), plain.sram.subarray(0, NEARBY))];

const differing = new Set();
let taken = 0;
for (let i = 0; i < 4 << 16; i++) {
  const opcode = i & 0xffff, following = random() | pick([0, 0xf800]), flags = random();
  const registers = [...Array.from({ length: 13 }, value), RAM + 0x400, value(), CODE + pick([0, 2])];
  for (const chip of [quick, plain]) {
    chip.logger = new ConsoleLogger(LogLevel.Error, true);
    chip.sram.set(memory);
    chip.flash.set(memory);
    chip.core.registers.set(registers);
    chip.core.APSR = flags;
    chip.writeUint16(chip.core.PC, opcode);
    chip.writeUint16(chip.core.PC + 2, following);
  }
  const cycles = run(1);
  if (cycles) taken++;
  const expected = cycles && plain.core.executeInstruction(); // if it declines, it must change nothing
  if (cycles !== expected || state(quick).join() !== state(plain).join()) differing.add(opcode.toString(16));
}
console.log(JSON.stringify({ taken, differing: [...differing] }));
