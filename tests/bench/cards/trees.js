// Scoring the house's five-card tree, beside playing it; and printing `thrifty`'s for three cards.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { binary, scratchFolder } from "../../api/support/binary.js";
import { printHeading, printRow, whole } from "../server/table.js";

const folder = scratchFolder();
const file = (name) => join(folder, name);

/** The least processor time of three runs, and the peak memory. */
function measure(...words) {
  const runs = [1, 2, 3].map(() => {
    const script = 'exec /usr/bin/time -q -f "%U %S %M" -o "$0" "$@" >/dev/null 2>&1';
    execFileSync("sh", ["-c", `(${script}) || true`, file("time"), binary, ...words]);
    const [user, system, kibibytes] = readFileSync(file("time"), "utf8").split(" ").map(Number);
    return { seconds: user + system, mebibytes: kibibytes / 1024 };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

const tree = execFileSync(binary, ["strategy", "--cards", "5", "--tree"], { maxBuffer: 1 << 28, encoding: "utf8" });
const opening = tree.slice(0, tree.indexOf("\n") + 1);
const playing = measure("strategy", "--cards", "5");
printHeading("Five cards", "Seconds", "Times `parlor strategy`", "Peak memory, MiB");
const report = (title, { seconds, mebibytes }) => printRow(title, seconds.toFixed(2), (seconds / playing.seconds).toFixed(2), whole(mebibytes));
report("`parlor strategy` plays every answer", playing);
for (const [title, text] of Object.entries({
  "`parlor score` on the house's tree": tree,
  "The same, refused for a line too many": tree + opening,
  "A tree that wastes its first 13 guesses, refused": opening.repeat(14) + tree,
})) {
  writeFileSync(file("tree"), text);
  report(title, measure("score", "--cards", "5", file("tree")));
}

console.log();
printHeading("`thrifty`'s tree for three cards", "Seconds", "Times `classic`'s");
const classic = measure("strategy", "--cards", "3", "--strategy", "classic", "--tree");
for (const [title, price] of Object.entries({
  "Prices from 1 to 9": (card) => 1 + ((card * 5) % 9),
  "All prices equal": () => 5,
  "Only the twos are cheap": (card) => (card % 13 ? 9 : 1),
})) {
  writeFileSync(file("prices"), JSON.stringify(Array.from({ length: 52 }, (_, card) => price(card))));
  const { seconds } = measure("strategy", "--cards", "3", "--strategy", "thrifty", "--prices", file("prices"), "--tree");
  printRow(title, seconds.toFixed(2), (seconds / classic.seconds).toFixed(1));
}
