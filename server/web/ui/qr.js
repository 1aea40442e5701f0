// A link as a QR code, for a phone's camera.
import { svg } from "../base/dom.js";
import qrcode from "../qrcode.js";

const QUIET_ZONE = 4;
const SMALLEST_THAT_FITS = 0;

/** @param {string} link @param {string} label */
export function drawQr(link, label) {
  const code = qrcode(SMALLEST_THAT_FITS, "M");
  code.addData(link);
  code.make();
  const places = [...Array(code.getModuleCount()).keys()];
  const dark = places.flatMap((y) => places.filter((x) => code.isDark(y, x)).map((x) => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`));
  const side = places.length + 2 * QUIET_ZONE;
  return svg("svg", { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label }, svg("path", { d: dark.join("") }));
}
