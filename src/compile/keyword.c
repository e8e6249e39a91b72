#include "compile/keyword.h"

#include "base/words.h"

#include "generated/keyword.h"
#include "generated/type.h"

/* ---- What the scanners give, from lists of words ---- */

static const char keyword_words[] =
#define KEYWORD(enumerator, name, kind, cause, reason) name "|"
#include "report/keywords.def"
#undef KEYWORD
#define CLASS(enumerator, name) name "|"
#include "compile/classes.def"
#undef CLASS
    ;

static uint32_t search_keyword(elicit_text word) {
    static const uint8_t classes[] = {
#define CLASS(enumerator, name) KEYWORD_##enumerator,
#include "compile/classes.def"
#undef CLASS
        KEYWORD_UNKNOWN};
    if (word.len >= 2 && word.ptr[0] == 'x' && word.ptr[1] == '-') {
        return KEYWORD_ANNOTATION;
    }
    const uint32_t row = word_index(keyword_words, word) + 1;
    return row < KEYWORD_COUNT ? row : classes[row - KEYWORD_COUNT];
}

static type_set search_type(elicit_text word) {
    static const char by_bit[] = "string|number|integer|boolean|array|object|null|";
    return (type_set)(1 << word_index(by_bit, word));
}

static elicit_format search_format(elicit_text word) {
    static const char words[] =
#define FORMAT(enumerator, name, cause, reason) name "|"
#include "report/formats.def"
#undef FORMAT
        ;
    static const elicit_format formats[] = {
#define FORMAT(enumerator, name, cause, reason) ELICIT_FORMAT_##enumerator,
#include "report/formats.def"
#undef FORMAT
        ELICIT_FORMAT_NONE};
    return formats[word_index(words, word)];
}

/* ---- By either means ---- */

NOINLINE uint32_t elicit_keyword_named(elicit_text word) {
    return WITH_FAST_PATHS ? lex_keyword(word.ptr, word.ptr + word.len) : search_keyword(word);
}

NOINLINE type_set elicit_type_named(elicit_text word) {
    return WITH_FAST_PATHS ? lex_type(word.ptr, word.ptr + word.len) : search_type(word);
}

uint32_t elicit_keyword_escaped(elicit_text raw) {
    char room[WORD_ROOM];
    return elicit_keyword_named(elicit_string_word(room, raw));
}

type_set elicit_type_escaped(elicit_text raw) {
    char room[WORD_ROOM];
    return elicit_type_named(elicit_string_word(room, raw));
}

elicit_format elicit_format_of(elicit_text name) {
    return WITH_FAST_PATHS ? lex_format_name(name.ptr, name.ptr + name.len) : search_format(name);
}

span elicit_key_before(const char *text, span value) {
    uint32_t end = value.offset;
    while (text[end - 1] != '"') {
        end--;
    }
    uint32_t start = end - 2;
    while (text[start] != '"') {
        start--;
    }
    return (span){start, end - start};
}
