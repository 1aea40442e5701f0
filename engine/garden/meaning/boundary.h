/* Where one clause ends and the next begins. The grammar cuts a text wherever it can, and these
 * weigh each cut by how likely it is to be the one that was meant. */
#pragma once

#include "garden/phrases/list.h"

/* The nouns of "a stone" or "there is a stone", to which more could be added; otherwise NULL. */
phrase *open_contents(reading *read, phrase *clause);

/* A list of nouns is one clause, so that its nouns can share words. It is seldom cut in two. */
bool may_follow(reading *read, const item *before, const item *next);

void weigh_boundary(reading *read, const item *before, const item *next);

/* With no comma or "then", "if there is a black stone" must not be cut in two. */
void weigh_consequence(reading *read, const phrase *conditional);
