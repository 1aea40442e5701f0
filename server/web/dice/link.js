// The dice page's state as the query of its link: `e=3d6&e={n}d6&2.{n}=4&show=at_least&at=12&method=exact`.
// A row that was run as a job also has, say, `2.job=ID`. A program is an `e` too, and `only=1,4` picks among its outputs.
import { READINGS } from "./chart/readings.js";

/** @typedef {{entries: import("./row.js").Entry[], reading: import("./types.js").Reading, view: string, at?: number, method: string, only: number[]}} State */

/** The same for everyone, so that a link shows the samples that its sender saw. */
export const SEED = "dice page";

/** Explosions are cut off where that changes no chance by more than this. */
const TAIL = 1e-12;

/** The ways to estimate, by their names in a link. */
export const METHODS = [
  { name: "auto", face: "Exact if it can be", options: { tail: TAIL } },
  { name: "exact", face: "Exact only", options: { method: "exact", tail: TAIL } },
  { name: "1e3", face: "1,000 samples", options: { samples: 1e3 } },
  { name: "1e5", face: "100,000 samples", options: { samples: 1e5 } },
  { name: "1e7", face: "10 million samples", options: { samples: 1e7 } },
  { name: "1e9", face: "1 billion samples", options: { samples: 1e9 } },
  { name: "1e10", face: "10 billion samples", options: { samples: 1e10 } },
];

/** @param {URLSearchParams} query @returns {State} */
export function readState(query) {
  const entries = query.getAll("e").map((expression, at) => {
    const prefix = `${at + 1}.`;
    const values = [...query].filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]);
    const { job, ...texts } = Object.fromEntries(values);
    return { expression, values: texts, job };
  });
  return {
    entries,
    reading: (READINGS.find(({ value }) => value === query.get("show")) ?? READINGS[0]).value,
    view: query.get("sweep") === "grid" ? "grid" : "chart",
    at: /^-?\d+$/.test(query.get("at") ?? "") ? Number(query.get("at")) : undefined,
    only: (query.get("only")?.match(/\d+/g) ?? []).map((place) => Number(place) - 1),
    method: (METHODS.find(({ name }) => name === query.get("method")) ?? METHODS[0]).name,
  };
}

/** @param {State} state */
export function writeState({ entries, reading, view, at: cursor, method, only }) {
  const query = new URLSearchParams();
  entries.forEach(({ expression, values, job }, at) => {
    query.append("e", expression);
    for (const [name, text] of Object.entries(values)) query.append(`${at + 1}.${name}`, text);
    if (job) query.append(`${at + 1}.job`, job);
  });
  if (reading !== READINGS[0].value) query.set("show", reading);
  if (view === "grid") query.set("sweep", view);
  if (cursor !== undefined) query.set("at", String(cursor));
  if (method !== METHODS[0].name) query.set("method", method);
  if (only.length) query.set("only", only.map((place) => place + 1).join());
  return String(query);
}
