import { join } from "node:path";

import { scratchFolder } from "./binary.js";

/** The `--store` of a new, empty store. */
export async function newStore() {
  return join(scratchFolder(), "parlor.db");
}
