// Checks replies against the OpenAPI document, more strictly than a client may: here a field that
// the document does not mention is a fault.
import assert from "node:assert/strict";

import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

const DESCRIBES_FIELDS = ["$ref", "properties", "allOf", "oneOf", "anyOf"];

function closed(schema) {
  const describes = DESCRIBES_FIELDS.some((keyword) => keyword in schema);
  return describes ? { ...schema, unevaluatedProperties: false } : schema;
}

function closeMembers(schema) {
  if (typeof schema !== "object" || schema === null) return;
  for (const [name, member] of Object.entries(schema.properties ?? {})) {
    closeMembers(member);
    schema.properties[name] = closed(member);
  }
  closeMembers(schema.items);
  if (schema.items) schema.items = closed(schema.items);
  for (const keyword of ["allOf", "oneOf", "anyOf"]) schema[keyword]?.forEach(closeMembers);
}

export class Contract {
  #ajv = addFormats(new Ajv({ strict: false, logger: false }));
  #validators = new Map();

  constructor(document) {
    this.document = document;
    const { schemas } = structuredClone(document.components);
    Object.values(schemas).forEach(closeMembers);
    this.#ajv.addSchema({ $id: "parlor", components: { schemas } });
  }

  resolve(node) {
    if (!node?.$ref) return node;
    const steps = node.$ref.split("/").slice(1);
    return this.resolve(steps.reduce((at, step) => at[step], this.document));
  }

  /** Asserts that a value fits a schema of the document. */
  checkValue(schema, value, what) {
    if (!this.#validators.has(schema)) {
      const copy = JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#', '"$ref":"parlor#'));
      closeMembers(copy);
      this.#validators.set(schema, this.#ajv.compile(closed(copy)));
    }
    const validate = this.#validators.get(schema);
    if (!validate(value)) {
      const shown = JSON.stringify(value).slice(0, 800);
      assert.fail(`${what} breaks its schema: ${JSON.stringify(validate.errors)}\n${shown}`);
    }
  }

  #operation(method, target) {
    const path = target.split("?")[0].replace(/(.)\/$/, "$1");
    const pattern = Object.keys(this.document.paths).find((each) =>
      new RegExp(`^${each.replaceAll(/{\w+}/g, "[^/]+")}$`).test(path),
    );
    return this.document.paths[pattern]?.[method.toLowerCase()];
  }

  checkReply(method, target, reply) {
    const what = `The ${reply.status} for ${method} ${target.slice(0, 100)}`;
    const operation = this.#operation(method, target);
    if (reply.status < 400 && !operation) return; // HEAD, OPTIONS, or a file of the browser client
    if (reply.status === 429 || reply.status === 503) assert.ok(reply.headers["retry-after"], what);

    const response = this.resolve(
      reply.status < 400
        ? operation.responses[reply.status]
        : (operation?.responses.default ?? this.document.components.responses.Problem),
    );
    assert.ok(response, `${what} is not in the document`);
    if (!response.content || method === "HEAD") return assert.equal(reply.text, "", what);
    const type = reply.headers["content-type"].split(";")[0];
    assert.ok(response.content[type], `${what} has the undocumented type ${type}`);
    this.checkValue(response.content[type].schema, reply.json ?? reply.text, what);
    if (reply.status >= 400) assert.equal(reply.json.status, reply.status, what);
  }
}
