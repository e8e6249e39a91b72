#include "compile/lint/dialect.h"

#include "json/string.h"

#include "generated/dialect.h"

enum {
    LONGEST_DIALECT = 45,
    LONGEST_ESCAPE = 6 /* Of an ASCII character */
};

/* PHP, for one, escapes each slash. */
static NOINLINE bool is_escaped_dialect(elicit_text raw) {
    char uri[LONGEST_DIALECT * LONGEST_ESCAPE];
    return raw.len <= sizeof uri && lex_dialect(uri, uri + elicit_string_decode(uri, raw));
}

static bool names_dialect(const char *text, json_token value) {
    if (value.kind != JSON_STRING) {
        return false;
    }
    const elicit_text raw = span_text(text, json_inside(value.at));
    return value.escaped ? is_escaped_dialect(raw) : lex_dialect(raw.ptr, raw.ptr + raw.len);
}

void elicit_advise_dialect(call_context *context, json_token value) {
    if (wants_advice(context) && !context_halted(context) &&
        !names_dialect(context->cursor.text, value)) {
        elicit_diagnose(context, CAUSE_UNKNOWN_DIALECT, value.at);
    }
}
