#include "seal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void seal_write(const seal_key *key, const char *call, int64_t expiry, char state[SEAL_SIZE]) {
    const size_t length = (size_t)snprintf(state, SEAL_SIZE, "%" PRId64 ".", expiry);
    unsigned char mac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state hmac;
    crypto_auth_hmacsha256_init(&hmac, key->bytes, sizeof key->bytes);
    crypto_auth_hmacsha256_update(&hmac, (const unsigned char *)state, length);
    crypto_auth_hmacsha256_update(&hmac, (const unsigned char *)call, strlen(call));
    crypto_auth_hmacsha256_final(&hmac, mac);
    sodium_bin2hex(state + length, SEAL_SIZE - length, mac, sizeof mac);
}

bool seal_holds(const seal_key *key, const char *call, int64_t now, elicit_text state) {
    char given[SEAL_SIZE] = "";
    char expected[SEAL_SIZE];
    if (state.len == 0 || state.len >= sizeof given) {
        return false;
    }
    memcpy(given, state.ptr, state.len);
    const int64_t expiry = strtoimax(given, NULL, 10);
    seal_write(key, call, expiry, expected);
    return state.len == strlen(expected) && sodium_memcmp(given, expected, state.len) == 0 &&
           now < expiry;
}
