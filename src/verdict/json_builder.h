/* Builds JSON in any destination, and places its commas. Hidden characters are escaped, so the
 * output is safe on a terminal too.
 *
 *     json_begin_object(&json, NULL);
 *     json_add_word(&json, "status", "ok");
 *     json_begin_array(&json, "lines");
 *     json_add_count(&json, NULL, 7);
 *     json_end_array(&json);
 *     json_end_object(&json);
 *
 * Each function that adds a value takes the member's name. The name is NULL for an element of an
 * array, for the outermost value, and after json_add_name. */
#ifndef VERDICT_JSON_BUILDER_H
#define VERDICT_JSON_BUILDER_H

#include <elicit/elicit.h>

/* Set the first two members. A destination remembers for itself that a write failed. */
typedef struct json_builder {
    void (*write)(void *destination, elicit_text bytes);
    void *destination;
    bool needs_comma; /* Before the next member or element */
} json_builder;

void json_begin_object(json_builder *json, const char *name);
void json_end_object(json_builder *json);
void json_begin_array(json_builder *json, const char *name);
void json_end_array(json_builder *json);

/* Follows an outermost value in JSON Lines, so that another can begin. */
void json_end_line(json_builder *json);

/* Adds the name of the next value, for a name that comes from a document. */
void json_add_name(json_builder *json, elicit_text name);

/* Adds any bytes as a string. Each byte that is not UTF-8 becomes U+FFFD. */
void json_add_string(json_builder *json, const char *name, elicit_text text);

/* The same for text that is absent if its `ptr` is NULL. The first then adds nothing, and the
 * second adds null. */
void json_add_string_if_present(json_builder *json, const char *name, elicit_text text);
void json_add_string_or_null(json_builder *json, const char *name, elicit_text text);

/* Adds a terminated string, or null if `word` is NULL. */
void json_add_word(json_builder *json, const char *name, const char *word);

void json_add_count(json_builder *json, const char *name, uint64_t count);
void json_add_integer(json_builder *json, const char *name, int64_t integer);
void json_add_boolean(json_builder *json, const char *name, bool boolean);

/* These two add text that is JSON already, and add nothing if it is empty. The first takes
 * compact JSON and escapes its hidden characters, which does not change its value. The second
 * copies the text byte for byte. With no name, it also takes several members with their commas. */
void json_add_json(json_builder *json, const char *name, elicit_text value);
void json_add_verbatim(json_builder *json, const char *name, elicit_text value);

#endif
