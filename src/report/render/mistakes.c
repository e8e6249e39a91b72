/* Recognises common mistakes, so that a hint can say what the author meant. */
#include "report/keyword.h"
#include "report/render/render.h"
#include "json/string.h"

enum {
    LONGEST_SLIP = 24
};

#define KEYWORD(enumerator, name, kind, cause, reason)                                             \
    _Static_assert(sizeof(name) - 1 <= LONGEST_SLIP, "each keyword fits the table of distances");
#include "report/keywords.def"
#undef KEYWORD

static uint8_t least_of(uint32_t a, uint32_t b) {
    return (uint8_t)(a < b ? a : b);
}

/* The fewest insertions, deletions, changes and swaps of neighbours, ignoring case. */
static uint32_t edit_distance(elicit_text a, elicit_text b) {
    uint8_t table[LONGEST_SLIP + 1][LONGEST_SLIP + 1];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = (uint8_t)(i + j);
                continue;
            }
            const bool differs = ascii_fold(a.ptr[i - 1]) != ascii_fold(b.ptr[j - 1]);
            table[i][j] = least_of(least_of(table[i - 1][j], table[i][j - 1]) + 1U,
                                   table[i - 1][j - 1] + (uint32_t)differs);
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1]) {
                table[i][j] = least_of(table[i][j], table[i - 2][j - 2] + 1U);
            }
        }
    }
    return table[a.len][b.len];
}

const char *elicit_nearest_keyword(elicit_text name) {
    static const char *const synonyms[][2] = {
        {"min", "minimum"},      {"max", "maximum"},       {"options", "enum"},
        {"choices", "enum"},     {"values", "enum"},       {"label", "title"},
        {"help", "description"}, {"desc", "description"},  {"regex", "pattern"},
        {"step", "multipleOf"},  {"example", "examples"},  {"fields", "properties"},
        {"comment", "$comment"}, {"readonly", "readOnly"}, {"defaultValue", "default"},
    };
    if (name.len > LONGEST_SLIP) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (edit_distance(name, elicit_string(synonyms[i][0])) == 0) {
            return synonyms[i][1];
        }
    }
    const char *nearest = NULL;
    uint32_t shortest = (uint32_t)name.len / 3 + 1;
    for (uint32_t keyword = 1; keyword < KEYWORD_COUNT; keyword++) {
        const char *const candidate = elicit_keyword_name((elicit_keyword)keyword);
        const uint32_t distance = edit_distance(name, elicit_string(candidate));
        if (distance < shortest) {
            shortest = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

/* "schema", "input_schema", "requestSchema", "requestedShema" and so on. */
static bool resembles_requested_schema(elicit_text name) {
    const elicit_text last = TEXT_OF("schema");
    return name.len >= last.len && name.len <= LONGEST_SLIP &&
           (edit_distance((elicit_text){name.ptr + name.len - last.len, last.len}, last) == 0 ||
            edit_distance(name, TEXT_OF("requestedSchema")) <= 2);
}

elicit_text elicit_misnamed_schema(elicit_text params) {
    json_batch batch;
    json_cursor cursor;
    json_token key;
    json_open(&cursor, params, ELICIT_MAX_DEPTH, &batch);
    const bool is_object = elicit_json_slow_value(&cursor).kind == JSON_OBJECT;
    while (is_object && elicit_json_member(&cursor, &key)) {
        char room[WORD_ROOM];
        const json_token value = elicit_json_slow_value(&cursor);
        if (value.kind == JSON_OBJECT &&
            resembles_requested_schema(json_word(room, params.ptr, key))) {
            return span_text(params.ptr, key.at);
        }
        json_skip(&cursor, value);
    }
    return TEXT_OF("");
}

/* Whether a fence starts at `offset` or on a later line, as it does after "Here is the form:". */
static bool has_code_fence(elicit_text document, size_t offset) {
    for (size_t at = offset; document.len - at >= 3; at++) {
        const char *const start = document.ptr + at;
        if ((at == offset || start[-1] == '\n') &&
            (bytes_equal(start, "```", 3) || bytes_equal(start, "~~~", 3))) {
            return true;
        }
    }
    return false;
}

static bool looks_like_utf16(elicit_text document) {
    return document.len >= 2 &&
           ((document.ptr[0] == '\0') != (document.ptr[1] == '\0') ||
            bytes_equal(document.ptr, "\xFF\xFE", 2) || bytes_equal(document.ptr, "\xFE\xFF", 2));
}

static bool lies_between_tokens(cause_id cause) {
    switch (cause) {
    case CAUSE_NO_VALUE:
    case CAUSE_NO_KEY:
    case CAUSE_NO_COLON:
    case CAUSE_NO_COMMA_OR_BRACE:
    case CAUSE_NO_COMMA_OR_BRACKET:
    case CAUSE_TRAILING_COMMA:
    case CAUSE_TRAILING_TEXT:
    case CAUSE_BAD_NUMBER: return true;
    default: return false;
    }
}

cause_id elicit_known_mistake(cause_id cause, elicit_text document, uint32_t offset) {
    static const struct {
        const char *start;
        cause_id cause;
    } mistakes[] = {
        {"//", CAUSE_COMMENT},
        {"/*", CAUSE_COMMENT},
        {"#", CAUSE_COMMENT},
        {"'", CAUSE_SINGLE_QUOTE},
        {"\xE2\x80\x9C", CAUSE_CURLY_QUOTE},
        {"\xE2\x80\x9D", CAUSE_CURLY_QUOTE},
        {"\xE2\x80\x98", CAUSE_CURLY_QUOTE},
        {"\xC2\xA0", CAUSE_ODD_SPACE},
        {"\xE2\x80\x8B", CAUSE_ODD_SPACE},
        {"\xEF\xBB\xBF", CAUSE_BYTE_ORDER_MARK},
        {"True", CAUSE_PYTHON_WORD},
        {"False", CAUSE_PYTHON_WORD},
        {"None", CAUSE_PYTHON_WORD},
        {"NaN", CAUSE_SCRIPT_WORD},
        {"Infinity", CAUSE_SCRIPT_WORD},
        {"-Infinity", CAUSE_SCRIPT_WORD},
        {"undefined", CAUSE_SCRIPT_WORD},
    };
    if (!lies_between_tokens(cause) || offset >= document.len) {
        return cause;
    }
    if (looks_like_utf16(document)) {
        return CAUSE_UTF16;
    }
    if (has_code_fence(document, offset)) {
        return CAUSE_CODE_FENCE;
    }
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const elicit_text start = elicit_string(mistakes[i].start);
        if (start.len <= document.len - offset &&
            bytes_equal(document.ptr + offset, start.ptr, start.len)) {
            return mistakes[i].cause;
        }
    }
    return document.ptr[offset] == '\0' ? CAUSE_STRAY_NUL : cause;
}
