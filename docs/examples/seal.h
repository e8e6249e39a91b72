/* A `requestState` that expires and is bound to one call, sealed with libsodium's HMAC. */
#ifndef EXAMPLES_SEAL_H
#define EXAMPLES_SEAL_H

#include <elicit/elicit.h>

#include <sodium.h>

enum {
    SEAL_SIZE = sizeof "-9223372036854775808." + 2 * (size_t)crypto_auth_hmacsha256_BYTES
};

/* Servers that take each other's retries share one key. */
typedef struct seal_key {
    unsigned char bytes[crypto_auth_hmacsha256_KEYBYTES];
} seal_key;

/* Writes "EXPIRY.MAC". `call` names all that the answer approves: the method, the tool, its
 * arguments and, on a server that has users, the user. */
void seal_write(const seal_key *key, const char *call, int64_t expiry, char state[SEAL_SIZE]);

/* Whether this server wrote `state` for this call, and it has not expired. Until then it can be
 * used again: work that must happen only once needs a record on the server too. */
bool seal_holds(const seal_key *key, const char *call, int64_t now, elicit_text state);

#endif
