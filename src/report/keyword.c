#include "report/keyword.h"

/* Holds the three tables to the public enums, and is never called. A value that has no row is
 * missing from its switch, and a row that is out of order fails its assertion. */
#define ROW_CASE(row, value)                                                                       \
    case value: {                                                                                  \
        _Static_assert((int)(row) == (int)(value), "the rows follow the order of the enum");       \
    } break;

static inline void rows_match_enums(elicit_keyword keyword, elicit_format format,
                                    elicit_field_kind kind) {
    switch (keyword) {
    case ELICIT_KEYWORD_NONE: break;
#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    ROW_CASE(KEYWORD_ROW_##enumerator, ELICIT_KEYWORD_##enumerator)
#include "report/keywords.def"
#undef KEYWORD
    }
    switch (format) {
    case ELICIT_FORMAT_NONE: break;
#define FORMAT(enumerator, name, cause, reason)                                                    \
    ROW_CASE(FORMAT_ROW_##enumerator, ELICIT_FORMAT_##enumerator)
#include "report/formats.def"
#undef FORMAT
    }
    switch (kind) {
#define KIND(enumerator, name, type, cause)                                                        \
    ROW_CASE(KIND_ROW_##enumerator, ELICIT_FIELD_##enumerator)
#include "report/kinds.def"
#undef KIND
    }
}

#undef ROW_CASE

static const char *const keyword_names[KEYWORD_COUNT] = {
    [ELICIT_KEYWORD_NONE] = OWN_STRING(""),
#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    [ELICIT_KEYWORD_##enumerator] = OWN_STRING(name),
#include "report/keywords.def"
#undef KEYWORD
};

const char *elicit_keyword_name(elicit_keyword keyword) {
    (void)rows_match_enums;
    return keyword_names[(size_t)keyword < KEYWORD_COUNT ? keyword : ELICIT_KEYWORD_NONE];
}

broken_keyword elicit_broken_keyword(elicit_keyword keyword, elicit_format format) {
    static const broken_keyword by_keyword[KEYWORD_COUNT] = {
#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    [ELICIT_KEYWORD_##enumerator] = {CAUSE_##cause, ELICIT_REASON_##reason},
#include "report/keywords.def"
#undef KEYWORD
    };
    static const broken_keyword by_format[] = {
#define FORMAT(enumerator, name, cause, reason)                                                    \
    [ELICIT_FORMAT_##enumerator] = {CAUSE_##cause, ELICIT_REASON_##reason},
#include "report/formats.def"
#undef FORMAT
    };
    return keyword == ELICIT_KEYWORD_FORMAT ? by_format[format] : by_keyword[keyword];
}
