#include "schema/keyword.h"

#include "generated/keyword.h"
#include "generated/type.h"

static NOINLINE keyword_id keyword_named(elicit_text name) {
    return lex_keyword(name.ptr, name.ptr + name.len);
}

static NOINLINE keyword_id keyword_escaped(elicit_text raw) {
    char room[WORD_ROOM];
    return keyword_named(elicit_string_word(room, raw));
}

uint32_t elicit_keyword_of(const char *text, json_token key) {
    const elicit_text raw = span_text(text, json_inside(key.at));
    return UNLIKELY(key.escaped) ? keyword_escaped(raw) : keyword_named(raw);
}

type_set elicit_type_of(const char *text, json_token name) {
    if (name.kind != JSON_STRING) {
        return TYPE_OTHER;
    }
    char room[WORD_ROOM];
    const elicit_text word = json_word(room, text, name);
    return lex_type(word.ptr, word.ptr + word.len);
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
