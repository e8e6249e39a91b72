/* The keywords and types that a schema may name. */
#ifndef ELICIT_COMPILE_KEYWORD_H
#define ELICIT_COMPILE_KEYWORD_H

#include "form/field.h"
#include "json/string.h"

/* An elicit_keyword, or one of these classes of the keywords that forms do not have. */
typedef enum keyword_id {
    KEYWORD_FOR_OBJECTS = KEYWORD_COUNT,
    KEYWORD_FOR_ARRAYS,
    KEYWORD_APPLICATOR,
    KEYWORD_BASE,    /* "$id" */
    KEYWORD_DIALECT, /* "$schema" */
    KEYWORD_DEFS,
    KEYWORD_DEFINITIONS,
    KEYWORD_ANNOTATION,
    KEYWORD_UNKNOWN
} keyword_id;

_Static_assert((int)KEYWORD_APPLICATOR < (int)KEYWORD_SET_BITS,
               "a keyword_set has a bit for each keyword and each class of constraint; widen it");

static inline bool keyword_is_class(uint32_t id) {
    return id >= KEYWORD_FOR_OBJECTS;
}

/* Whether a member is a null that is read as absent. Null means something to "type", "const" and
 * "default", and an annotation's value is not looked at. */
static inline bool keyword_is_null(uint32_t id, json_token value) {
    return UNLIKELY(value.kind == JSON_NULL) && id <= KEYWORD_APPLICATOR &&
           id != ELICIT_KEYWORD_TYPE && id != ELICIT_KEYWORD_CONST && id != ELICIT_KEYWORD_DEFAULT;
}

/* The public keyword, or none for a class. */
static inline elicit_keyword keyword_public(uint32_t id) {
    return keyword_is_class(id) ? ELICIT_KEYWORD_NONE : (elicit_keyword)id;
}

/* The constraints that hold for one type of value, and are ignored on the others. */
#define TYPED_KEYWORDS                                                                             \
    (CONSTRAINT_KEYWORDS | KEYWORD_BIT(PROPERTIES) | KEYWORD_BIT(REQUIRED) |                       \
     KEYWORD_BIT(ADDITIONAL_PROPERTIES) | (keyword_set)1 << KEYWORD_FOR_OBJECTS |                  \
     (keyword_set)1 << KEYWORD_FOR_ARRAYS)

#define ROOT_KEYWORDS                                                                              \
    (KEYWORD_BIT(TYPE) | KEYWORD_BIT(PROPERTIES) | KEYWORD_BIT(REQUIRED) |                         \
     KEYWORD_BIT(ADDITIONAL_PROPERTIES))

typedef enum type_set {
    TYPE_STRING = 1,
    TYPE_NUMBER = 2,
    TYPE_INTEGER = 4,
    TYPE_BOOLEAN = 8,
    TYPE_ARRAY = 16,
    TYPE_OBJECT = 32,
    TYPE_NULL = 64,
    TYPE_OTHER = 128
} type_set;

/* Each takes the inside of a string: one that has no escape, or one that may. */
uint32_t elicit_keyword_named(elicit_text word);
uint32_t elicit_keyword_escaped(elicit_text raw);
type_set elicit_type_named(elicit_text word);
type_set elicit_type_escaped(elicit_text raw);

/* The keyword_id of a key in `text`. */
static HOT_INLINE uint32_t keyword_of(const char *text, json_token key) {
    const elicit_text raw = span_text(text, json_inside(key.at));
    return UNLIKELY(key.escaped) ? elicit_keyword_escaped(raw) : elicit_keyword_named(raw);
}

/* The type that a value names; TYPE_OTHER if it names none. */
static HOT_INLINE type_set type_of(const char *text, json_token name) {
    if (UNLIKELY(name.kind != JSON_STRING)) {
        return TYPE_OTHER;
    }
    const elicit_text raw = span_text(text, json_inside(name.at));
    return UNLIKELY(name.escaped) ? elicit_type_escaped(raw) : elicit_type_named(raw);
}

elicit_format elicit_format_of(elicit_text name);

/* The key of the member whose value is at `value`. The key is a keyword, so it holds no quote. */
span elicit_key_before(const char *text, span value);

#endif
