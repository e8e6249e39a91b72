/* The groups, quantifiers and backreferences of ECMA-262 section 22.2.1, in Unicode mode. */
#include "compile/lint/pattern.h"

#include "compile/lint/pattern_reader.h"
#include "json/utf8.h"

/* A group that is deeper is taken for no lookaround, and later names are not compared. */
enum {
    PATTERN_DEPTH = 64,
    PATTERN_NAMES = 32
};

typedef struct pattern_groups {
    uint32_t captures;
    uint32_t name_count;
    uint64_t names[PATTERN_NAMES];
} pattern_groups;

typedef struct pattern_parser {
    pattern_reader reader;
    pattern_groups *groups;
    bool resolving;     /* This is the second pass, so `groups` has those of the whole pattern */
    bool has_reference; /* A second pass is needed, since a reference may precede its group */
    bool repeatable;    /* The last term was an atom */
    uint32_t depth;
    uint64_t lookarounds; /* A bit for each level that is open */
    size_t outermost;     /* Where the first of those opened */
} pattern_parser;

static bool has_group_name(const pattern_groups *groups, uint64_t name) {
    for (uint32_t i = 0; i < groups->name_count && i < PATTERN_NAMES; i++) {
        if (groups->names[i] == name) {
            return true;
        }
    }
    return false;
}

/* ---- Groups ---- */

static void add_capture(pattern_parser *parser, bool named) {
    pattern_groups *const groups = parser->groups;
    const uint64_t name = named ? elicit_pattern_name(&parser->reader) : 0;
    if (parser->resolving) {
        return;
    }
    if (named && has_group_name(groups, name)) {
        pattern_fail(&parser->reader, CAUSE_PATTERN_NAME);
    } else if (named && groups->name_count < PATTERN_NAMES) {
        groups->names[groups->name_count] = name;
    }
    groups->name_count += named;
    groups->captures++;
}

static uint64_t level_bit(uint32_t depth) {
    return depth < PATTERN_DEPTH ? UINT64_C(1) << depth : 0;
}

static void open_pattern_group(pattern_parser *parser) {
    pattern_reader *const reader = &parser->reader;
    const bool marked = pattern_take(reader, '?');
    const bool angled = marked && pattern_take(reader, '<');
    if (marked && (pattern_take(reader, '=') || pattern_take(reader, '!'))) {
        parser->lookarounds |= level_bit(parser->depth);
    } else if (!marked || angled) {
        add_capture(parser, angled);
    } else if (!pattern_take(reader, ':')) {
        pattern_fail(reader, CAUSE_PATTERN_GROUP);
    }
    parser->outermost = parser->depth++ == 0 ? reader->start : parser->outermost;
}

/* Gives whether a quantifier may follow. */
static bool close_pattern_group(pattern_parser *parser) {
    if (parser->depth == 0) {
        pattern_fail(&parser->reader, CAUSE_PATTERN_BRACKET);
        return false;
    }
    const uint64_t lookaround = parser->lookarounds & level_bit(--parser->depth);
    parser->lookarounds ^= lookaround;
    return lookaround == 0;
}

/* ---- Quantifiers and backreferences ---- */

/* The digits without their leading zeros; a NULL `ptr` if there is no digit. */
static elicit_text take_pattern_digits(pattern_reader *reader) {
    if (!ascii_is_digit(pattern_peek(reader, 0))) {
        return (elicit_text){NULL, 0};
    }
    size_t start = reader->at;
    for (; ascii_is_digit(pattern_peek(reader, 0)); reader->at++) {
        start += start == reader->at && pattern_peek(reader, 0) == '0';
    }
    return (elicit_text){reader->text.ptr + start, reader->at - start};
}

/* After "{". */
static void take_count(pattern_reader *reader) {
    const elicit_text least = take_pattern_digits(reader);
    const elicit_text most = pattern_take(reader, ',') ? take_pattern_digits(reader) : least;
    if (least.ptr == NULL || !pattern_take(reader, '}') ||
        (most.ptr != NULL && (least.len != most.len ? least.len > most.len
                                                    : memcmp(least.ptr, most.ptr, most.len) > 0))) {
        pattern_fail(reader, CAUSE_PATTERN_COUNT);
    }
}

/* After the backslash of "\1" or "\k". */
static void take_reference(pattern_parser *parser) {
    pattern_reader *const reader = &parser->reader;
    const pattern_groups *const groups = parser->groups;
    bool known = false;
    if (!pattern_take(reader, 'k')) {
        const elicit_text digits = take_pattern_digits(reader);
        uint64_t number = 0;
        for (size_t i = 0; i < digits.len && number <= groups->captures; i++) {
            number = number * 10 + (uint64_t)(digits.ptr[i] - '0');
        }
        known = number <= groups->captures;
    } else if (pattern_take(reader, '<')) {
        known = has_group_name(groups, elicit_pattern_name(reader)) ||
                groups->name_count > PATTERN_NAMES;
    } else {
        pattern_fail(reader, CAUSE_PATTERN_REFERENCE);
    }
    parser->has_reference = true;
    if (parser->resolving && !known) {
        pattern_fail(reader, CAUSE_PATTERN_REFERENCE);
    }
}

/* ---- Terms ---- */

/* Gives whether a quantifier may follow. */
static bool take_escaped_term(pattern_parser *parser) {
    pattern_reader *const reader = &parser->reader;
    const char letter = pattern_peek(reader, 1);
    if (letter == 'b' || letter == 'B') {
        reader->at += 2;
        return false;
    }
    if (letter == 'k' || (letter >= '1' && letter <= '9')) {
        reader->at++;
        take_reference(parser);
    } else {
        elicit_pattern_atom(reader);
    }
    return true;
}

/* The same for any term, or for a quantifier. */
static bool take_pattern_term(pattern_parser *parser) {
    pattern_reader *const reader = &parser->reader;
    const char first = pattern_peek(reader, 0);
    reader->start = reader->at;
    if (first == '\\') {
        return take_escaped_term(parser);
    }
    if (first == '[') {
        elicit_pattern_atom(reader);
        return true;
    }
    reader->at++;
    switch (first) {
    case '^':
    case '$':
    case '|': return false;
    case '(': open_pattern_group(parser); return false;
    case ')': return close_pattern_group(parser);
    case ']':
    case '}': pattern_fail(reader, CAUSE_PATTERN_BRACKET); return false;
    case '{': take_count(reader); break;
    case '*':
    case '+':
    case '?': break;
    default: return true; /* No byte of a longer character is syntax */
    }
    pattern_take(reader, '?');
    if (!parser->repeatable) {
        pattern_fail(reader, CAUSE_PATTERN_REPEAT);
    }
    return false;
}

static void parse_pattern(pattern_parser *parser) {
    pattern_reader *const reader = &parser->reader;
    while (reader->at < reader->text.len) {
        parser->repeatable = take_pattern_term(parser);
    }
    if (parser->depth != 0 && reader->cause == CAUSE_NONE) {
        reader->start = parser->outermost;
        pattern_fail(reader, CAUSE_PATTERN_BRACKET);
    }
}

void elicit_advise_pattern(call_context *context, elicit_text decoded, span at) {
    pattern_groups groups;
    groups.captures = groups.name_count = 0;
    pattern_parser parser = {.reader.text = decoded, .groups = &groups};
    parse_pattern(&parser);
    if (parser.has_reference && parser.reader.cause == CAUSE_NONE) {
        parser = (pattern_parser){.reader.text = decoded, .groups = &groups, .resolving = true};
        parse_pattern(&parser);
    }
    if (parser.reader.cause != CAUSE_NONE) {
        uint32_t character = 1;
        for (size_t i = 0; i < parser.reader.start; i++) {
            character += !utf8_is_tail(decoded.ptr[i]);
        }
        elicit_diagnose_pending(context, &(pending_diagnostic){.cause = parser.reader.cause,
                                                               .keyword = ELICIT_KEYWORD_PATTERN,
                                                               .at = at,
                                                               .number = character});
    }
}
