/* The names of statuses and keywords. */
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

const char *elicit_keyword_name(elicit_keyword keyword) {
    static const char *const names[] = {
        [ELICIT_KEYWORD_NONE] = "",
        [ELICIT_KEYWORD_TYPE] = "type",
        [ELICIT_KEYWORD_ENUM] = "enum",
        [ELICIT_KEYWORD_CONST] = "const",
        [ELICIT_KEYWORD_ONE_OF] = "oneOf",
        [ELICIT_KEYWORD_ANY_OF] = "anyOf",
        [ELICIT_KEYWORD_MIN_LENGTH] = "minLength",
        [ELICIT_KEYWORD_MAX_LENGTH] = "maxLength",
        [ELICIT_KEYWORD_FORMAT] = "format",
        [ELICIT_KEYWORD_PATTERN] = "pattern",
        [ELICIT_KEYWORD_MINIMUM] = "minimum",
        [ELICIT_KEYWORD_EXCLUSIVE_MINIMUM] = "exclusiveMinimum",
        [ELICIT_KEYWORD_MAXIMUM] = "maximum",
        [ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM] = "exclusiveMaximum",
        [ELICIT_KEYWORD_MULTIPLE_OF] = "multipleOf",
        [ELICIT_KEYWORD_MIN_ITEMS] = "minItems",
        [ELICIT_KEYWORD_MAX_ITEMS] = "maxItems",
        [ELICIT_KEYWORD_UNIQUE_ITEMS] = "uniqueItems",
        [ELICIT_KEYWORD_ITEMS] = "items",
        [ELICIT_KEYWORD_TITLE] = "title",
        [ELICIT_KEYWORD_DESCRIPTION] = "description",
        [ELICIT_KEYWORD_DEFAULT] = "default",
        [ELICIT_KEYWORD_ENUM_NAMES] = "enumNames",
        [ELICIT_KEYWORD_REF] = "$ref",
        [ELICIT_KEYWORD_PROPERTIES] = "properties",
        [ELICIT_KEYWORD_REQUIRED] = "required",
        [ELICIT_KEYWORD_ADDITIONAL_PROPERTIES] = "additionalProperties",
    };
    return (size_t)keyword < COUNT_OF(names) ? names[keyword] : "";
}
