/* The OpenAPI document: the files of schemas/, joined into one piece. */
#pragma once

#include "base/problem.h"

/* A new reference, or NULL if the files are not JSON or define a name twice. */
json_t *document_load(problem *problem);

/* The schema of that name among the components, or NULL. Borrowed. */
const json_t *document_schema(const json_t *document, const char *name);

/* The operation at a path, or NULL. Borrowed. */
const json_t *document_operation(const json_t *document, const char *method, const char *path);

/* New schemas, filled in, for an operation's body (NULL if it takes none) and for an object that
 * holds its query parameters. */
json_t *document_body_schema(const json_t *document, const json_t *operation);
json_t *document_query_schema(const json_t *document, const json_t *operation);
