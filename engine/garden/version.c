#include <parlor/random.h>

#include <ccadical.h>
#include <pthread.h>
#include <stdio.h>

/* Raise this whenever a seed would give another result. The stored playthroughs fail until then. */
#define RESULTS_VERSION "3"

static char version[64];

static void compose_version(void) {
    snprintf(version, sizeof version, "%s+%s", RESULTS_VERSION, ccadical_signature());
}

const char *parlor_garden_version(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compose_version);
    return version;
}
