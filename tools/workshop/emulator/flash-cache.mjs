// The RP2040 reads its flash through a cache: 16 kB in two ways, with lines of 8 bytes.
// rp2040js reads flash in no time, so this adds the wait for each line that is not there.

const SETS = 1024;
const MISS_CYCLES = 56; // 28 clocks of the flash, which runs at half the processor's speed

export function flashCache(core) {
  // Each set's two lines. A read from the recent one costs nothing and changes nothing.
  const recent = new Int32Array(SETS), older = new Int32Array(SETS);

  function read(address) {
    const line = address >> 3, set = line & (SETS - 1);
    if (address >> 24 !== 0x10 || recent[set] === line) return 0;
    const cycles = older[set] === line ? 0 : MISS_CYCLES;
    older[set] = recent[set];
    recent[set] = line;
    return cycles;
  }

  let waited = 0;
  for (const name of ['readUint8', 'readUint16', 'readUint32']) {
    const plain = core[name].bind(core);
    core[name] = (address) => ((waited += read(address)), plain(address));
  }
  const execute = core.executeInstruction.bind(core);
  core.executeInstruction = () => ((waited = 0), execute() + waited);

  return { recent, read, empty: () => (recent.fill(0), older.fill(0)) };
}
