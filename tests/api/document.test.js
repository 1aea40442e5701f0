// The OpenAPI document: what it promises of itself, and that the server serves just what it lists.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { contract } from "./support/binary.js";
import { ME, newPlayer, uniqueName } from "./support/company.js";
import { sharedServer } from "./support/server.js";

const { document } = contract;
const NO_SUCH_ID = "0".repeat(32);

const operations = Object.entries(document.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);
const bodySchema = (operation) =>
  contract.resolve(contract.resolve(operation.requestBody)?.content["application/json"].schema);

/** Every object within a value, with the way to it. */
function* nodes(value, way = "#") {
  if (typeof value !== "object" || value === null) return;
  yield [way, value];
  for (const [name, member] of Object.entries(value)) yield* nodes(member, `${way}/${name}`);
}

describe("the OpenAPI document", () => {
  const server = sharedServer();

  it("is served in one piece", async () => {
    assert.deepEqual(await server.get("/v1/openapi.json"), document);
    for (const [way, node] of nodes(document)) {
      if (node.$ref) assert.ok(node.$ref.startsWith("#/") && contract.resolve(node), way);
    }
  });

  it("names each operation once", () => {
    assert.equal(new Set(operations.map(({ operationId }) => operationId ?? assert.fail())).size, operations.length);
  });

  it("has examples that fit their schemas", () => {
    const schemas = [...nodes(document)].filter(([, node]) => Array.isArray(node.examples));
    assert.ok(schemas.length > 30);
    for (const [way, schema] of schemas) {
      for (const example of schema.examples) contract.checkValue(schema, example, `An example of ${way}`);
    }
  });

  it("has an example of every request, and the server takes those that need no session", async () => {
    for (const operation of operations.filter(bodySchema)) {
      const { examples = [] } = bodySchema(operation);
      assert.ok(examples.length, operation.operationId);
      const needsSession = operation.path.includes("{id}") || [`${ME}/sessions`, `${ME}/merge`].includes(operation.path);
      for (const body of needsSession ? [] : examples) {
        const token = await newPlayer(server, uniqueName());
        const { status, text } = await server.send(operation.method, operation.path, { body, token });
        assert.ok(status < 300, `${operation.operationId}: ${text}`);
      }
    }
  });

  it("lists for each path just the methods that the route table has", async () => {
    for (const [path, item] of Object.entries(document.paths)) {
      const { status, headers } = await server.send("PUT", path.replace("{id}", NO_SUCH_ID));
      const allowed = headers.allow.toLowerCase().split(", ").filter((name) => name !== "head" && name !== "options");
      assert.deepEqual([status, allowed.sort()], [405, Object.keys(item).sort()], path);
    }
  });

  it("closes every request to fields that it does not name", async () => {
    for (const { method, path } of operations.filter(bodySchema)) {
      const [base, move] = path.split("/{id}");
      const token = await newPlayer(server);
      const session = move && (await server.open(base, bodySchema(document.paths[base].post).examples[0], token));
      if (session?.first.seats) await server.post(`${session.path}/seats`, { name: "Guest" }, { token, status: 201 });
      const request = { body: { surprise: 1 }, token };
      const { json } = await server.send(method, session ? session.path + move : path, request);
      assert.deepEqual([json.code, json.pointer], ["bad_request", "/surprise"], path);
    }
  });
});

it("has a summary and a description for every operation", () => {
  const operations = Object.entries(contract.document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ name: `${method} ${path}`, ...operation })));
  assert.deepEqual(operations.filter(({ summary, description }) => !summary || !description).map(({ name }) => name), []);
});
