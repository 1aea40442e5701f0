import { crowd } from "./crowd.js";
import { pages } from "./pages.js";
import { parties } from "./parties.js";
import { peaks } from "./peaks.js";
import { postgres } from "./postgres.js";
import { rates } from "./rates.js";
import { sessions } from "./sessions.js";
import { upgrade } from "./upgrade.js";
import { watching } from "./watching.js";

const parts = { rates, sessions, crowd, watching, parties, peaks, pages, postgres, upgrade };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!wanted.every((name) => Object.hasOwn(parts, name))) {
  console.error(`The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}
process.setMaxListeners(0);
process.on("SIGINT", () => process.exit(1)); // the servers are stopped on exit
for (const name of wanted) await parts[name]();
