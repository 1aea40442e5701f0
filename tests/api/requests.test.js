// How any request is read, shown on a few routes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { sharedServer } from "./support/server.js";

const SOLVE = "/v1/cards/solve";
const ROLL = "/v1/dice/roll";
const GAMES = "/v1/cards/games";

describe("requests", () => {
  const server = sharedServer();
  const seedOf = async (seed) => (await server.post(ROLL, `{"expression": "d6", "seed": ${seed}}`)).seed;

  it("give the clean result as people type and save them", async () => {
    const clean = await server.post(SOLVE, { answer: ["3C", "TH"], strategy: "classic" });
    for (const body of [
      '\uFEFF{"answer": ["3C", "TH"], "strategy": "classic"}',
      '{\r\n\t"answer": ["3C", "TH"],\r\n\t"strategy": "classic"\r\n}\r\n',
      '{"answer":\u00A0["3C",\u202F"TH"],\u00A0"strategy":\u200B"classic"}',
      '{"answer": [" 3c", "10h "], "strategy": " Classic\u00A0"}',
      '{"strategy": "CLASSIC", "answer": "10♥\uFE0F,\u00A03♧"}',
    ]) {
      assert.deepEqual(await server.post(SOLVE, body), clean, body);
    }
  });

  it("are JSON whatever their Content-Type", async () => {
    for (const type of ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"]) {
      const { json } = await server.send("POST", GAMES, { body: { cards: 4 }, headers: { "Content-Type": type } });
      assert.equal(json.cards, 4);
    }
  });

  it("may be empty, leave a field null, or write an integer as a real", async () => {
    for (const [body, cards] of [["", 2], [" \r\n", 2], ['{"cards": null}', 2], ['{"cards": 5.0}', 5], ['{"cards": 3e0}', 3]]) {
      assert.equal((await server.open(GAMES, body)).first.cards, cards, body);
    }
  });

  it("are told the cause when they are not JSON", async () => {
    for (const [body, says] of [
      ["{“cards”: 3}", /curly quotes/],
      ["{'cards': 3}", /double quotes/],
      ['{"cards": 3,\n}', /line 2.*no comma after the last/],
      ['// it\'s three\n{"cards": 3}', /no comments/],
      ['```json\n{"cards": 3}\n```', /Markdown/],
      ['{"cards": 3', /cut short/],
      ['{"cards": 3, "cards": 4}', /repeated/],
      [Buffer.from('{"seed": "café"}', "latin1"), /UTF-8/],
      [Buffer.from('\uFEFF{"cards": 3}', "utf16le"), /UTF-16/],
      [`{"seed": ${"[".repeat(32)}${"]".repeat(32)}}`, /32 levels/],
    ]) {
      assert.match((await server.refused(GAMES, body, 400, "bad_json")).detail, says);
    }
  });

  it("are told which field is wrong, and what would be right", async () => {
    for (const [body, pointer, says] of [
      ['{"crads": 3}', "/crads", /nearest is `cards`/],
      ['{"Cards": 3}', "/Cards", /nearest is `cards`/],
      ['{"a/b~": 3}', "/a~1b~0", /not a field/],
      ['{"cards": "3"}', "/cards", /whole number from 1 to 5, but is the text "3"/],
      ['{"cards": 2.5}', "/cards", /whole number/],
      ['{"cards": 4294967298}', "/cards", /1 to 5/],
      ['{"cards": 99999999999999999999999}', "/cards", /1 to 5/],
      ['{"seed": [1]}', "/seed", /text or a whole number/],
      ["[]", undefined, /must be an object/],
    ]) {
      const problem = await server.refused(GAMES, body, 400, "bad_request");
      assert.equal(problem.pointer, pointer);
      assert.match(problem.detail, says);
    }
  });

  it("give one seed in several ways", async () => {
    const digits = "0123456789abcdef".repeat(4);
    assert.equal(await seedOf(`"${digits.toUpperCase()}"`), digits);
    const groups = [["42", '"42"', "42.0", '" 42\\n"'], ['"café"', '"cafe\u0301"'], ["1".repeat(30), `"${"1".repeat(30)}"`]];
    const seeds = await Promise.all(groups.map((group) => Promise.all(group.map(seedOf))));
    assert.deepEqual(seeds.map((group) => new Set(group).size), [1, 1, 1]);
    assert.equal(new Set([...seeds.flat(), await seedOf("null"), await seedOf("null")]).size, 5);
  });

  it("may repeat a list in a query, but nothing else", async () => {
    const path = "/v1/dice/estimate?expression=3d6";
    assert.deepEqual(await server.get(`${path}&quantiles=0.1&quantiles=0.5,0.9`), await server.get(`${path}&quantiles=0.1,0.5,0.9`));
    for (const query of ["expression=d4", "quantiles=&quantiles=1", "variables=1&variables[a]=1"]) {
      assert.match((await server.send("GET", `${path}&${query}`)).json.detail, /twice/);
    }
  });

  it("may come from any origin", async () => {
    const asking = { Origin: "https://example.org", "Access-Control-Request-Method": "DELETE" };
    const { status, headers } = await server.send("OPTIONS", `${GAMES}/x`, { headers: asking });
    assert.equal(status, 204);
    assert.match(headers["access-control-allow-methods"], /DELETE/);
    assert.match(headers["access-control-allow-headers"], /Authorization/);
    for (const reply of [await server.send("POST", GAMES), await server.send("GET", "/v1/nothing")]) {
      assert.equal(reply.headers["access-control-allow-origin"], "*");
      assert.equal(reply.headers["access-control-expose-headers"], "ETag, Location, Retry-After");
    }
  });

  it("may be HEAD wherever they may be GET", async () => {
    const [head, get] = [await server.send("HEAD", "/v1"), await server.send("GET", "/v1")];
    assert.deepEqual([head.status, head.text, Number(head.headers["content-length"])], [200, "", get.text.length]);
  });

  it("are pointed to the nearest path", async () => {
    const { json } = await server.send("POST", "/v1/card/game");
    assert.deepEqual([json.code, json.detail.includes(GAMES)], ["not_found", true]);
    const mistyped = await server.send("POST", `${GAMES}/${"0".repeat(32)}/guess`);
    assert.ok(mistyped.json.detail.includes(`${GAMES}/{id}/guesses`), mistyped.text);
    assert.equal((await server.send("GET", SOLVE)).json.code, "method_not_allowed");
  });
});
