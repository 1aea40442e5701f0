#include <stdlib.h>

#include "api/document.h"
#include "command.h"

static int run(char **words) {
    options_read(&openapi_command, &(option){0}, words, 0);
    problem fault = {0};
    json_t *document = document_load(&fault);
    if (!document) {
        return complain(EXIT_FAILURE, "%s", fault.detail);
    }
    print_json(document);
    json_decref(document);
    return EXIT_SUCCESS;
}

const command openapi_command = {"openapi", "", "Print the OpenAPI document", run};
