#include "compile/keyword.h"

#include "generated/keyword.h"
#include "generated/type.h"

NOINLINE uint32_t elicit_keyword_named(elicit_text word) {
    return lex_keyword(word.ptr, word.ptr + word.len);
}

NOINLINE type_set elicit_type_named(elicit_text word) {
    return lex_type(word.ptr, word.ptr + word.len);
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
    return lex_format_name(name.ptr, name.ptr + name.len);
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
