import assert from "node:assert/strict";

import { Server } from "../../api/support/server.js";

/** Asserts that a server will not start on a store, and that its log says why. Gives the log. */
export async function assertRefused(store, reason, env) {
  const server = new Server({ store, env });
  if (await server.start().catch(() => null)) {
    await server.stop();
    assert.fail("The server started.");
  }
  const [status] = await server.ended;
  assert.equal(status, 1, server.log);
  assert.match(server.events().find(({ event }) => event === "cannot_start").detail, reason);
  return server.log;
}
