#include "base/base.h"

static const char *const status_names[] = {
    [ELICIT_OK] = OWN_STRING("ok"),
    [ELICIT_UNCHECKED] = OWN_STRING("unchecked"),
    [ELICIT_INVALID] = OWN_STRING("invalid"),
    [ELICIT_BAD_SCHEMA] = OWN_STRING("bad-schema"),
    [ELICIT_BAD_JSON] = OWN_STRING("bad-json"),
    [ELICIT_LIMIT] = OWN_STRING("limit"),
    [ELICIT_NO_MEMORY] = OWN_STRING("no-memory"),
    [ELICIT_BAD_ARGUMENT] = OWN_STRING("bad-argument"),
};

const char *elicit_status_name(elicit_status status) {
    return (size_t)status < COUNT_OF(status_names) ? status_names[status] : "unknown";
}
