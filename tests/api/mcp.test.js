// The MCP endpoint, through the makers' own client and as plain JSON-RPC.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { metrics } from "../limits/support/gauges.js";
import { garden, PIECES } from "./support/garden.js";
import { eventually, sharedServer } from "./support/server.js";

const server = sharedServer();
const STATELESS = "2026-07-28";

for (const [revision, mode] of [["2025-11-25", "legacy"], [STATELESS, { pin: STATELESS }], [STATELESS, "auto"]]) {
  describe(`a client of ${revision}, in the mode ${JSON.stringify(mode)}`, () => {
    /** The client checks each result against the output schema of the tool, once it has listed them. */
    async function connect(t, query = "") {
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp${query}`)));
      t.after(() => client.close());
      const { tools } = await client.listTools();
      const use = async (name, given = {}) => {
        const { structuredContent, content, isError } = await client.callTool({ name, arguments: given });
        return { ...structuredContent, said: content[0].text, isError };
      };
      return { client, tools, use };
    }

    it("is told of tools that stand alone, and give no way to choose a secret", async (t) => {
      const { client, tools } = await connect(t);
      assert.equal(client.getNegotiatedProtocolVersion(), revision);
      assert.match(client.getInstructions(), /start_garden_game/);
      assert.equal(tools.length, 11);
      assert.doesNotMatch(JSON.stringify(tools), /"\$ref"/);
      const starts = tools.filter(({ name }) => name.startsWith("start_"));
      assert.deepEqual(starts.map(({ inputSchema }) => Object.keys(inputSchema.properties)), [["level", "rulebook"], ["cards", "priced"]]);
    });

    it("wins a garden game, and is drawn just the gardens that are new", async (t) => {
      const { use } = await connect(t, "?seed=7");
      const { rule } = await server.post("/v1/garden/rules", { level: 1, seed: 7 });
      const { id, token, said } = await use("start_garden_game", { level: 1 });
      assert.ok(said.includes(id) && said.includes(token) && said.includes("+--"));
      for (const piece of PIECES.slice(0, 5)) {
        const built = garden({ 5: piece });
        const { flag } = await server.post("/v1/garden/judge", { rule, garden: built });
        const reply = await use("build_garden", { id, token, garden: built, prediction: flag });
        assert.deepEqual(reply.said.match(/^Garden \d+/gm), [`Garden ${reply.index}`]);
      }
      assert.match((await use("take_hint", { id, token })).said, /^Hint: /);
      assert.equal((await use("view_garden_game", { id })).table.length, 7);
      assert.equal((await use("guess_rule", { id, token, rule })).status, "won");
    });

    it("guesses cards, and asks about dice", async (t) => {
      const { use } = await connect(t, "?seed=7");
      const { reveal } = await (await server.open("/v1/cards/games", { seed: 7 })).move("resign");
      const { id, token } = await use("start_card_game");
      assert.equal((await use("guess_cards", { id, token, guess: reveal.answer })).status, "won");
      const odds = await use("dice_odds", { expression: "2d6", outcomes: null });
      assert.deepEqual([odds.mean, odds.outcomes], [7, undefined]);
      assert.equal((await use("dice_odds", { expression: "2d6", outcomes: true })).outcomes.length, 11);
      assert.equal((await use("roll_dice", { expression: "3d1" })).result, 3);
      assert.equal((await use("run_anydice", { program: "output 2d6" })).outputs[0].mean, 7);
    });

    it("is told what to mend, and cannot begin a fixed game afresh", async (t) => {
      const { client, use } = await connect(t, `?seed=7&once=${encodeURIComponent(`one game for ${JSON.stringify(mode)}`.replaceAll(" ", "-"))}`);
      const { id, token } = await use("start_garden_game");
      for (const [name, given, says] of [
        ["dice_odds", { expression: "2d" }, /^bad_expression: /],
        ["start_card_game", { answer: "AS" }, /takes no `answer`/],
        ["take_hint", { id: token, token }, /32 hex digits/],
        ["take_hint", { id }, /^unauthorized: Give the `token`/],
        ["dice_odds", { expression: "output 2d6" }, /the tool run_anydice/],
      ]) {
        const { isError, said } = await use(name, given);
        assert.ok(isError && says.test(said), said);
      }
      await assert.rejects(client.callTool({ name: "cheat", arguments: {} }), { code: -32602 });
      await use("resign_garden_game", { id, token });
      const again = await use("start_garden_game");
      assert.deepEqual([again.id, again.status], [id, "resigned"]);
    });
  });
}

describe("as plain JSON-RPC", () => {
  async function send(body, headers = {}, query = "") {
    const reply = await fetch(`${server.url}/mcp${query}`, { method: "POST", headers, body: typeof body === "string" ? body : JSON.stringify(body) });
    const text = await reply.text();
    return { status: reply.status, ...(text && JSON.parse(text)) };
  }
  const ask = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
  const meta = (revision) => ({ "io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {} });
  const mirrored = (method, more) => ({ "MCP-Protocol-Version": STATELESS, "Mcp-Method": method, ...more });
  const roll = ask("tools/call", { name: "roll_dice", arguments: { expression: "d6" }, _meta: meta(STATELESS) });

  it("refuses each kind of malformed message with its own code", async () => {
    for (const [status, code, ...request] of [
      [400, -32700, "{"],
      [400, -32700, ""],
      [400, -32600, [ask("ping")]],
      [400, -32600, ask("ping"), {}, "?sede=7"],
      [200, -32601, ask("resources/list")],
      [404, -32601, ask("ping", { _meta: meta(STATELESS) }), mirrored("ping")],
      [400, -32602, ask("tools/list"), mirrored("tools/list")],
      [400, -32020, roll],
      [400, -32020, roll, mirrored("tools/call", { "Mcp-Name": "dice_odds" })],
      [400, -32022, ask("tools/list", { _meta: meta("2099-01-01") }), { "MCP-Protocol-Version": "2099-01-01" }],
      [200, undefined, roll, mirrored("tools/call", { "Mcp-Name": `=?base64?${btoa("roll_dice")}?=` })],
      [202, undefined, { jsonrpc: "2.0", method: "notifications/initialized" }],
    ]) {
      const reply = await send(...request);
      assert.deepEqual([reply.status, reply.error?.code], [status, code], JSON.stringify(request));
    }
    assert.equal((await server.send("GET", "/mcp")).status, 405);
  });

  it("does long work in the crew for it", async () => {
    const computed = async () => (await metrics(server))['pool_busy_seconds_total{pool="compute"}'];
    const before = await computed();
    await send(ask("tools/call", { name: "dice_odds", arguments: { expression: "2000d6" } }));
    await eventually(async () => (await computed()) > before, "the time, which is counted after the reply");
  });

  it("speaks of no field or call that a tool lacks", async () => {
    const { tools } = (await send(ask("tools/list"))).result;
    const { paths } = await server.get("/v1/openapi.json");
    const marks = Object.values(paths).flatMap(Object.values).flatMap((operation) => operation["x-tool"] ?? []);
    for (const { name, hides = [] } of marks) {
      const { description, inputSchema } = tools.find((tool) => tool.name === name);
      const told = description + JSON.stringify(inputSchema);
      assert.deepEqual([...hides, "explain", "judge"].filter((word) => told.includes(`\`${word}\``)), [], name);
    }
  });

  it("teaches touching as the Master judges it", async () => {
    const corners = garden({ 0: "water", 5: "water" });
    assert.equal((await server.post("/v1/garden/judge", { rule: "Water adjacent Water", garden: corners })).follows, true);
    assert.match((await send(ask("initialize", {}))).result.instructions, /touch at a side or at a corner/);
  });

  it("teaches only dice that are accepted", async () => {
    const { instructions } = (await send(ask("initialize", {}))).result;
    const expressions = instructions.match(/(?<=`)[^`]*\b\d*d\d[^`]*(?=`)/g).filter((text) => !/^[ ,.]/.test(text));
    assert.ok(expressions.length > 6);
    for (const expression of expressions) await server.post("/v1/dice/estimate", { expression });
  });
});
