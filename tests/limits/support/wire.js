// HTTP by hand, for what a well-behaved client would never do.
import { once } from "node:events";
import net from "node:net";
import { gunzipSync } from "node:zlib";

/** The text of a request. A body that is not a string goes as JSON. */
export function request(method, path, body = "", headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const framing = text ? { "Content-Length": Buffer.byteLength(text) } : {};
  const lines = Object.entries({ Host: "test", ...framing, ...headers }).map((each) => each.join(": "));
  return [`${method} ${path} HTTP/1.1`, ...lines, "", text].join("\r\n");
}

export const moveRequest = (session, name, body = {}) =>
  request("POST", `${session.path}/${name}`, body, { Authorization: `Bearer ${session.token}` });

export const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;

/** Stands in for a server, so that the wires opened to it are those of the client with that number. */
export const asClient = (server, number) => ({ url: server.url, localAddress: `127.1.${number >> 8}.${number & 255}` });

export class Wire {
  #received = Buffer.alloc(0);
  #wake = () => {};
  isClosed = false;

  /** Connects, and sends `text`. It may go on sending after the server has closed its end. */
  static async open(server, text = "") {
    const { hostname: host, port } = new URL(server.url);
    const wire = new Wire(net.connect({ host, port, localAddress: server.localAddress, noDelay: true, allowHalfOpen: true }));
    await once(wire.socket, "connect");
    await wire.send(text);
    return wire;
  }

  static async openMany(server, count, textFor) {
    const wires = [];
    for (let i = 0; i < count; i++) wires.push(await Wire.open(server, textFor?.(i)));
    return wires;
  }

  constructor(socket) {
    this.socket = socket.unref();
    socket.on("data", (bytes) => {
      this.#received = Buffer.concat([this.#received, bytes]);
      this.#wake();
    });
    this.closed = new Promise((done) => socket.on("end", done).on("error", done).on("close", done));
    this.closed.then(() => {
      this.isClosed = true;
      this.#wake();
    });
  }

  get isSilent() {
    return this.#received.length === 0;
  }

  send(text) {
    return new Promise((done) => this.socket.write(text, done));
  }

  #takeReply() {
    const start = this.#received.indexOf("\r\n\r\n") + 4;
    if (start < 4) return null;
    const [first, ...lines] = this.#received.toString("latin1", 0, start - 4).split("\r\n");
    const headers = Object.fromEntries(lines.map((line) => (/^etag/i.test(line) ? line.replace(/^\w+/, "etag") : line.toLowerCase()).split(": ")));
    const end = start + Number(headers["content-length"] ?? 0);
    if (this.#received.length < end) return null;
    const bytes = this.#received.subarray(start, end);
    const text = String(headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    this.#received = this.#received.subarray(end);
    const json = /json/.test(headers["content-type"]) ? JSON.parse(text) : null;
    return { status: Number(first.split(" ")[1]), headers, text, json };
  }

  /** The next `{ status, headers, text, json }`, or null if the server closes first. */
  async reply() {
    for (;;) {
      const reply = this.#takeReply();
      if (reply || this.isClosed) return reply;
      await new Promise((wake) => (this.#wake = wake));
    }
  }

  async ask(text) {
    await this.send(text);
    return this.reply();
  }

  close() {
    this.socket.destroy();
  }
}

/** Sends the requests down one connection, all at once, and gives the replies. */
export async function pipeline(server, requests) {
  const wire = await Wire.open(server, requests.join(""));
  const replies = [];
  while (replies.length < requests.length) replies.push(await wire.reply());
  wire.close();
  return replies;
}

export const repliesTo = (wires) => Promise.all(wires.map((wire) => wire.reply()));
