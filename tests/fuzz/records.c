/* `parlor verify` on any text: a record is sound or is refused in words. One that was replayed in
 * full also passes the looser check that another engine's records get. */
#include "api/modules.h"
#include "base/token.h"
#include "harness/target.h"
#include "session/verify.h"

/* No mutation would ever get a changed seed or secret past the hash. */
static void forge_commitment(json_t *record) {
    const char *secret = json_text_or(record, "secret", NULL);
    if (secret) {
        char commitment[HEX32_SIZE];
        token_commitment(json_text_or(record, "seed", ""), secret, commitment);
        json_object_set_new(record, "commitment", json_string(commitment));
    }
}

static bool is_sound(json_t *record, bool as_ours) {
    const session_kind *kinds[MOST_KINDS];
    api_list_kinds(kinds);
    const session_kind *kind = session_kind_named(kinds, json_text_or(record, "kind", ""));
    json_object_set_new(record, "engine",
                        json_string(kind && as_ours ? session_kind_engine(kind) : "another"));
    problem fault = {0};
    if (verify_record(record, kinds, &(verdict){0}, &fault)) {
        return true;
    }
    require_client_fault(&fault);
    return false;
}

void try_input(const char *text, size_t length) {
    problem fault = {0};
    json_t *record = json_read(text, length, &fault);
    if (!record) {
        require_client_fault(&fault);
        return;
    }
    require_printable(record);
    forge_commitment(record);
    bool replayed = is_sound(record, true);
    require(is_sound(record, false) || !replayed);
    json_decref(record);
}
