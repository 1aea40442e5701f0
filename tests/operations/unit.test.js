// deploy/parlor.service, as far as systemd can judge it without running it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { binary, scratchFolder } from "../api/support/binary.js";

const unit = join(scratchFolder(), "parlor.service");
writeFileSync(unit, readFileSync("deploy/parlor.service", "utf8").replace("=parlor ", `=${binary} `));

const analyze = (...words) => spawnSync("systemd-analyze", [...words, unit], { encoding: "utf8" });

it("is valid", () => {
  const { status, stderr } = analyze("verify", "--man=no");
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /parlor\.service/);
});

it("has an exposure of at most 1.5 out of 10", () => {
  const { status, stdout } = analyze("security", "--offline=true", "--threshold=15");
  assert.equal(status, 0, stdout);
});
