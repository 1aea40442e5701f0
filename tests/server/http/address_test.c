#include <arpa/inet.h>

#include "http/address.h"
#include "support/suite.h"

static struct in6_addr address(const char *text) {
    network parsed;
    ck_assert(network_parse(text, &parsed));
    return parsed.address;
}

static const struct {
    const char *network;
    const char *address;
    bool within;
} memberships[] = {
    {"10.0.0.0/8", "10.255.0.1", true},
    {"10.0.0.0/8", "11.0.0.0", false},
    {"172.16.0.0/12", "172.31.255.255", true},
    {"172.16.0.0/12", "172.32.0.0", false},
    {"192.0.2.1", "192.0.2.1", true},
    {"192.0.2.1", "192.0.2.0", false},
    {"192.0.2.1/31", "::ffff:192.0.2.0", true},
    {"0.0.0.0/0", "203.0.113.9", true},
    {"0.0.0.0/0", "2001:db8::1", false},
    {"fc00::/7", "fdff::1", true},
    {"fc00::/7", "fe00::1", false},
    {"::1", "::1", true},
    {"::1", "127.0.0.1", false},
};

START_TEST(a_network_holds_the_addresses_that_share_its_prefix) {
    network parsed;
    struct in6_addr member = address(memberships[_i].address);
    ck_assert(network_parse(memberships[_i].network, &parsed));
    ck_assert_int_eq(address_is_within(&member, &parsed, 1), memberships[_i].within);
}
END_TEST

static const char *const bad_networks[] = {
    "", "/8", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0/8", "::/129", "::1/8/8", "proxy",
};

START_TEST(what_is_no_network_is_refused) {
    ck_assert(!network_parse(bad_networks[_i], &(network){0}));
}
END_TEST

#define PROXY "10.0.0.1"

static const char *const forwardings[][2] = {
    {"192.0.2.1", "192.0.2.1"},
    {"192.0.2.1,\t198.51.100.2 ", "198.51.100.2"},
    {"192.0.2.1:8080", "192.0.2.1"},
    {"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"},
    {"[2001:db8::1]:443", "2001:db8::/64"},
    {"ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff", "ffff:ffff:ffff:ffff::/64"},
    {"::ffff:192.0.2.1", "192.0.2.1"},
    {"192.0.2.1,", PROXY},
    {"192.0.2.1, unknown", PROXY},
    {"[", PROXY},
    {"", PROXY},
};

START_TEST(the_last_forwarded_entry_names_the_client) {
    struct in6_addr client = address(PROXY);
    char name[HTTP_CLIENT_SIZE];
    address_read_forwarded(forwardings[_i][0], &client);
    address_name_client(&client, name);
    ck_assert_str_eq(name, forwardings[_i][1]);
}
END_TEST

START_TEST(a_peer_over_ipv6_is_named_by_its_first_64_bits) {
    struct sockaddr_in6 peer = {AF_INET6, .sin6_addr = address("2001:db8:0:7:1:2:3:4")};
    struct in6_addr client = address_of_peer((struct sockaddr *)&peer);
    char name[HTTP_CLIENT_SIZE];
    address_name_client(&client, name);
    ck_assert_str_eq(name, "2001:db8:0:7::/64");
}
END_TEST

static uint64_t key_of(const char *text) {
    struct in6_addr parsed = address(text);
    return address_client_key(&parsed);
}

START_TEST(a_clients_key_is_its_address_or_its_first_64_bits) {
    ck_assert_uint_eq(key_of("192.0.2.1"), 0xffffc0000201);
    ck_assert_uint_eq(key_of("2001:db8:0:7:1:2:3:4"), 0x20010db800000007);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clients_key_is_its_address_or_its_first_64_bits);
    tcase_add_loop_test(tests, a_network_holds_the_addresses_that_share_its_prefix, 0,
                        COUNT_OF(memberships));
    tcase_add_loop_test(tests, what_is_no_network_is_refused, 0, COUNT_OF(bad_networks));
    tcase_add_loop_test(tests, the_last_forwarded_entry_names_the_client, 0, COUNT_OF(forwardings));
    tcase_add_test(tests, a_peer_over_ipv6_is_named_by_its_first_64_bits);
}
