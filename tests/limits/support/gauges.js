// Watching a server from outside.
import { readFileSync } from "node:fs";

import { eventually } from "../../api/support/server.js";

/** Each line of /metrics, by its name and labels, less the prefix `parlor_`. */
export async function metrics(server) {
  const { text } = await server.send("GET", "/metrics");
  const samples = [...text.matchAll(/^parlor_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

export function untilGauge(server, name, value) {
  return eventually(async () => (await metrics(server))[name] === value, `${name} = ${value}`);
}

const processFile = (server, name) => readFileSync(`/proc/${server.process.pid}/${name}`, "utf8");

/** The most memory that the server has ever held, in MiB. */
export const peakMemory = (server) => /VmHWM:\s*(\d+)/.exec(processFile(server, "status"))[1] / 1024;

/** Sanitizers hold far more memory than the server does. */
export const isSanitized = (server) => /lib[at]san/.test(processFile(server, "maps"));
