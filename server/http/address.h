/* Network addresses: where to listen, which proxies to trust, and who a client is. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

#include "http/exchange.h"

/* The addresses that share their first `bits` with `address`. IPv4 is held mapped into IPv6. */
typedef struct network {
    struct in6_addr address;
    unsigned bits;
} network;

/* Reads "10.0.0.0/8", "fd00::/8" or one address. */
bool network_parse(const char *text, network *parsed);

struct in6_addr address_of_peer(const struct sockaddr *peer);
bool address_is_within(const struct in6_addr *address, const network *networks, size_t count);

bool address_is_loopback(const struct in6_addr *address);

/* Reads the last entry of an X-Forwarded-For header. Leaves `address` alone if that is not one. */
void address_read_forwarded(const char *header, struct in6_addr *address);

/* The client at an address, in words and as a number. IPv6 goes by /64, since one machine commands
 * that many. */
void address_name_client(const struct in6_addr *address, char client[HTTP_CLIENT_SIZE]);
uint64_t address_client_key(const struct in6_addr *address);

enum { HTTP_URL_SIZE = 80 };

/* A socket listening at "HOST:PORT", and its URL, which tells what port 0 became. -1 on failure. */
int address_listen(const char *host_and_port, char url[HTTP_URL_SIZE], problem *problem);
