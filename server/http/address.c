#include "http/address.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { IPV4_OFFSET = 12, IPV6_BITS = 128, MOST_PORT = 65535, ADDRESS_TEXT_SIZE = 256 };

static struct in6_addr mapped(struct in_addr ipv4) {
    struct in6_addr address = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};
    memcpy(address.s6_addr + IPV4_OFFSET, &ipv4, sizeof ipv4);
    return address;
}

static bool parse_address(const char *text, struct in6_addr *address) {
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) == 1) {
        *address = mapped(ipv4);
        return true;
    }
    return inet_pton(AF_INET6, text, address) == 1;
}

static bool parse_small_number(const char *text, unsigned most, unsigned *number) {
    size_t length = strlen(text);
    if (length == 0 || length > 5 || strspn(text, "0123456789") != length) {
        return false;
    }
    *number = (unsigned)strtoul(text, NULL, 10);
    return *number <= most;
}

/* Splits "host:port" or "[host]:port" in place, and returns the host. `*port` may become NULL. */
static char *split_port(char *text, char **port) {
    char *bracket = text[0] == '[' ? strchr(text, ']') : NULL;
    char *colon = strchr(bracket ? bracket : text, ':');
    *port = colon && colon == strrchr(text, ':') ? colon + 1 : NULL;
    if (*port) {
        *colon = '\0';
    }
    if (bracket) {
        *bracket = '\0';
    }
    return bracket ? text + 1 : text;
}

bool network_parse(const char *text, network *parsed) {
    char host[ADDRESS_TEXT_SIZE];
    const char *slash = strchrnul(text, '/');
    snprintf(host, sizeof host, "%.*s", (int)(slash - text), text);
    unsigned skipped = strchr(host, ':') ? 0 : 8 * IPV4_OFFSET;
    unsigned bits = IPV6_BITS - skipped;
    if (!parse_address(host, &parsed->address) ||
        (*slash && !parse_small_number(slash + 1, bits, &bits))) {
        return false;
    }
    parsed->bits = skipped + bits;
    return true;
}

struct in6_addr address_of_peer(const struct sockaddr *peer) {
    if (peer->sa_family == AF_INET) {
        return mapped(((const struct sockaddr_in *)(const void *)peer)->sin_addr);
    }
    return ((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr;
}

bool address_is_within(const struct in6_addr *address, const network *networks, size_t count) {
    for (const network *net = networks; net < networks + count; net++) {
        unsigned whole = net->bits / 8;
        unsigned rest = net->bits % 8;
        if (memcmp(address, &net->address, whole) == 0 &&
            (!rest || (address->s6_addr[whole] ^ net->address.s6_addr[whole]) >> (8 - rest) == 0)) {
            return true;
        }
    }
    return false;
}

bool address_is_loopback(const struct in6_addr *address) {
    enum { FIRST_IPV4_BYTE = 12 };
    return IN6_IS_ADDR_LOOPBACK(address) ||
           (IN6_IS_ADDR_V4MAPPED(address) && address->s6_addr[FIRST_IPV4_BYTE] == IN_LOOPBACKNET);
}

void address_read_forwarded(const char *header, struct in6_addr *address) {
    const char *comma = strrchr(header, ',');
    const char *last = comma ? comma + 1 : header;
    last += strspn(last, " \t");
    char entry[ADDRESS_TEXT_SIZE];
    snprintf(entry, sizeof entry, "%.*s", (int)strcspn(last, " \t"), last);
    char *port;
    struct in6_addr forwarded;
    if (parse_address(split_port(entry, &port), &forwarded)) {
        *address = forwarded;
    }
}

void address_name_client(const struct in6_addr *address, char client[HTTP_CLIENT_SIZE]) {
    if (IN6_IS_ADDR_V4MAPPED(address)) {
        inet_ntop(AF_INET, address->s6_addr + IPV4_OFFSET, client, HTTP_CLIENT_SIZE);
        return;
    }
    struct in6_addr prefix = {0};
    memcpy(&prefix, address, sizeof prefix / 2);
    inet_ntop(AF_INET6, &prefix, client, HTTP_CLIENT_SIZE);
    size_t length = strlen(client);
    snprintf(client + length, HTTP_CLIENT_SIZE - length, "/64");
}

/* The last half of a mapped IPv4 address reads as a /64 within 0:ffff::/32, which nobody has. */
uint64_t address_client_key(const struct in6_addr *address) {
    uint64_t half;
    memcpy(&half, address->s6_addr + (IN6_IS_ADDR_V4MAPPED(address) ? sizeof half : 0),
           sizeof half);
    return be64toh(half);
}

static int open_listener(const struct addrinfo *where) {
    int listener = socket(where->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) {
        return -1;
    }
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, where->ai_addr, where->ai_addrlen) != 0 || listen(listener, SOMAXCONN)) {
        int reason = errno;
        close(listener);
        errno = reason;
        return -1;
    }
    return listener;
}

static void print_url(int listener, char url[HTTP_URL_SIZE]) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[INET6_ADDRSTRLEN] = "";
    char port[sizeof "65535"] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(url, HTTP_URL_SIZE, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

int address_listen(const char *host_and_port, char url[HTTP_URL_SIZE], problem *problem) {
    char text[ADDRESS_TEXT_SIZE];
    snprintf(text, sizeof text, "%s", host_and_port);
    char *port;
    const char *host = split_port(text, &port);
    if (!*host || !port || !parse_small_number(port, MOST_PORT, &(unsigned){0})) {
        problem_set(problem, 400, "bad_request",
                    "Cannot listen on \"%s\": write HOST:PORT, such as 127.0.0.1:8080, "
                    "0.0.0.0:8080 or [::1]:8080.",
                    host_and_port);
        return -1;
    }
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    int listener = failure ? -1 : open_listener(found);
    if (listener < 0) {
        problem_set(problem, 400, "bad_request",
                    "Cannot listen on %s: %s. Choose another address with --listen.", host_and_port,
                    failure ? gai_strerror(failure) : strerror(errno));
    } else {
        print_url(listener, url);
    }
    if (!failure) {
        freeaddrinfo(found);
    }
    return listener;
}
