// races.supp must excuse the freeing of shared JSON, and no other race that involves jansson.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";

/** Runs `body` on two threads, which each hold a reference to `shared`. Gives what TSan says. */
function race(body, suppressions = "tests/limits/support/races.supp") {
  const program = join(scratchFolder(), "race");
  const input = `#include <jansson.h>
    #include <pthread.h>
    #include <string.h>
    int calls;
    int count(const char *text, size_t size, void *context) { return !++calls; }
    void *work(void *shared) { ${body}; json_decref(shared); return NULL; }
    int main(void) {
        json_t *shared = json_incref(json_pack("[s]", "text"));
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, shared);
        for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    }`;
  execFileSync("cc", ["-fsanitize=thread", "-g", "-xc", "-", "-o", program, "-ljansson"], { input });
  const env = { TSAN_OPTIONS: `suppressions=${suppressions}` };
  return spawnSync(program, { env, encoding: "utf8" }).stderr;
}

it("excuses only the freeing of a value that threads have shared", () => {
  const read = "calls == strlen(json_string_value(json_array_get(shared, 0)))";
  assert.match(race(`volatile int same = ${read}`, "/dev/null"), /data race/);
  assert.equal(race(`volatile int same = ${read}`), "");
  assert.match(race("json_dump_callback(shared, count, NULL, 0)"), /data race/);
  assert.match(race('json_string_set(json_array_get(shared, 0), "other")'), /ThreadSanitizer/);
});
