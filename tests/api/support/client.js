// An HTTP client that checks every reply against the OpenAPI document.
import assert from "node:assert/strict";
import http from "node:http";
import { gunzipSync } from "node:zlib";

import { contract } from "./binary.js";

export class Client {
  agent = new http.Agent({ keepAlive: true });

  constructor(url) {
    this.url = url;
  }

  /** Gives `{ status, headers, text, json }`. A body that is not a string or bytes goes as JSON. */
  async send(method, path, { body, token, headers = {} } = {}) {
    const raw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const authorization = token ? { Authorization: `Bearer ${token}` } : {};
    const options = { method, path, agent: this.agent, headers: { ...authorization, ...headers } };
    const response = await new Promise((resolve, reject) => {
      const request = http.request(this.url, options, resolve).on("error", reject);
      request.end(raw ? body : JSON.stringify(body));
    });
    const chunks = [];
    for await (const chunk of response) chunks.push(chunk);
    const sent = Buffer.concat(chunks);
    const bytes = sent.length && response.headers["content-encoding"] ? gunzipSync(sent) : sent;
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const isJson = text && /json/.test(response.headers["content-type"]);
    const { statusCode: status } = response;
    const reply = { status, headers: response.headers, text, json: isJson ? JSON.parse(text) : null };
    contract.checkReply(method, path, reply);
    return reply;
  }

  async #expect(status, method, path, options) {
    const reply = await this.send(method, path, options);
    assert.equal(reply.status, status, `${method} ${path}: ${reply.text.slice(0, 600)}`);
    return reply.json;
  }

  get(path, token) {
    return this.#expect(200, "GET", path, { token });
  }

  delete(path, token) {
    return this.#expect(204, "DELETE", path, { token });
  }

  /** The status of a request, or the code if it is refused. */
  async outcome(method, path, options) {
    const { status, json } = await this.send(method, path, options);
    return status < 400 ? status : json.code;
  }

  post(path, body, { token, status = 200 } = {}) {
    return this.#expect(status, "POST", path, { body, token });
  }

  /** Asserts that a POST is refused with that status and code, and gives the problem. */
  async refused(path, body, status, code, token) {
    const problem = await this.#expect(status, "POST", path, { body, token });
    assert.equal(problem.code, code, problem.detail);
    return problem;
  }

  /** Creates a session. */
  async open(base, options = {}, key = undefined) {
    return new Session(this, base, await this.post(base, options, { token: key, status: 201 }));
  }
}

export class Session {
  constructor(client, base, first) {
    Object.assign(this, { client, first, id: first.id, token: first.token });
    this.path = `${base}/${first.id}`;
  }

  view() {
    return this.client.get(this.path, this.token);
  }

  record() {
    return this.client.get(`${this.path}/record`, this.token);
  }

  move(name, body = {}) {
    return this.client.post(`${this.path}/${name}`, body, { token: this.token });
  }

  refused(name, body, status, code) {
    return this.client.refused(`${this.path}/${name}`, body, status, code, this.token);
  }
}
