/* The names in `\p{...}`. ECMA-262 wants them spelt exactly and has long names for the general
 * categories; PCRE2 has only the short ones, and names of its own that a schema must not be able to
 * use. */
#include "properties.h"

#include <stdio.h>
#include <string.h>

typedef enum property_kind {
    PROPERTY_CATEGORY,
    PROPERTY_BINARY
} property_kind;

static const struct property {
    property_kind kind;
    bool in_pcre2;
    const char *names;
} properties[] = {
#define PROPERTY(kind, in_pcre2, names) {PROPERTY_##kind, (in_pcre2), (names)},
#include "properties.def"
#undef PROPERTY
};

static bool is_among(elicit_text word, const char *words) {
    while (*words != '\0') {
        const size_t length = strcspn(words, " ");
        if (length == word.len && memcmp(words, word.ptr, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool look_up(property_kind kind, elicit_text word, char *name, size_t size) {
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        const char *const names = properties[i].names;
        if (properties[i].kind == kind && properties[i].in_pcre2 && is_among(word, names)) {
            return snprintf(name, size, "%.*s", (int)strcspn(names, " "), names) < (int)size;
        }
    }
    return false;
}

/* PCRE2 decides which scripts exist. This only refuses characters that PCRE2 would read as syntax.
 */
static bool name_script(const char *prefix, elicit_text script, char *name, size_t size) {
    for (size_t i = 0; i < script.len; i++) {
        const char c = script.ptr[i];
        if (!(c >= 'A' && c <= 'Z') && !(i > 0 && (c == '_' || (c >= 'a' && c <= 'z')))) {
            return false;
        }
    }
    return snprintf(name, size, "%s:%.*s", prefix, (int)script.len, script.ptr) < (int)size;
}

bool elicit_pcre2_property_name(elicit_text expression, char *name, size_t size) {
    const char *equals = memchr(expression.ptr, '=', expression.len);
    if (equals == NULL) {
        return look_up(PROPERTY_CATEGORY, expression, name, size) ||
               look_up(PROPERTY_BINARY, expression, name, size);
    }
    const elicit_text key = {expression.ptr, (size_t)(equals - expression.ptr)};
    const elicit_text value = {equals + 1, expression.len - key.len - 1};
    if (is_among(key, "gc General_Category")) {
        return look_up(PROPERTY_CATEGORY, value, name, size);
    }
    if (is_among(key, "sc Script")) {
        return name_script("sc", value, name, size);
    }
    /* PCRE2 adds a character's script to its extensions, which is wrong for these two. */
    return is_among(key, "scx Script_Extensions") &&
           !is_among(value, "Common Zyyy Inherited Zinh Qaai") &&
           name_script("scx", value, name, size);
}
