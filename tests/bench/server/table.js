// Markdown tables, printed a row at a time.

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHeading(...titles) {
  console.log();
  printRow(...titles);
  console.log(`|---|${"--:|".repeat(titles.length - 1)}`);
}

export const whole = (number) => Math.round(number).toLocaleString("en-US");
