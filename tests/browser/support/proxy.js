// A proxy that serves Parlor under a path, and can pretend that the server has a new release.
import { once } from "node:events";
import http from "node:http";

export const PREFIX = "/games/parlor";

export async function startProxy(t, server) {
  const real = await (await fetch(`${server.url}/release.txt`)).text();
  const proxy = { release: real, down: false, strays: [] };
  const listener = http.createServer(async (request, response) => {
    if (proxy.down) return request.socket.destroy();
    if (!request.url.startsWith(`${PREFIX}/`)) proxy.strays.push(request.url);
    const unswap = (text) => (proxy.release === real ? text : text.replace(real, "gone").replace(proxy.release, real));
    const headers = { ...request.headers, "accept-encoding": "identity" };
    headers["if-none-match"] &&= unswap(headers["if-none-match"]);
    if (!headers["if-none-match"]) delete headers["if-none-match"];
    const forwarded = http.request(server.url + unswap(request.url.slice(PREFIX.length)), { method: request.method, headers });
    response.on("close", () => forwarded.destroy());
    try {
      const [reply] = await once(request.pipe(forwarded), "response");
      const swap = (text) => text.replaceAll(real, proxy.release);
      const body = swap(Buffer.concat(await reply.toArray()).toString("latin1"));
      response.writeHead(reply.statusCode, reply.rawHeaders.map(swap)).end(body, "latin1");
    } catch {
      response.destroy();
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    listener.closeAllConnections();
  });
  return Object.assign(proxy, { origin: `http://127.0.0.1:${listener.address().port}` });
}
