// A short cut past rp2040js's processor, which tries some eighty encodings in turn and ticks the
// clock after each instruction. This runs the common instructions with the same results and cycles,
// and stops in front of a rare one or one that touches a peripheral.
// It is one long loop, since Node does not reliably inline helper functions here.

// Returns run(budget), which gives the cycles that it spent. It starts no instruction once they
// have reached the budget, nor one at either of the boot ROM's two addresses in `stops`.
export function shortCut(chip, cache, [stop1, stop2]) {
  const FLASH = 0x10000000, RAM = 0x20000000, SP = 13, LR = 14, PC = 15, NOWHERE = -1;
  const NOTHING = 0, LOGIC = 1, SUM = 2, LOAD = 3, STORE = 4; // what is left to do after decoding
  const { core } = chip, { recent } = cache, lastSet = recent.length - 1;
  const r = new Int32Array(core.registers.buffer);

  // The three memories move into one buffer, so that one index reaches any of them.
  const ramAt = chip.bootrom.byteLength, ramBytes = chip.sram.length, flashAt = ramAt + ramBytes;
  const buffer = new ArrayBuffer(flashAt + chip.flash.length);
  const bytes = new Uint8Array(buffer), halves = new Uint16Array(buffer), words = new Int32Array(buffer);
  words.set(chip.bootrom);
  bytes.set(chip.flash, flashAt);
  chip.sram = bytes.subarray(ramAt, flashAt);
  chip.sramView = new DataView(buffer, ramAt, ramBytes);
  chip.flash = bytes.subarray(flashAt);
  chip.flashView = new DataView(buffer, flashAt);

  return function run(budget) {
    // The flags as numbers: N and V are their sign, Z is set by a 0, and C by a 1.
    let n = core.N ? -1 : 0, z = core.Z ? 0 : 1, c = core.C ? 1 : 0, v = core.V ? -1 : 0;
    let cycles = 0, pc = r[PC] & ~1;
    loop: while (cycles < budget) {
      let code;
      if (pc >> 24 === FLASH >> 24) {
        code = pc - FLASH + flashAt;
        if (recent[(pc >> 3) & lastSet] !== pc >> 3) cycles += cache.read(pc);
      } else if (pc >= RAM && pc < RAM + ramBytes) code = pc - RAM + ramAt;
      else if (pc >= 0 && pc < ramAt && pc !== stop1 && pc !== stop2) code = pc;
      else break;
      const op = halves[code >> 1];
      // The usual fields: two registers beside five bits, or one (`high`) beside eight.
      const low = op & 7, middle = (op >> 3) & 7, five = (op >> 6) & 31;
      const high = (op >> 8) & 7, eight = op & 255;
      // `a` is a result, an address, or with `b` and `carry` a sum. `d` is the register for it.
      let then = NOTHING, d = low, a = 0, b = 0, carry = 0, size = 4, next = (pc + 2) | 0;

      switch (op >> 11) {
        case 0: // LSLS
          if (five) c = (r[middle] >> (32 - five)) & 1;
          then = LOGIC; a = r[middle] << five;
          break;
        case 1: case 2: // LSRS, ASRS
          if (!five) break loop;
          c = (r[middle] >> (five - 1)) & 1;
          then = LOGIC; a = op & 0x800 ? (r[middle] >>> five) | 0 : r[middle] >> five;
          break;
        case 3: // ADDS, SUBS
          then = SUM; a = r[middle]; b = op & 0x400 ? five & 7 : r[five & 7];
          if (op & 0x200) { b = ~b; carry = 1; }
          break;
        case 4: then = LOGIC; d = high; a = eight; break; // MOVS
        case 5: then = SUM; d = NOWHERE; a = r[high]; b = ~eight; carry = 1; break; // CMP
        case 6: then = SUM; d = high; a = r[high]; b = eight; break; // ADDS
        case 7: then = SUM; d = high; a = r[high]; b = ~eight; carry = 1; break; // SUBS
        case 8:
          if (op & 0x400) { // with any of the sixteen registers
            const m = (op >> 3) & 15;
            d = low | ((op >> 4) & 8);
            if (m === PC) break loop;
            if (high === 7 || (high === 6 && d === PC)) { // BX, BLX, MOV PC
              if (r[m] < 0 || (high === 7 && (low || (d && m === LR)))) break loop;
              next = r[m] & ~1;
              if (high === 7 && d) r[LR] = pc + 3;
              cycles++;
            } else if (d === SP || d === PC) break loop;
            else if (high === 5) { then = SUM; a = r[d]; b = ~r[m]; carry = 1; d = NOWHERE; } // CMP
            else r[d] = high === 4 ? r[d] + r[m] : r[m]; // ADD, MOV
            break;
          }
          then = LOGIC; a = r[low]; b = r[middle];
          switch (five) {
            case 0: a &= b; break;
            case 1: a ^= b; break;
            case 2: case 3: case 4: // LSLS, LSRS, ASRS
              if (b & 0xe0) break loop;
              if (b & 31) c = (a >> (five === 2 ? -b : b - 1)) & 1;
              a = five === 2 ? a << b : five === 3 ? (a >>> b) | 0 : a >> b;
              break;
            case 5: then = SUM; carry = c; break; // ADCS
            case 6: then = SUM; b = ~b; carry = c; break; // SBCS
            case 8: d = NOWHERE; a &= b; break; // TST
            case 9: then = SUM; a = 0; b = ~b; carry = 1; break; // NEGS
            case 10: then = SUM; d = NOWHERE; b = ~b; carry = 1; break; // CMP
            case 12: a |= b; break;
            case 13: a = Math.imul(a, b); break;
            case 14: a &= ~b; break;
            case 15: a = ~b; break;
            default: break loop;
          }
          break;

        case 9: then = LOAD; d = high; a = ((pc + 4) & ~3) + 4 * eight; break;
        case 10: case 11: // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH at the sum of two registers
          b = (op >> 9) & 7;
          then = b < 3 ? STORE : LOAD; a = (r[middle] + r[five & 7]) | 0;
          size = b === 7 ? 2 : b === 3 ? 1 : 4 >> (b & 3);
          b = (b & 3) === 3 ? 32 - 8 * size : 0; // the bits that a sign extends into
          break;
        case 12: then = STORE; a = (r[middle] + 4 * five) | 0; break;
        case 13: then = LOAD; a = (r[middle] + 4 * five) | 0; break;
        case 14: then = STORE; a = (r[middle] + five) | 0; size = 1; break;
        case 15: then = LOAD; a = (r[middle] + five) | 0; size = 1; break;
        case 16: then = STORE; a = (r[middle] + 2 * five) | 0; size = 2; break;
        case 17: then = LOAD; a = (r[middle] + 2 * five) | 0; size = 2; break;
        case 18: then = STORE; d = high; a = (r[SP] + 4 * eight) | 0; break;
        case 19: then = LOAD; d = high; a = (r[SP] + 4 * eight) | 0; break;

        case 20: r[high] = ((pc + 4) & ~3) + 4 * eight; break; // ADR
        case 21: r[high] = r[SP] + 4 * eight; break;
        case 22:
          if (high === 0) r[SP] += (op & 0x80 ? -4 : 4) * (op & 127);
          else if (high === 2) { // SXTH, SXTB, UXTH, UXTB
            b = op & 0x40 ? 24 : 16;
            r[low] = op & 0x80 ? (r[middle] << b) >>> b : (r[middle] << b) >> b;
          } else { // PUSH
            if (high >> 1 !== 2 || r[SP] < RAM + 36 || r[SP] > RAM + ramBytes) break loop;
            let top = (r[SP] - RAM + ramAt) >> 2;
            if (op & 0x100) words[--top] = r[LR];
            for (let i = 7; i >= 0; i--) if (op & (1 << i)) { words[--top] = r[i]; cycles++; }
            r[SP] = 4 * top - ramAt + RAM;
          }
          break;
        case 23: { // POP, except in an interrupt, which it may end
          if (high >> 1 !== 2 || core.IPSR || r[SP] < RAM || r[SP] > RAM + ramBytes - 36) break loop;
          let top = (r[SP] - RAM + ramAt) >> 2;
          for (let i = 0; i < 8; i++) if (op & (1 << i)) { r[i] = words[top++]; cycles++; }
          if (op & 0x100) { next = words[top++] & ~1; cycles += 2; }
          r[SP] = 4 * top - ramAt + RAM;
          break;
        }
        case 24: case 25: { // STMIA, LDMIA
          if (r[high] & 3 || r[high] < RAM || r[high] > RAM + ramBytes - 32) break loop;
          let top = (r[high] - RAM + ramAt) >> 2;
          for (let i = 0; i < 8; i++) {
            if (!(op & (1 << i))) continue;
            if (op & 0x800) r[i] = words[top++];
            else words[top++] = r[i];
            cycles++;
          }
          if (!(op & (1 << high))) r[high] = 4 * top - ramAt + RAM;
          break;
        }

        case 26: case 27: { // B, on a condition or on its opposite
          let holds;
          switch ((op >> 9) & 7) {
            case 0: holds = z === 0; break;
            case 1: holds = c === 1; break;
            case 2: holds = n < 0; break;
            case 3: holds = v < 0; break;
            case 4: holds = c === 1 && z !== 0; break;
            case 5: holds = (n ^ v) >= 0; break;
            case 6: holds = (n ^ v) >= 0 && z !== 0; break;
            default: break loop;
          }
          if (op & 0x100 ? !holds : holds) { next = (pc + 4 + ((op << 24) >> 23)) | 0; cycles++; }
          break;
        }
        case 28: next = (pc + 4 + ((op << 21) >> 20)) | 0; cycles++; break; // B
        case 30: // BL, up to 4 MB away
          b = halves[(code >> 1) + 1];
          if (b >> 11 !== 31) break loop;
          r[LR] = pc + 5;
          next = (pc + 4 + ((op << 21) >> 9) + 2 * (b & 0x7ff)) | 0;
          cycles += 2 + cache.read(pc + 2);
          break;
        default: break loop;
      }

      if (then >= LOAD) {
        let at;
        if (a & (size - 1)) break;
        if (a >= RAM && a < RAM + ramBytes) at = a - RAM + ramAt;
        else if (a >> 24 === FLASH >> 24 && then === LOAD) {
          at = a - FLASH + flashAt;
          cycles += cache.read(a);
        } else break;
        if (then === LOAD) r[d] = size === 4 ? words[at >> 2] : ((size === 2 ? halves[at >> 1] : bytes[at]) << b) >> b;
        else if (size === 4) words[at >> 2] = r[d];
        else if (size === 2) halves[at >> 1] = r[d];
        else bytes[at] = r[d];
        cycles++;
      } else if (then !== NOTHING) {
        n = z = then === SUM ? (((a + b) | 0) + carry) | 0 : a;
        if (then === SUM) {
          c = ((a & b) | ((a | b) & ~n)) >>> 31;
          v = (a ^ n) & (b ^ n);
        }
        if (d !== NOWHERE) r[d] = n;
      }
      pc = next;
      cycles++;
    }
    r[PC] = pc;
    core.N = n < 0; core.Z = z === 0; core.C = c === 1; core.V = v < 0;
    return cycles;
  };
}
