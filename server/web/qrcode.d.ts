// What the client uses of Kazuhiko Arase's qrcode-generator, which the build serves as qrcode.js.
export default function qrcode(version: number, correction: "L" | "M" | "Q" | "H"): {
  addData(text: string): void;
  make(): void;
  getModuleCount(): number;
  isDark(row: number, column: number): boolean;
};
