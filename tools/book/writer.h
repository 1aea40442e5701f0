/* Searching out the book for one size of hand. */
#pragma once

#include "cards/house/book.h"
#include "common/buffer.h"

/* Adds the whole file (see cards/house/book.h) to an empty buffer. The same size gives the same
 * bytes. */
void write_book(int size, buffer *out);
