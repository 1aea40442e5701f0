/* The cookie in which a browser keeps a copy of its player's key, since it may clear what a script
 * has stored. It authorises nothing. */
#pragma once

#include "base/token.h"
#include "http/exchange.h"

/* Leaves `key` as it is if there is no such cookie, or another origin is asking. */
void key_cookie_read(const http_request *request, char key[HEX32_SIZE]);

/* An empty key removes the cookie. */
void key_cookie_send(http_exchange *exchange, const char *key);
