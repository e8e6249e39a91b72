#include "base/base.h"

const char *elicit_status_name(elicit_status status) {
    static const char *const names[] = {
        [ELICIT_OK] = "ok",
        [ELICIT_UNCHECKED] = "unchecked",
        [ELICIT_INVALID] = "invalid",
        [ELICIT_BAD_SCHEMA] = "bad-schema",
        [ELICIT_BAD_JSON] = "bad-json",
        [ELICIT_LIMIT] = "limit",
        [ELICIT_NO_MEMORY] = "no-memory",
        [ELICIT_BAD_ARGUMENT] = "bad-argument",
    };
    return (size_t)status < COUNT_OF(names) ? names[status] : "unknown";
}
