// The computer at the other end of the USB cable, which may come and go.

export function computerOn({ usbCtrl }, USBCDC, onBytes) {
  let serial = null; // while it is plugged in
  let ready = false;
  return {
    plug(isIn) {
      if (isIn === (serial !== null)) return;
      ready = false;
      serial = isIn ? new USBCDC(usbCtrl) : null;
      if (!isIn) {
        for (const event of ['USBEnabled', 'ResetReceived', 'EndpointWrite', 'EndpointRead']) {
          usbCtrl[`on${event}`] = undefined;
        }
        return;
      }
      serial.onDeviceConnected = () => (ready = true);
      serial.onSerialData = onBytes;
      if (usbCtrl.mainCtrl & 1) usbCtrl.resetDevice(); // the Pico is already running
    },
    canSend: () => ready && !serial.txFIFO.full,
    send: (byte) => serial.sendSerialByte(byte),
  };
}
