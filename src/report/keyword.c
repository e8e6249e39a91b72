#include "report/keyword.h"

#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    _Static_assert((int)KEYWORD_ROW_##enumerator == (int)ELICIT_KEYWORD_##enumerator,              \
                   "keywords.def follows the order of elicit_keyword");
#include "report/keywords.def"
#undef KEYWORD

static const char *const keyword_names[KEYWORD_COUNT] = {
    [ELICIT_KEYWORD_NONE] = OWN_STRING(""),
#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    [ELICIT_KEYWORD_##enumerator] = OWN_STRING(name),
#include "report/keywords.def"
#undef KEYWORD
};

const char *elicit_keyword_name(elicit_keyword keyword) {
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
