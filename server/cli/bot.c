#include "bot.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "common/array.h"

#define refuse_bot(problem, ...) refuse(problem, 422, "bad_strategy", __VA_ARGS__)

/* Whether it has exited is looked at this often, as something that it started may keep its output
 * open. */
enum { LOOK_MILLISECONDS = 10 };

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static volatile sig_atomic_t running_group;

static void die_with_bot(int signal_number) {
    if (running_group > 0) {
        kill(-running_group, SIGKILL);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* Returns 0 or an errno. The fatal signals wait until the handler knows whom to kill. */
static int spawn(bot *child, char **words, int its_input, int its_output) {
    sigset_t fatal;
    sigset_t usual_mask;
    sigemptyset(&fatal);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaddset(&fatal, fatal_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &fatal, &usual_mask);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        if (signal(fatal_signals[i], die_with_bot) == SIG_IGN) {
            signal(fatal_signals[i], SIG_IGN);
        }
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, its_output, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &usual_mask);
    int failure = posix_spawnp(&child->process, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    running_group = failure ? 0 : child->process;
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    return failure;
}

bool bot_start(bot *child, char **words, int64_t seconds, problem *problem) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    *child = (bot){.seconds = seconds};
    int failure = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0
                      ? spawn(child, words, input[0], output[1])
                      : errno;
    close(input[0]);
    close(output[1]);
    child->input = input[1];
    child->output = output[0];
    if (failure) {
        close(child->input);
        close(child->output);
        return refuse_bot(problem, "It cannot be started: %s.", strerror(failure));
    }
    signal(SIGPIPE, SIG_IGN); /* only now, or the program would inherit that */
    fcntl(child->input, F_SETFL, O_NONBLOCK);
    return true;
}

/* Leaves the process to be reaped later, so that until then its id can be nobody else's. */
static bool has_exited(const bot *child, siginfo_t *end) {
    *end = (siginfo_t){0};
    return waitid(P_PID, (id_t)child->process, end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           end->si_pid != 0;
}

/* False if the deadline passes or the program exits, with the descriptor still not ready. A
 * descriptor of -1 is never ready. */
static bool await(const bot *child, int descriptor, short events, int64_t deadline) {
    struct pollfd watched = {descriptor, events};
    while (poll(&watched, 1, LOOK_MILLISECONDS) <= 0) {
        if (clock_steady() >= deadline || has_exited(child, &(siginfo_t){0})) {
            return poll(&watched, 1, 0) > 0;
        }
    }
    return true;
}

static void close_input(bot *child) {
    if (child->input >= 0) {
        close(child->input);
        child->input = -1;
    }
}

/* Refuses a program that has exited, and is true of one that has not. */
static bool check_running(const bot *child, problem *problem) {
    siginfo_t end;
    if (!has_exited(child, &end)) {
        return true;
    }
    return end.si_code == CLD_EXITED
               ? refuse_bot(problem,
                            "It exited with status %d before the tree was whole. It must answer "
                            "every line until its input ends.",
                            end.si_status)
               : refuse_bot(problem, "It was ended by a signal (%s).", strsignal(end.si_status));
}

/* A program that has closed its input is not at fault yet: its answers may be waiting. */
static bool send_question(bot *child, const char *question, int64_t deadline, problem *problem) {
    for (size_t left = strlen(question); left > 0 && child->input >= 0;) {
        ssize_t sent = write(child->input, question, left);
        if (sent >= 0) {
            question += sent;
            left -= (size_t)sent;
        } else if (errno != EAGAIN) {
            close_input(child);
        } else if (!await(child, child->input, POLLOUT, deadline)) {
            return check_running(child, problem) &&
                   refuse_bot(problem, "It has not read its input for %" PRId64 " s.",
                              child->seconds);
        }
    }
    return true;
}

/* Adds to `unread`, which has room. Returns the bytes added: 0 at the end, and -1 for none yet. */
static ssize_t receive(bot *child, int64_t deadline) {
    if (!await(child, child->output, POLLIN, deadline)) {
        return -1;
    }
    ssize_t got = read(child->output, child->unread + child->unread_length,
                       sizeof child->unread - child->unread_length);
    child->unread_length += got > 0 ? (size_t)got : 0;
    return got;
}

static bool receive_line(bot *child, int64_t deadline, problem *problem) {
    while (!memchr(child->unread, '\n', child->unread_length)) {
        if (child->unread_length == sizeof child->unread) {
            return refuse_bot(problem, "It printed %d bytes with no line feed.", LONGEST_ANSWER);
        }
        ssize_t got = receive(child, deadline);
        if (got == 0 && child->unread_length > 0) {
            child->unread[child->unread_length++] = '\n';
        } else if (got == 0) {
            await(child, -1, 0, clock_steady() + SECOND);
            return check_running(child, problem) &&
                   refuse_bot(problem, "It closed its output before the tree was whole.");
        } else if (got < 0) {
            return check_running(child, problem) &&
                   refuse_bot(problem,
                              "It printed no line for %" PRId64 " s. Does it end each answer "
                              "with a line feed, and flush it? If it is slow, raise --seconds.",
                              child->seconds);
        }
    }
    return true;
}

bool bot_ask(bot *child, const char *question, char answer[LONGEST_ANSWER], problem *problem) {
    int64_t deadline = clock_steady() + child->seconds * SECOND;
    if (!send_question(child, question, deadline, problem) ||
        !receive_line(child, deadline, problem)) {
        return false;
    }
    size_t length = 0;
    for (; child->unread[length] != '\n'; length++) {
        answer[length] = child->unread[length];
    }
    answer[length] = '\0';
    child->unread_length -= length + 1;
    memmove(child->unread, child->unread + length + 1, child->unread_length);
    return strlen(answer) == length ||
           refuse_bot(problem, "It printed a zero byte. Is its output UTF-16? It must be UTF-8.");
}

bool bot_finish(bot *child) {
    int64_t deadline = clock_steady() + child->seconds * SECOND;
    bool quiet = true;
    close_input(child);
    do {
        quiet = quiet && child->unread_length == 0;
        child->unread_length = 0;
    } while (clock_steady() < deadline && receive(child, deadline) > 0);
    await(child, -1, 0, deadline);
    return quiet;
}

void bot_stop(bot *child) {
    kill(-child->process, SIGKILL);
    kill(child->process, SIGKILL); /* in case it has moved to another group */
    running_group = 0;
    waitpid(child->process, NULL, 0);
    close_input(child);
    close(child->output);
}
