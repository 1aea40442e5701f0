// The Debian package, unpacked but not installed, and the program that is in it.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { garden } from "../api/support/garden.js";
import { startServer } from "../api/support/server.js";
import { buildFolder, run } from "./support.js";

/** Words that run a command with the checkout and the build folder hidden, where that is allowed. */
async function hidingTheCheckout() {
  const hide = 'cd /; for folder in "$0" "$1"; do mount -t tmpfs none "$folder" || exit; done; shift';
  const words = ["--map-root-user", "--mount", "sh", "-c", `${hide}; exec "$@"`, buildFolder, process.cwd()];
  const hidden = run("unshare", [...words, "test", "!", "-e", join(process.cwd(), "schemas")]);
  return hidden.then(() => ["unshare", ...words], () => null);
}

describe("the Debian package", () => {
  const root = scratchFolder();
  const program = `${root}/usr/bin/parlor`;
  let deb;

  before(async () => {
    const folder = scratchFolder();
    process.umask(0o077);
    await run("cpack", ["--config", `${buildFolder}/CPackConfig.cmake`, "-B", folder]);
    deb = join(folder, readdirSync(folder).find((name) => /^parlor_.+\.deb$/.test(name)));
    await run("dpkg-deb", ["--raw-extract", deb, root]);
  });

  it("holds the unit, the library and the manual, and only root may change them", async () => {
    const listing = await run("dpkg-deb", ["--contents", deb]);
    for (const line of listing.trim().split("\n")) {
      assert.match(line, /^(lrwxrwxrwx|[d-]rwxr-xr-x|-rw-r--r--) root\/root /);
    }
    assert.match(listing, /usr\/lib\/systemd\/system\/parlor\.service$/m);
    assert.match(listing, /libparlor\.so\.\d+ ->/);
    assert.match(listing, /usr\/share\/doc\/parlor\/docs\/operating\.md$/m);
    for (const name of ["postinst", "prerm", "postrm", "triggers"]) {
      assert.ok(existsSync(`${root}/DEBIAN/${name}`), name);
    }
  });

  it("has the README, and every page and picture that it leads to", () => {
    const folder = `${root}/usr/share/doc/parlor`;
    const targets = readFileSync(`${folder}/README.md`, "utf8").match(/(?<=\]\()(?!\w+:)[^)#]+/g);
    assert.ok(targets.includes("docs/operating.md"));
    assert.deepEqual(targets.filter((target) => !existsSync(join(folder, target))), []);
  });

  it("depends on the package of each library that the program loads, and no -dev", async () => {
    const depends = await run("dpkg-deb", ["--field", deb, "Depends"]);
    const needed = (await run("objdump", ["-p", program])).match(/(?<=NEEDED +)\S+/g);
    const architecture = (await run("dpkg", ["--print-architecture"])).trim();
    const owners = await run("dpkg-query", ["--search", ...needed.map((name) => `*/${name}`)]);
    const packages = new Set(owners.match(RegExp(`^\\S+(?=:${architecture}: )`, "gm")));
    assert.ok(packages.has("libpq5"));
    assert.deepEqual(depends.match(/(?<=^|, )[^ ,\n]+/g).sort(), [...packages].sort());
  });

  it("has a manual page with every command and flag that --help has", async () => {
    const source = await run("zcat", [`${root}/usr/share/man/man1/parlor.1.gz`]);
    const typeset = 'printf %s "$0" | groff -man -ww -Tascii -rLL=300n -P-cbou 2>&1';
    const page = (await run("sh", ["-c", typeset, source])).replace(/\s+/g, " ");
    assert.doesNotMatch(page, /warning:/);
    for (const command of (await run(program, ["--help"])).match(/(?<=^ {2})[a-z]+/gm)) {
      const help = await run(program, [command, "--help"]);
      for (const line of help.match(/(?<=^Usage: |^ {2}).+/gm)) {
        assert.ok(page.includes(line.replaceAll("`", "").replace(/\s+/g, " ")), line);
      }
    }
  });

  it("has a program that knows no path into the checkout or the build folder", () => {
    const bytes = readFileSync(program);
    for (const folder of [process.cwd(), buildFolder]) assert.ok(!bytes.includes(`${folder}/`), folder);
  });

  it("serves the three games and the browser client, away from both", async (t) => {
    const hiding = await hidingTheCheckout();
    if (!hiding) t.diagnostic("Without a mount namespace, the checkout stays in sight.");
    const server = await startServer(t, { command: [...(hiding ?? ["env", "--chdir=/"]), program] });

    const game = await server.open("/v1/garden/games", { rule: "atleast 1 Water", seed: 1 });
    const pond = garden({ 5: "water", 6: "water" });
    assert.ok((await game.move("gardens", { garden: pond, prediction: "white" })).correct);
    const { history } = await server.post("/v1/cards/solve", { answer: "3C 4H 9S KD" });
    assert.deepEqual(history.at(-1).guess, ["3C", "KD", "4H", "9S"]);
    assert.equal((await server.get("/v1/dice/estimate?expression=3d6")).mean, 10.5);

    const page = await (await fetch(server.url)).text();
    assert.match(page, /<script type="module" src="release\/\w+\/main\.js">/);
    for (const [, path] of page.matchAll(/<(?:script|link) [^>]*(?:src|href)="([^"]+)"/g)) {
      const reply = await fetch(new URL(path, server.url));
      assert.ok(reply.ok && (await reply.text()), path);
    }
  });
});
