import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, startServer } from "../api/support/server.js";
import { metrics } from "./support/gauges.js";
import { ENDLESS, GAMES, JOBS, MISS, openGame } from "./support/work.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, make));

describe("quotas", () => {
  it("bound the jobs of one client and of all, however they race", async (t) => {
    const quotas = ["--jobs", 5, "--jobs-per-client", 3, "--job-runners", 0];
    const server = await startServer(t, { flags: [...quotas, "--trusted-proxy", "127.0.0.1"] });
    async function admitted(client) {
      const options = { body: ENDLESS, headers: { "X-Forwarded-For": client } };
      const replies = await times(8, () => server.send("POST", JOBS, options));
      assert.ok(replies.every(({ status, json }) => status === 201 || json.code === "busy"));
      return replies.filter(({ status }) => status === 201).map(({ json }) => json);
    }
    const [cancelled, deleted, ...others] = await admitted("2001:db8::1");
    assert.equal(others.length, 1);
    assert.equal((await admitted("2001:db8::2")).length, 0);
    assert.equal((await admitted("192.0.2.1")).length, 2);
    await openGame(server);

    await server.post(`${JOBS}/${cancelled.id}/cancel`, {}, { token: cancelled.token });
    await server.send("DELETE", `${JOBS}/${deleted.id}`, { token: deleted.token });
    assert.equal((await admitted("192.0.2.2")).length, 2);
  });

  it("start nothing in a full store, let games go on, and relent as it empties", async (t) => {
    const server = await startServer(t);
    const first = await openGame(server);
    await server.restart(["--store-bytes", (await metrics(server)).store_bytes + 40000]);
    const made = [];
    await eventually(async () => {
      const replies = await times(20, () => server.send("POST", GAMES));
      made.push(...replies.filter(({ status }) => status === 201).map(({ json }) => json));
      return replies.some(({ json }) => json.code === "busy");
    });
    await server.refused(JOBS, ENDLESS, 503, "busy");
    assert.equal((await first.move("guesses", MISS)).turn, 1);

    for (const { id, token } of made) await server.send("DELETE", `${GAMES}/${id}`, { token });
    await eventually(async () => (await server.send("POST", GAMES)).status === 201);
  });

  it("keep the session table within its bytes, and lose no game by it", async (t) => {
    const server = await startServer(t, { flags: ["--table-bytes", 20000] });
    const games = await times(100, () => openGame(server));
    for (const turn of [1, 2]) {
      const replies = await Promise.all(games.map((game) => game.move("guesses", MISS)));
      assert.ok(replies.every((reply) => reply.turn === turn));
    }
    const { table_bytes: bytes, table_sessions: sessions } = await metrics(server);
    assert.ok(bytes <= 20000 && sessions > 0 && sessions < 100, `${sessions} in ${bytes} bytes`);
  });
});
