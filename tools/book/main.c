/* Writes the opening books of the `best` card strategy, and proves the smallest two optimal. */
#include <errno.h>
#include <string.h>

#include "need.h"
#include "proof.h"
#include "writer.h"

static const char usage[] = "Usage: parlor_book write SIZE FILE   search, and write the book\n"
                            "       parlor_book prove SIZE        prove the built-in book optimal\n"
                            "SIZE is the number of cards: 1 to 5 to write, 1 or 2 to prove.\n";

static void describe(const opening_book *book, size_t bytes) {
    char opening[PARLOR_HAND_TEXT_SIZE];
    parlor_hand_print(book_guess(book, BOOK_OPENING), opening);
    printf("Size %d: %zu bytes, opening %s", book->size, bytes, opening);
    for (parlor_method method = 0; (int)method < SUMMARY_COUNT; method++) {
        parlor_cards_totals totals = book_totals(book, method);
        printf("; %s takes %u guesses, at worst %u",
               parlor_strategy_name((parlor_strategy){method}), totals.guesses, totals.worst);
    }
    puts(".");
}

static bool save(const buffer *bytes, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    bool written = fwrite(bytes->text, 1, bytes->length, file) == bytes->length;
    return fclose(file) == 0 && written;
}

static int write_file(int size, const char *path) {
    buffer bytes = {0};
    write_book(size, &bytes);
    bool saved = save(&bytes, path);
    if (saved) {
        describe(&(opening_book){size, (const uint8_t *)bytes.text}, bytes.length);
    } else {
        fprintf(stderr, "Cannot write %s: %s.\n", path, strerror(errno));
    }
    buffer_free(&bytes);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* The limit is one too high, so that the proof must also find the book's total for itself. */
static int prove(int size) {
    size_t claimed = parlor_cards_house_totals(size, PARLOR_STRATEGY_BEST).guesses;
    size_t fewest = prove_fewest_guesses(size, claimed + 1);
    if (fewest != claimed) {
        fprintf(stderr, "Size %d: the book takes %zu guesses, but the optimum is %s.\n", size,
                claimed, fewest < claimed ? "lower" : "higher");
        return EXIT_FAILURE;
    }
    printf("Size %d: no strategy takes fewer than the book's %zu guesses.\n", size, claimed);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    int size = argc > 2 && strlen(argv[2]) == 1 ? argv[2][0] - '0' : 0;
    if (argc == 4 && strcmp(argv[1], "write") == 0 && size >= 1 && size <= MAX_CARDS) {
        return write_file(size, argv[3]);
    }
    if (argc == 3 && strcmp(argv[1], "prove") == 0 && size >= 1 && size <= LARGEST_PROVED_SIZE) {
        return prove(size);
    }
    fputs(usage, stderr);
    return 2;
}
