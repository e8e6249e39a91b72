/* The structure of a pattern: groups, assertions, quantifiers and backreferences. */
#include "translate.h"

#include "atoms.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_NESTING = 100,
    MAX_CAPTURES = 63, /* Later groups do not capture, which keeps PCRE2's frames small */
    MAX_COUNT = 65535
};

typedef struct group {
    uint32_t captures_before;
    bool is_lookaround;
    bool in_lookbehind;
} group;

_Static_assert(MAX_CAPTURES < 64,
               "a set of capturing groups is a uint64_t, with bit n for group n");

typedef struct parser {
    translator t;
    group open[MAX_NESTING + 1]; /* The first stands for the whole pattern */
    uint32_t depth;
    uint32_t captures;
    elicit_text names[MAX_CAPTURES + 1];
    uint64_t closed;
    uint64_t referenced;
    /* Groups that the two engines may fill differently. ECMA-262 clears captures on each repetition
     * and refuses an empty repetition, and it matches a lookbehind from right to left. */
    uint64_t engine_dependent;
    uint64_t in_last_atom;
    bool may_repeat; /* The last term was an atom */
} parser;

/* Consumes `word` and writes `written` in its place. */
static bool replace(translator *t, const char *word, const char *written) {
    const bool found = translator_take(t, word);
    if (found) {
        elicit_pcre2_put(t, written);
    }
    return found;
}

static bool copy(translator *t, const char *word) {
    return replace(t, word, word);
}

static void put_number(translator *t, uint32_t number) {
    char text[16];
    (void)snprintf(text, sizeof text, "%lu", (unsigned long)number);
    elicit_pcre2_put(t, text);
}

static bool at_digit(const translator *t) {
    return t->at < t->end && *t->at >= '0' && *t->at <= '9';
}

static uint32_t take_number(translator *t) {
    uint32_t number = 0;
    t->failed |= !at_digit(t);
    while (at_digit(t) && !t->failed) {
        number = number * 10 + (uint32_t)(*t->at++ - '0');
        t->failed = number > MAX_COUNT;
    }
    return number;
}

/* After `<`. Names outside ASCII would need Unicode's tables of identifiers. */
static elicit_text take_name(translator *t) {
    const elicit_text name = translator_take_until(t, '>');
    t->failed |= name.len == 0;
    for (size_t i = 0; i < name.len; i++) {
        const char c = name.ptr[i];
        const bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$';
        t->failed |= !letter && !(i > 0 && c >= '0' && c <= '9');
    }
    return name;
}

static uint32_t find_name(const parser *p, elicit_text name) {
    for (uint32_t n = 1; n <= MAX_CAPTURES && name.len > 0; n++) {
        const elicit_text known = p->names[n];
        if (known.ptr != NULL && known.len == name.len &&
            memcmp(known.ptr, name.ptr, name.len) == 0) {
            return n;
        }
    }
    return 0;
}

/* Groups 1 to `count`. */
static uint64_t first_groups(uint32_t count) {
    return count >= MAX_CAPTURES ? ~(uint64_t)1 : ((uint64_t)2 << count) - 2;
}

static void open_capture(parser *p) {
    elicit_text name = {NULL, 0};
    if (translator_take(&p->t, "?<")) {
        name = take_name(&p->t);
        p->t.failed |= find_name(p, name) != 0;
    }
    if (p->captures == MAX_CAPTURES) {
        elicit_pcre2_put(&p->t, "?:");
    } else {
        p->names[++p->captures] = name;
    }
}

/* After `(`. Any other `(?` fails next, as a quantifier with nothing to repeat. */
static void open_group(parser *p) {
    translator *t = &p->t;
    if (p->depth == MAX_NESTING) {
        t->failed = true;
        return;
    }
    group opened = {p->captures, false, p->open[p->depth].in_lookbehind};
    if (copy(t, "?=") || copy(t, "?!")) {
        opened.is_lookaround = true;
    } else if (copy(t, "?<=") || copy(t, "?<!")) {
        opened.is_lookaround = true;
        opened.in_lookbehind = true;
    } else if (!copy(t, "?:")) {
        open_capture(p);
    }
    p->open[++p->depth] = opened;
}

static void close_group(parser *p) {
    if (p->depth == 0) {
        p->t.failed = true;
        return;
    }
    const group *closing = &p->open[p->depth--];
    p->in_last_atom = first_groups(p->captures) & ~first_groups(closing->captures_before);
    p->closed |= p->in_last_atom;
    p->engine_dependent |= closing->is_lookaround ? p->in_last_atom : 0;
    p->may_repeat = !closing->is_lookaround;
}

/* After `{`: gives the most repetitions that the count allows. */
static uint32_t put_count(translator *t) {
    const uint32_t least = take_number(t);
    uint32_t most = least;
    put_number(t, least);
    if (copy(t, ",")) {
        most = UINT32_MAX;
        if (at_digit(t)) {
            most = take_number(t);
            put_number(t, most);
        }
    }
    if (!copy(t, "}") || least > most) {
        t->failed = true;
    }
    if (least > t->out->longest_count) {
        t->out->longest_count = least;
    }
    return most;
}

static bool put_quantifier(parser *p) {
    translator *t = &p->t;
    uint32_t most = UINT32_MAX;
    if (copy(t, "{")) {
        most = put_count(t);
    } else if (copy(t, "?")) {
        most = 1;
    } else if (!copy(t, "*") && !copy(t, "+")) {
        return false;
    }
    (void)copy(t, "?");
    t->failed |= !p->may_repeat;
    p->engine_dependent |= most > 1 ? p->in_last_atom : 0;
    p->may_repeat = false;
    return true;
}

static bool put_backreference(parser *p) {
    translator *t = &p->t;
    uint32_t number = 0;
    if (translator_take(t, "\\k<")) {
        number = find_name(p, take_name(t));
    } else if (t->end - t->at >= 2 && t->at[0] == '\\' && t->at[1] >= '1' && t->at[1] <= '9') {
        t->at++;
        number = take_number(t);
    } else {
        return false;
    }
    const uint64_t bit = number <= MAX_CAPTURES ? (uint64_t)1 << number : 0;
    t->failed |= (p->closed & bit) == 0 || p->open[p->depth].in_lookbehind;
    p->referenced |= bit;
    elicit_pcre2_put(t, "\\g{");
    put_number(t, number);
    elicit_pcre2_put(t, "}");
    return true;
}

static void put_term(parser *p) {
    translator *t = &p->t;
    if (put_quantifier(p)) {
        return;
    }
    p->may_repeat = false;
    p->in_last_atom = 0;
    if (copy(t, "(")) {
        open_group(p);
    } else if (copy(t, ")")) {
        close_group(p);
    } else if (*t->at == ']' || *t->at == '}') {
        t->failed = true;
    } else if (!copy(t, "|") && !copy(t, "\\b") && !copy(t, "\\B") && !replace(t, "^", "\\A") &&
               !replace(t, "$", "\\z")) {
        if (!put_backreference(p)) {
            elicit_pcre2_translate_atom(t);
        }
        p->may_repeat = true;
    }
}

bool elicit_pcre2_translate(translation *out, elicit_text pattern) {
    const char *start = pattern.len > 0 ? pattern.ptr : "";
    parser p = {.t = {start, start + pattern.len, out, false}};
    *out = (translation){0};
    elicit_pcre2_put(&p.t, "");
    while (p.t.at < p.t.end && !p.t.failed) {
        put_term(&p);
    }
    out->has_backreference = p.referenced != 0;
    return !p.t.failed && p.depth == 0 && (p.referenced & p.engine_dependent) == 0;
}
