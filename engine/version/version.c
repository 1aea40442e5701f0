#include <parlor/random.h>

#include <pthread.h>
#include <stdio.h>

static char version[128];

static void compose_version(void) {
    snprintf(version, sizeof version, "garden %s, cards %s, dice %s", parlor_garden_version(),
             parlor_cards_version(), parlor_dice_version());
}

const char *parlor_engine_version(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compose_version);
    return version;
}
