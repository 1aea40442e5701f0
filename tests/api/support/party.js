// A garden party for tests, with the tokens of its seats.
import assert from "node:assert/strict";

import { garden, PIECES } from "./garden.js";

export const PARTIES = "/v1/garden/parties";
export const WATER = "atleast 1 Water";

export class Party {
  tokens = [];

  /** `session` is the host's. */
  constructor(session) {
    Object.assign(this, { host: session, client: session.client, path: session.path });
  }

  /** A party that has started, whose secret is WATER unless the options say otherwise. */
  static async start(client, people, options = {}) {
    const party = new Party(await client.open(PARTIES, { ...(!options.level && { rule: WATER }), seed: "party", ...options }));
    for (let person = 0; person < people; person++) await party.sit(`Guest ${person}`);
    await party.host.move("start");
    return party;
  }

  view() {
    return this.client.get(this.path);
  }

  async sit(name, key) {
    const { seat, token } = await this.client.post(`${this.path}/seats`, { name }, { token: key, status: 201 });
    this.tokens[seat] = token;
    return seat;
  }

  leave(seat) {
    return this.client.delete(`${this.path}/seats/${seat}`, this.tokens[seat]);
  }

  act(seat, move, body = {}, client = this.client) {
    return client.post(`${this.path}/${move}`, body, { token: this.tokens[seat] });
  }

  /** Builds a garden that no other round has, and that WATER flags black. */
  async build(seat) {
    const { round } = await this.view();
    return this.act(seat, "gardens", { round, garden: garden({ [round % 16]: PIECES[1 + Math.floor(round / 16)] }) });
  }

  async predictRightly(seat) {
    const { round, garden: shown } = await this.view();
    return this.act(seat, "predictions", { round, prediction: shown.flat().includes("water") ? "white" : "black" });
  }

  /** Watches by held requests until the view is as wanted. */
  async until(isWanted, client = this.client) {
    let reply = await client.send("GET", this.path);
    while (!isWanted(reply.json)) {
      reply = await client.send("GET", `${this.path}?wait=30`, { headers: { "If-None-Match": reply.headers.etag } });
      assert.equal(reply.status, 200, `It never happened: ${isWanted}`);
    }
    return reply.json;
  }
}
