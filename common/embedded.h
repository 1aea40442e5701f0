/* Files compiled into the binary by embed_files() in cmake/Embed.cmake. */
#pragma once

#include <stddef.h>

/* A list of these ends with one whose name is NULL. A zero byte stands at `end`. */
typedef struct embedded_file {
    const char *name;
    const char *start;
    const char *end;
} embedded_file;

/* The file of that name in a list, or NULL. */
const embedded_file *embedded_find(const embedded_file *files, const char *name);

static inline size_t embedded_size(const embedded_file *file) {
    return (size_t)(file->end - file->start);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `label` is a name that is being declared
#define EMBED(label, path)                                                                         \
    __asm__(".pushsection .rodata\n.balign 16\n" #label ":\n.incbin \"" path "\"\n" #label         \
            "_end:\n.byte 0\n.popsection");                                                        \
    __attribute__((visibility("hidden"))) extern const char label[], label##_end[]
// NOLINTEND(bugprone-macro-parentheses)
