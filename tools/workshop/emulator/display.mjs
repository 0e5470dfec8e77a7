// The display's wires, reported as runs of command or data bytes.
import { GPIOPinState } from 'rp2040js';

const MS = 1e6;
const [PWM, SIO] = [4, 5]; // a pin's functions
const INCREMENT_READ = 1 << 4; // in a DMA channel's control register
const GAP = 1.5; // the clocks that the SPI block rests between words, with clock phase 0
const PHASE = 1 << 7; // in its first control register
const BURST = 64; // words

// `runs()` is the list to add to.
export function wireDisplay(chip, wiring, runs) {
  const { clock } = chip;
  const spi = chip.spi[wiring.spi];
  const isHigh = (number) => (chip.sio.gpioValue >> number) & 1 && chip.gpio[number].functionSelect === SIO;

  function backlight() {
    const pin = chip.gpio[wiring.backlight];
    if (pin.functionSelect !== PWM) return pin.value === GPIOPinState.High ? 1 : 0;
    const slice = chip.pwm.channels[(wiring.backlight >> 1) & 7];
    return ((wiring.backlight & 1 ? slice.cc >>> 16 : slice.cc) & 0xffff) / (slice.top + 1);
  }

  // Two alarms for each byte of a picture are slow to emulate. So while DMA feeds the SPI block and
  // nobody reads from it, words move in bursts. The last goes singly, and ends the transfer on time.
  function burst(words) {
    const channel = chip.dma.channels.find(({ active, treq }) => active && treq === spi.dreq.tx);
    if (!channel || !(channel.ctrl & INCREMENT_READ) || channel.ringMask || channel.dataSize > 2) return;
    const swapped = channel.transferFn === channel.transferSwap16;
    while (words.length < BURST && channel.transCount > 2) {
      const word = channel.dataSize === 1 ? chip.readUint8(channel.readAddr) : chip.readUint16(channel.readAddr);
      spi.txFIFO.push(swapped ? ((word << 8) | (word >> 8)) & 0xffff : word);
      words.push(spi.txFIFO.pull());
      channel.readAddr += channel.dataSize;
      channel.transCount--;
    }
  }

  let onTheWire = [], since = 0;
  const sent = clock.createAlarm(() => {
    if (!isHigh(wiring.cs)) {
      const kind = isHigh(wiring.dc) ? 'data' : 'command'; // the panel samples DC with the last bit
      let run = runs().at(-1);
      if (run?.kind !== kind || kind === 'command') {
        run = { kind, bytes: [], since, hz: spi.clockFrequency, mode: spi.spiMode, light: backlight() };
        runs().push(run);
      }
      for (const word of onTheWire) {
        if (spi.dataBits > 8) run.bytes.push(word >> 8);
        run.bytes.push(word & 0xff);
      }
      run.at = clock.nanos / MS;
    }
    spi.completeTransmit(0);
  });
  spi.onTransmit = (word) => {
    [onTheWire, since] = [[word], clock.nanos / MS];
    if (spi.rxFIFO.full && !spi.txFIFO.empty && isHigh(wiring.dc)) burst(onTheWire);
    const clocks = spi.dataBits + (spi.control0 & PHASE ? 0 : GAP);
    sent.schedule((onTheWire.length * clocks * 1e9) / spi.clockFrequency);
  };

  if (wiring.reset !== null) {
    chip.gpio[wiring.reset].addListener((state, before) => {
      if (state === GPIOPinState.High && before === GPIOPinState.Low) {
        runs().push({ kind: 'reset', bytes: [], at: clock.nanos / MS });
      }
    });
  }
  return { backlight };
}
