import { createHash } from "node:crypto";

/** Seeded choices for tests. */
export class Random {
  #draws = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(bound) {
    const hash = createHash("sha256").update(`${this.seed}:${this.#draws++}`).digest();
    return hash.readUIntBE(0, 6) % bound;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** `count` different items. */
  sample(items, count) {
    const left = [...items];
    return Array.from({ length: count }, () => left.splice(this.below(left.length), 1)[0]);
  }
}
