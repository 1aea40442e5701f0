/* The server as its application sees it, over real sockets. The wall clock leaps back and forth by
 * weeks throughout, which must make no difference. */
#include <netinet/in.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "http/server.h"
#include "support/suite.h"

enum { UPLOAD_BYTES = 3 << 20 };

static http_server *server;
static pthread_t loop;
static int stop;
static atomic_int runs;
static atomic_bool has_news;
static sem_t was_held;
static http_exchange *deferred;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
int clock_gettime(clockid_t clock, struct timespec *now) {
    static atomic_uint readings;
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_REALTIME) {
        now->tv_sec += (readings++ % 2 ? 30 : -30) * (DAY / SECOND);
    }
    return status;
}

static bool path_is(const http_exchange *exchange, const char *path) {
    return strcmp(exchange->request.path, path) == 0;
}

static void route(void *unused, http_exchange *exchange) {
    (void)unused;
    exchange->work =
        path_is(exchange, "/watch") || path_is(exchange, "/defer") ? WORK_MOVES : WORK_LOOP;
    exchange->most_body_bytes = path_is(exchange, "/upload") ? UPLOAD_BYTES : 0;
}

static void make_news(void) {
    has_news = true;
    http_wake(server, "topic");
}

/* The query is how long to wait. If it is negative, the news comes just after the handler looks. */
static bool await_news(http_exchange *exchange) {
    long patience = strtol(exchange->request.query, NULL, 10);
    bool has_looked_in_vain = !has_news;
    if (patience < 0) {
        make_news();
    }
    return has_looked_in_vain &&
           http_hold(exchange, "topic", http_after_arrival(exchange, labs(patience))) &&
           sem_post(&was_held) == 0;
}

/* The reply stands only if there is news by now. */
static bool check_for_news(http_exchange *exchange, void *unused) {
    (void)exchange, (void)unused;
    return has_news;
}

static void defer(http_exchange *exchange) {
    http_defer(exchange, check_for_news, NULL);
    if (has_news) {
        http_resume(exchange);
    } else {
        deferred = exchange;
        sem_post(&was_held);
    }
}

static void handle(void *unused, http_exchange *exchange) {
    (void)unused;
    runs++;
    http_add_header(exchange, "X-Once", "1");
    if (path_is(exchange, "/climb") &&
        (http_rerun_in(exchange, WORK_MOVES) || http_rerun_in(exchange, WORK_COMPUTE))) {
        return;
    }
    if (*exchange->request.query && await_news(exchange)) {
        return;
    }
    char thread[16];
    pthread_getname_np(pthread_self(), thread, sizeof thread);
    buffer text = {0};
    buffer_printf(&text, "run %d in %s, %zu headers, %zu bytes, %s", runs, thread,
                  exchange->reply.header_count, exchange->request.body.length,
                  has_news ? "news" : "none");
    http_send(exchange, 200, "text/plain", &text);
    if (path_is(exchange, "/defer") && exchange->may_defer) {
        defer(exchange);
    }
}

static void finished(void *unused, const http_exchange *exchange) {
    (void)unused, (void)exchange;
}

static void *run_loop(void *unused) {
    http_run(server, stop);
    return unused;
}

static void start_server(void) {
    runs = 0;
    has_news = false;
    sem_init(&was_held, 0, 0);
    signal(SIGPIPE, SIG_IGN);
    ck_assert_int_ge(sodium_init(), 0);
    server =
        http_open(&(http_options){"127.0.0.1:0", .application = {NULL, route, handle, finished}},
                  &(problem){0});
    ck_assert_ptr_nonnull(server);
    stop = eventfd(0, 0);
    loop = thread_start("loop", run_loop, NULL);
}

static void stop_server(void) {
    eventfd_write(stop, 1);
    pthread_join(loop, NULL);
    http_close(server);
    close(stop);
}

/* Returns the socket. */
static int send_request(const char *target, int body_bytes) {
    uint16_t port = (uint16_t)strtol(strrchr(http_url(server), ':') + 1, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(link, (struct sockaddr *)&address, sizeof address), 0);
    dprintf(link, "POST %s HTTP/1.0\r\nContent-Length: %d\r\n\r\n%*s", target, body_bytes,
            body_bytes, "");
    return link;
}

static void assert_reply_has(int link, const char *wanted) {
    char reply[2048] = "";
    recv(link, reply, sizeof reply - 1, MSG_WAITALL);
    close(link);
    ck_assert_msg(strstr(reply, wanted), "\"%s\" is not in:\n%s", wanted, reply);
}

static int begin_watch(const char *target) {
    int link = send_request(target, 0);
    sem_wait(&was_held);
    return link;
}

START_TEST(a_handler_can_move_from_crew_to_crew) {
    assert_reply_has(send_request("/", 2), "run 1 in loop, 1 headers, 2 bytes");
    assert_reply_has(send_request("/climb", 2), "run 4 in compute, 1 headers, 2 bytes");
}
END_TEST

START_TEST(a_held_request_runs_again_when_it_is_woken_and_not_before) {
    int link = begin_watch("/watch?3600000");
    http_wake(server, "another topic");
    usleep(1200000);
    has_news = true;
    _i ? http_wake_all(server) : http_wake(server, "topic");
    assert_reply_has(link, "run 2 in woken, 1 headers, 0 bytes, news");
}
END_TEST

START_TEST(news_that_comes_while_the_handler_runs_is_not_lost) {
    assert_reply_has(send_request(_i ? "/?-3600000" : "/watch?-3600000", 0), "0 bytes, news");
}
END_TEST

START_TEST(a_hold_ends_at_its_time) {
    int64_t began = clock_steady();
    assert_reply_has(send_request("/watch?300", 0), "none");
    ck_assert_int_ge(clock_steady() - began, 300);
}
END_TEST

START_TEST(a_hold_ends_when_the_client_hangs_up_or_the_server_stops) {
    int link = begin_watch("/watch?3600000");
    _i ? shutdown(link, SHUT_WR) : eventfd_write(stop, 1);
    assert_reply_has(link, "run 2 in woken, 1 headers, 0 bytes, none");
}
END_TEST

START_TEST(a_deferred_reply_waits_for_its_sequel_which_may_have_it_made_again) {
    int link = send_request("/defer", 0);
    sem_wait(&was_held);
    ck_assert_int_eq(poll(&(struct pollfd){link, POLLIN}, 1, 50), 0);
    ck_assert_uint_eq(http_current_load(server).crews[HTTP_MOVES_CREW].busy, 1);
    has_news = _i;
    http_resume(deferred);
    assert_reply_has(link, _i ? "run 1 in moves, 1 headers" : "run 2 in moves, 1 headers");
}
END_TEST

START_TEST(what_is_deferred_may_be_done_before_the_handler_returns) {
    has_news = true;
    assert_reply_has(send_request("/defer", 0), "run 1 in moves");
}
END_TEST

START_TEST(a_route_may_allow_a_larger_body) {
    assert_reply_has(send_request("/upload", UPLOAD_BYTES), "in bulk, 1 headers, 3145728 bytes");
    assert_reply_has(send_request("/upload", UPLOAD_BYTES + 1), "limit of 3145728 bytes");
    assert_reply_has(send_request("/", UPLOAD_BYTES), "limit of 1048576 bytes");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_server, stop_server);
    tcase_add_test(tests, a_handler_can_move_from_crew_to_crew);
    tcase_add_loop_test(tests, a_held_request_runs_again_when_it_is_woken_and_not_before, 0, 2);
    tcase_add_loop_test(tests, news_that_comes_while_the_handler_runs_is_not_lost, 0, 2);
    tcase_add_test(tests, a_hold_ends_at_its_time);
    tcase_add_loop_test(tests, a_hold_ends_when_the_client_hangs_up_or_the_server_stops, 0, 2);
    tcase_add_loop_test(tests, a_deferred_reply_waits_for_its_sequel_which_may_have_it_made_again,
                        0, 2);
    tcase_add_test(tests, what_is_deferred_may_be_done_before_the_handler_returns);
    tcase_add_test(tests, a_route_may_allow_a_larger_body);
}
