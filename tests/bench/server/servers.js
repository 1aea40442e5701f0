// The servers that are measured.
import { join } from "node:path";

import { binary, scratchFolder } from "../../api/support/binary.js";
import { Server } from "../../api/support/server.js";
import { Nginx } from "../../operations/support/nginx.js";

const CONSTANT = `
worker_processes auto;
worker_rlimit_nofile 10000;
events { worker_connections 8192; }
http {
    access_log off;
    keepalive_requests 100000000;
    server {
        listen 80 backlog=4096;
        default_type application/json;
        return 200 '{"follows":true}';
    }
}`;

/** nginx answering every request with a constant. */
export const startYardstick = () => new Nginx().start([], CONSTANT);

/** Parlor doing all that it does in public: it logs each request, and keeps count of each client. */
export function startParlor({ store, flags = [] } = {}) {
  const command = ["sh", "-c", 'exec "$@" 2>"$0"', join(scratchFolder(), "log"), binary];
  return new Server({ store, command, flags: ["--rate-limit", 1000000, ...flags] }).start();
}
