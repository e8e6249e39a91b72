/* Tells a document that ends too early from one that is broken. The cursor stopped at its first
 * error, so only the token there is in doubt: it is cut short if some ending would complete it. */
#include "report/cause.h"
#include "json/decimal.h"
#include "json/string.h"

/* Whether `rest` is the start of a character of a string. Laid over the start of one of these
 * characters, any such start gives a whole one. */
static bool starts_character(elicit_text rest) {
    static const char characters[][sizeof "\\ud800\\udc00\""] = {
        "\\u0000\"",      "\\ud800\\udc00\"",   "\xC2\x80\"",         "\xE1\x80\x80\"",
        "\xE1\xBF\xBF\"", "\xF1\x80\x80\x80\"", "\xF1\xBF\xBF\xBF\"",
    };
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        const size_t length = elicit_string(characters[i]).len;
        char string[1 + sizeof characters[0]] = "\"";
        string_facts facts;
        if (rest.len + 1 < length) {
            memcpy(string + 1, characters[i], length);
            memcpy(string + 1, rest.ptr, rest.len);
            if (elicit_string_scan_portable(&facts, string, (uint32_t)length + 1, 1) == JSON_OK) {
                return true;
            }
        }
    }
    return false;
}

static bool starts_word(elicit_text rest, elicit_text word) {
    return rest.len < word.len && bytes_equal(rest.ptr, word.ptr, rest.len);
}

/* Whether a digit after `rest` would make it a number: it is "-", or ends in ".", "e" or "e+". */
static bool starts_number(elicit_text rest) {
    const char last = rest.ptr[rest.len - 1];
    const size_t signs = last == '+' || last == '-';
    if (rest.len == signs) {
        return last == '-';
    }
    const elicit_text before = {rest.ptr, rest.len - signs - 1};
    const bool opens_exponent = ascii_fold(rest.ptr[before.len]) == 'e';
    return (opens_exponent || (last == '.' && text_find(before, '.') == NULL)) &&
           elicit_decimal_is_number(before) && text_find(before, 'e') == NULL &&
           text_find(before, 'E') == NULL;
}

bool elicit_is_truncated(const elicit_report *report, elicit_text document) {
    if (report == NULL || report->count == 0 || report->diagnostics == NULL ||
        !text_is_usable(document)) {
        return false;
    }
    const cause_id cause = diagnostic_cause(report->diagnostics);
    const uint32_t offset = report->diagnostics->offset;
    if (offset >= document.len) {
        return cause == CAUSE_EMPTY || cause == CAUSE_CUT_SHORT;
    }
    const elicit_text rest = {document.ptr + offset, document.len - offset};
    switch (cause) {
    case CAUSE_EMPTY:
    case CAUSE_CUT_SHORT:
    case CAUSE_OPEN_STRING: return true;
    case CAUSE_BAD_ESCAPE:
    case CAUSE_LONE_SURROGATE:
    case CAUSE_BAD_UTF8: return starts_character(rest);
    case CAUSE_BAD_NUMBER: return starts_number(rest);
    case CAUSE_NO_VALUE:
        return starts_word(rest, TEXT_OF("true")) || starts_word(rest, TEXT_OF("false")) ||
               starts_word(rest, TEXT_OF("null"));
    default: return false;
    }
}
