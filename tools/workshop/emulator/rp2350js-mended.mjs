// rp2350js 2.0.1 with four faults mended, each of which stops MicroPython.
// The mends are made as it loads, so the installed package stays as it came.
import fs from 'fs';
import { createRequire } from 'module';
import path from 'path';

const require = createRequire(import.meta.url);
const inPackage = (name) => path.join(path.dirname(require.resolve('rp2350js')), `${name}.js`);

function loadWith(name, replacements) {
  const file = inPackage(name), loadPlainly = require.extensions['.js'];
  let source = fs.readFileSync(file, 'utf8');
  for (const [wrong, right] of replacements) {
    if (!source.includes(wrong)) throw Error(`${file} is not that of rp2350js 2.0.1`);
    source = source.replaceAll(wrong, right);
  }
  require.extensions['.js'] = (module, loaded) =>
    loaded === file ? module._compile(source, file) : loadPlainly(module, loaded);
}

// `mend` gives an instruction's cycles, or 0 to leave the instruction to the package.
function executeFirst(name, entry, mend) {
  const module = require(inPackage(name)), original = module[entry];
  module[entry] = (core, first, second) => mend(core, first, second) || original(core, first, second);
}

// 1. An address that is relative to the program counter counts from a whole word.
loadWith('cortex-m33/execute-thumb32', [['rn === 15 ? regs.pc :', 'rn === 15 ? (regs.pc & ~3) >>> 0 :']]);

// 2. The pins' interrupt registers come in banks of six, with eight pins in each register.
loadWith('peripherals/io_rp2350', [
  ['PROC0_INTS5 = 0x280', 'PROC0_INTS5 = 0x28c'],
  ['((offset - INTR0) % 0x18) * 8', '((offset - INTR0) % 0x18) * 2'],
  ['(offset % 0x18) * 0x18', 'offset - ((offset - INTR0) % 0x18)'],
]);

// 3. VLDR and VSTR of a double register move both of its words.
executeFirst('cortex-m33/execute-fpu', 'fpuExecute', ({ regs, chip }, first, second) => {
  if ((first & 0xff20) !== 0xed00 || (second & 0xf00) !== 0xb00) return 0;
  const double = new Uint32Array(regs.s.buffer, 8 * (second >> 12), 2);
  const base = (first & 15) === 15 ? regs.pc & ~3 : regs.r[first & 15];
  const address = base + (first & 0x80 ? 4 : -4) * (second & 255);
  for (const half of [0, 1]) {
    if (first & 0x10) double[half] = chip.readUint32(address + 4 * half);
    else chip.writeUint32(address + 4 * half, double[half]);
  }
  return 3;
});

// 4. Coprocessor 0 is the Pico SDK's way to the pins. A Pico 2 has none above 31.
const [INPUT, OUTPUT, ENABLE] = [0x04, 0x10, 0x30]; // SIO registers
const [PUT, XOR, SET, CLEAR] = [0, 24, 8, 16]; // and how far beyond one each kind of write goes
executeFirst('cortex-m33/coprocessor', 'coprocessorExecute', (core, first, second) => {
  if (second & 0xf00) return 0;
  const { sio } = core.chip, { r } = core.regs;
  const register = second & 8 ? INPUT : second & 4 ? ENABLE : OUTPUT, isUpperHalf = second & 1;
  const [one, other] = [second >> 12, first & 15];
  const read = () => sio.readUint32(register, core.coreIndex);
  const write = (how, value) => sio.writeUint32(register + how, value >>> 0, core.coreIndex);
  const writePin = (how) => r[one] < 32 && write(how, 1 << r[one]);
  const WRITES = [PUT, XOR, SET, CLEAR]; // operations 0 to 3 take a mask; 5 to 7 a pin's number

  if ((first & 0xff0) === 0xc50) [r[one], r[other]] = [read(), 0]; // MRRC
  else if ((first & 0xff0) === 0xc40) { // MCRR
    const operation = (second >> 4) & 15, isTrue = r[other] & 1;
    if (operation > 7) throw Error(`GPIO operation ${operation} is not emulated`);
    if (operation < 4) write(WRITES[operation], r[one]);
    else if (operation === 4) writePin(isTrue ? SET : CLEAR);
    else if (isTrue) writePin(WRITES[operation - 4]);
  } else if (first & 0x10) r[one] = isUpperHalf ? 0 : read(); // MRC
  else { // MCR
    const operation = (first >> 5) & 7;
    if (operation > 4) writePin(WRITES[operation - 4]);
    else if (operation < 4 && !isUpperHalf) write(WRITES[operation], r[one]);
  }
  return 1;
});

export const { RP2350, USBCDC } = require('rp2350js');
