/* Requests through the real router, schema check, readers, sessions and store; only the socket is
 * left out. Each line is `METHOD TARGET BODY`, and a target that starts with `@` goes on from the
 * session or player last made. No request is the server's fault, a refused move changes nothing,
 * and a session that ends has a record that verifies. */
#include <parlor/random.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/api.h"
#include "api/modules.h"
#include "base/memory.h"
#include "common/utf8.h"
#include "harness/target.h"
#include "session/verify.h"

enum { MOST_REQUESTS = 12 };

static char folder[32];
static api *service;
static store *scratch_store;
static char session_path[128]; /* empty until one is made */
static char authorization[128];

static char *path_in_folder(const char *name) {
    static char path[sizeof folder + 16];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void close_service(void) {
    api_close(service);
    store_close(scratch_store);
    unlink(path_in_folder("parlor.db"));
    rmdir(folder);
}

static void open_service(void) {
    problem failure = {0};
    /* In memory, a commit need not wait for a disk. */
    snprintf(folder, sizeof folder, "%s/parlor-fuzz-XXXXXX",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
    require(mkdtemp(folder));
    scratch_store = store_open(path_in_folder("parlor.db"), &failure);
    require(scratch_store);
    service = api_open(&(api_options){scratch_store, "127.0.0.1:0"}, &failure);
    require(service);
    atexit(close_service);
}

/* Returns the status. `*json` gets the reply, or NULL if that is not JSON. */
static int call(const char *method, const char *target, const char *body, json_t **json) {
    buffer path = {0};
    buffer_add(&path, *target == '@' ? session_path : "");
    buffer_add(&path, target + (*target == '@'));
    char *query = path.text;
    strsep(&query, "?");
    http_exchange exchange = {.request = {method, path.text, query ? query : "", authorization}};
    buffer_add(&exchange.request.body, body);

    http_application application = api_application(service);
    application.route(application.context, &exchange);
    do { /* a handler may ask to be run again in a slower work */
        http_reply_clear(&exchange.reply);
        exchange.next = HTTP_REPLY;
        application.handle(application.context, &exchange);
    } while (exchange.next == HTTP_RERUN);

    const http_reply *reply = &exchange.reply;
    int status = reply->status;
    require(status >= 200 && (status < 500 || status == 503));
    require(!reply->owns_body || utf8_is_valid(reply->body));
    bool is_json = reply->owns_body && strstr(reply->content_type, "json");
    *json = is_json ? json_loadb(reply->body, reply->length, JSON_REJECT_DUPLICATES, NULL) : NULL;
    require(!is_json || *json);
    require(status < 400 || *json_text_or(*json, "detail", ""));
    http_reply_clear(&exchange.reply);
    buffer_free(&exchange.request.body);
    buffer_free(&path);
    return status;
}

static void verify_and_delete_session(void) {
    if (!*session_path) {
        return;
    }
    json_t *json;
    if (call("GET", "@/record", "", &json) == 200) {
        const session_kind *kinds[MOST_KINDS];
        api_list_kinds(kinds);
        problem fault = {0};
        require(verify_record(json, kinds, &(verdict){0}, &fault));
    }
    json_decref(json);
    call("DELETE", "@", "", &json);
    json_decref(json);
    *session_path = '\0';
}

static void adopt(const char *target, const json_t *created) {
    verify_and_delete_session();
    const char *id = json_text_or(created, "id", NULL);
    if (id) {
        int length = (int)strcspn(target, "?");
        length -= target[length - 1] == '/';
        snprintf(session_path, sizeof session_path, "%.*s/%s", length, target, id);
    }
    snprintf(authorization, sizeof authorization, "Bearer %s",
             json_text_or(created, id ? "token" : "key", ""));
}

static json_t *view_session(void) {
    json_t *view = NULL;
    if (*session_path) {
        call("GET", "@", "", &view);
    }
    return view;
}

static void try_request(const char *method, const char *target, const char *body) {
    json_t *before = view_session();
    json_t *reply;
    int status = call(method, target, body, &reply);
    if (status == 201 && *target != '@') {
        adopt(target, reply);
    } else if (status >= 400 && before) {
        json_t *after = view_session();
        require(json_same(before, after));
        json_decref(after);
    }
    json_decref(before);
    json_decref(reply);
}

void try_input(const char *text, size_t length) {
    (void)length;
    if (!service) {
        open_service();
    }
    char *script = copy_text(text);
    char *rest = script;
    for (int i = 0; rest && i < MOST_REQUESTS; i++) {
        char *line = strsep(&rest, "\n");
        const char *method = strsep(&line, " ");
        const char *target = strsep(&line, " ");
        try_request(method, target ? target : "/", line ? line : "");
    }
    verify_and_delete_session();
    *authorization = '\0';
    free(script);
}
