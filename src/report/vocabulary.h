/* The keywords, formats and kinds of field, and the means by which the compiler finds code that
 * lacks a new one. The command and the bindings include this header too.
 *
 *   - A table is made from a .def file of this folder, or is followed by ASSERT_ROWS.
 *   - A switch on a format or a kind has no `default`, and -Werror=switch checks it.
 *   - Code that treats the keywords of a set one by one states ASSERT_KNOWS_UP_TO. */
#ifndef ELICIT_REPORT_VOCABULARY_H
#define ELICIT_REPORT_VOCABULARY_H

#include <elicit/form.h>

/* ---- Counts. Each is one more than the last public value, and so the rows of a full table. ----
 */

enum {
    KEYWORD_ROW_NONE,
#define KEYWORD(enumerator, name, kind, cause, reason) KEYWORD_ROW_##enumerator,
#include "report/keywords.def"
#undef KEYWORD
    KEYWORD_COUNT
};

enum {
    FORMAT_ROW_NONE,
#define FORMAT(enumerator, name, cause, reason) FORMAT_ROW_##enumerator,
#include "report/formats.def"
#undef FORMAT
    FORMAT_COUNT
};

enum {
    KIND_ROW_NONE,
#define KIND(enumerator, name, type, cause) KIND_ROW_##enumerator,
#include "report/kinds.def"
#undef KIND
    KIND_COUNT
};

#define ASSERT_ROWS(table, count)                                                                  \
    _Static_assert(sizeof(table) / sizeof((table)[0]) == (count), #table " lacks a row")

/* ---- Sets of keywords ---- */

/* A bit for each elicit_keyword. */
typedef uint32_t keyword_set;

#define KEYWORD_BIT(name) ((keyword_set)1 << ELICIT_KEYWORD_##name)

#define OPTION_KEYWORDS                                                                            \
    (KEYWORD_BIT(ENUM) | KEYWORD_BIT(CONST) | KEYWORD_BIT(ONE_OF) | KEYWORD_BIT(ANY_OF))
#define STRING_KEYWORDS                                                                            \
    (KEYWORD_BIT(MIN_LENGTH) | KEYWORD_BIT(MAX_LENGTH) | KEYWORD_BIT(FORMAT) | KEYWORD_BIT(PATTERN))
#define BOUND_KEYWORDS                                                                             \
    (KEYWORD_BIT(MINIMUM) | KEYWORD_BIT(EXCLUSIVE_MINIMUM) | KEYWORD_BIT(MAXIMUM) |                \
     KEYWORD_BIT(EXCLUSIVE_MAXIMUM))
#define NUMBER_KEYWORDS (BOUND_KEYWORDS | KEYWORD_BIT(MULTIPLE_OF))
#define ARRAY_KEYWORDS                                                                             \
    (KEYWORD_BIT(MIN_ITEMS) | KEYWORD_BIT(MAX_ITEMS) | KEYWORD_BIT(UNIQUE_ITEMS) |                 \
     KEYWORD_BIT(ITEMS))
#define ANNOTATION_KEYWORDS (KEYWORD_BIT(TITLE) | KEYWORD_BIT(DESCRIPTION) | KEYWORD_BIT(DEFAULT))

/* The keywords that limit the values of one type. */
#define CONSTRAINT_KEYWORDS (STRING_KEYWORDS | NUMBER_KEYWORDS | ARRAY_KEYWORDS)

/* The keywords that give a schema its shape. */
#define STRUCTURE_KEYWORDS                                                                         \
    (KEYWORD_BIT(TYPE) | KEYWORD_BIT(ENUM_NAMES) | KEYWORD_BIT(REF) | KEYWORD_BIT(PROPERTIES) |    \
     KEYWORD_BIT(REQUIRED) | KEYWORD_BIT(ADDITIONAL_PROPERTIES))

_Static_assert((OPTION_KEYWORDS | CONSTRAINT_KEYWORDS | ANNOTATION_KEYWORDS | STRUCTURE_KEYWORDS) ==
                   (UINT64_C(1) << KEYWORD_COUNT) - 2,
               "put the new keyword in one of the sets above");

/* Fails once `set` has a keyword that is newer than `newest`. Do what `task` says for that keyword,
 * then name it as the newest. */
#define ASSERT_KNOWS_UP_TO(newest, set, task)                                                      \
    _Static_assert((set) >> ELICIT_KEYWORD_##newest == 1, "a new keyword: " task)

#endif
