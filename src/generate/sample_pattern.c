/* Makes a candidate for a string that an ECMA-262 pattern matches, by walking the pattern once and
 * taking one branch and one count at each choice. It skips lookarounds and backreferences, and
 * takes any bytes as a pattern, since the engine checks every candidate. */
#include "generate/sample_pattern.h"

#include "generate/draw.h"
#include "json/utf8.h"

enum {
    WALK_DEPTH = 12,
    WALK_MAX_READS = 1 << 15 /* Characters of the pattern that one candidate may read */
};

#define WALK_END UINT32_MAX
#define WALK_NOTHING (UINT32_MAX - 1)

typedef struct walk_group {
    size_t body;
    size_t after; /* Its quantifier */
    uint32_t repeats;
} walk_group;

typedef struct pattern_walk {
    generator *g;
    string_sample *sample;
    elicit_text pattern;
    size_t at;
    uint32_t reads_left;
    uint32_t points;       /* The length to aim for */
    const char *wildcards; /* What stands for "." and for a negated class */
    uint32_t depth;
    walk_group groups[WALK_DEPTH];
} pattern_walk;

static uint32_t walk_read(pattern_walk *walk) {
    if (walk->at >= walk->pattern.len || walk->reads_left == 0) {
        return WALK_END;
    }
    walk->reads_left--;
    return elicit_utf8_next(walk->pattern, &walk->at);
}

static char walk_peek(const pattern_walk *walk, size_t ahead) {
    return (char)(walk->at + ahead < walk->pattern.len ? walk->pattern.ptr[walk->at + ahead]
                                                       : '\0');
}

static bool walk_take(pattern_walk *walk, char wanted) {
    return walk_peek(walk, 0) == wanted && walk_read(walk) != WALK_END;
}

static void walk_skip_past(pattern_walk *walk, uint32_t last) {
    for (uint32_t point = 0; point != last && point != WALK_END;) {
        point = walk_read(walk);
    }
}

static uint32_t walk_number(pattern_walk *walk, uint32_t base, uint32_t most_digits) {
    uint32_t number = 0;
    for (; most_digits != 0 && ascii_hex(walk_peek(walk, 0)) < base; most_digits--) {
        number = number * base + ascii_hex(walk->pattern.ptr[walk->at++]);
    }
    return number;
}

static uint32_t walk_one_of(pattern_walk *walk, const char *characters) {
    return (unsigned char)characters[elicit_draw(walk->g, (uint32_t)elicit_string(characters).len)];
}

/* What follows `\u`: four digits, a surrogate pair, or digits in braces. */
static uint32_t walk_unicode(pattern_walk *walk) {
    const bool braced = walk_take(walk, '{');
    const uint32_t point = walk_number(walk, 16, braced ? 6 : 4);
    if (braced) {
        walk_skip_past(walk, '}');
    } else if (point >> 10 == 0xD800 >> 10 && walk_take(walk, '\\') && walk_take(walk, 'u')) {
        return ((point - 0xD7C0) << 10) + (walk_number(walk, 16, 4) & 0x3FF);
    }
    return point;
}

/* What follows `\p`. Only the commonest properties are told apart. */
static uint32_t walk_property(pattern_walk *walk) {
    const bool is_number = walk_peek(walk, 1) == 'N' || walk_peek(walk, 1) == 'd';
    const bool is_upper = walk_peek(walk, 1) == 'U' || walk_peek(walk, 2) == 'u';
    walk_skip_past(walk, '}');
    if (is_number) {
        return walk_one_of(walk, "059");
    }
    return walk_one_of(walk, is_upper ? "AMZ" : "amz");
}

static uint32_t walk_escape(pattern_walk *walk) {
    const uint32_t letter = walk_read(walk);
    switch (letter) {
    case 'd': return walk_one_of(walk, "0123456789");
    case 'w': return walk_one_of(walk, "azAZ09_e");
    case 's': return walk_one_of(walk, " \t");
    case 'D':
    case 'S': return walk_one_of(walk, "azAZ");
    case 'W': return walk_one_of(walk, "-!");
    case 'P': walk_skip_past(walk, '}'); return walk_one_of(walk, walk->wildcards);
    case 'p': return walk_property(walk);
    case 'b':
    case 'B': return WALK_NOTHING;
    case 't': return '\t';
    case 'n': return '\n';
    case 'v': return '\v';
    case 'f': return '\f';
    case 'r': return '\r';
    case 'c': return walk_read(walk) % 32;
    case '0': return 0;
    case 'x': return walk_number(walk, 16, 2);
    case 'u': return walk_unicode(walk);
    default: return letter >= '1' && letter <= '9' ? WALK_NOTHING : letter;
    }
}

/* Reads past an escape or a class, without drawing, if `point` began one. */
static void walk_skip_atom(pattern_walk *walk, uint32_t point) {
    const bool in_class = point == '[';
    do {
        if (point == '\\') {
            walk_read(walk);
        }
        point = in_class ? walk_read(walk) : WALK_END;
    } while (point != ']' && point != WALK_END);
}

/* What follows `[`. */
static uint32_t walk_class(pattern_walk *walk) {
    const size_t start = walk->at;
    walk_skip_atom(walk, '[');
    const size_t end = walk->at;
    if (end - start < 2 || walk->pattern.ptr[start] == '^') {
        return walk_one_of(walk, walk->wildcards);
    }
    /* Takes the item that covers a drawn byte, so a range is three times as likely as a character.
     */
    const size_t chosen = start + elicit_draw(walk->g, (uint32_t)(end - start - 1));
    uint32_t low = WALK_NOTHING;
    uint32_t high = 0;
    for (walk->at = start; walk->at <= chosen && walk->reads_left != 0;) {
        low = high = walk_take(walk, '\\') ? walk_escape(walk) : walk_read(walk);
        if (walk_peek(walk, 1) != ']' && walk_take(walk, '-')) {
            high = walk_take(walk, '\\') ? walk_escape(walk) : walk_read(walk);
        }
    }
    walk->at = end;
    return low < high ? elicit_draw_between(walk->g, low, high) : low;
}

/* Reads past the `|` or `)` that ends the current branch, and gives whether another follows. */
static bool walk_skip_branch(pattern_walk *walk) {
    for (uint32_t open = 0;;) {
        const uint32_t point = walk_read(walk);
        if (point == WALK_END || (open == 0 && (point == '|' || point == ')'))) {
            return point == '|';
        }
        open += point == '(';
        open -= point == ')';
        walk_skip_atom(walk, point);
    }
}

static uint32_t walk_count_branches(pattern_walk *walk) {
    uint32_t count = 1;
    while (walk_skip_branch(walk)) {
        count++;
    }
    return count;
}

static void walk_enter_branch(pattern_walk *walk, size_t body) {
    walk->at = body;
    uint32_t chosen = elicit_draw(walk->g, walk_count_branches(walk));
    for (walk->at = body; chosen != 0; chosen--) {
        walk_skip_branch(walk);
    }
}

/* Reads a quantifier, if there is one, and gives how often its atom is to come. */
static uint32_t walk_repeats(pattern_walk *walk) {
    uint32_t least = 0;
    uint32_t most = SAMPLE_CAPACITY;
    if (walk_take(walk, '{')) {
        least = walk_number(walk, 10, 6);
        if (!walk_take(walk, ',')) {
            most = least;
        } else if (walk_peek(walk, 0) != '}') {
            most = walk_number(walk, 10, 6);
        }
        walk_skip_past(walk, '}');
    } else if (walk_take(walk, '+')) {
        least = 1;
    } else if (walk_take(walk, '?')) {
        most = 1;
    } else if (!walk_take(walk, '*')) {
        return 1;
    }
    walk_take(walk, '?');
    const uint32_t missing =
        walk->points > walk->sample->points ? walk->points - walk->sample->points : 0;
    most = most < missing ? most : missing;
    return most > least ? elicit_draw_between(walk->g, least, most) : least;
}

/* What follows `(`. */
static void walk_open_group(pattern_walk *walk) {
    bool looks_around = false;
    if (walk_take(walk, '?') && !walk_take(walk, ':')) {
        walk_take(walk, '<');
        looks_around = walk_take(walk, '=') || walk_take(walk, '!');
        if (!looks_around) {
            walk_skip_past(walk, '>');
        }
    }
    const size_t body = walk->at;
    walk_count_branches(walk);
    const uint32_t repeats = walk_repeats(walk);
    if (repeats != 0 && !looks_around && walk->depth < WALK_DEPTH) {
        walk->groups[walk->depth++] = (walk_group){body, walk->at, repeats};
        walk_enter_branch(walk, body);
    }
}

static void walk_close_branch(pattern_walk *walk) {
    walk_group *const group = &walk->groups[walk->depth - 1];
    if (--group->repeats != 0) {
        walk_enter_branch(walk, group->body);
    } else {
        walk->at = group->after;
        walk->depth--;
    }
}

/* Reads the atom that starts at the cursor, and gives a character that it matches. */
static uint32_t walk_character(pattern_walk *walk) {
    const uint32_t point = walk_read(walk);
    switch (point) {
    case '^':
    case '$': return WALK_NOTHING;
    case '.': return walk_one_of(walk, walk->wildcards);
    case '[': return walk_class(walk);
    case '\\': return walk_escape(walk);
    default: return point;
    }
}

static void walk_atom(pattern_walk *walk) {
    const size_t start = walk->at;
    uint32_t point = walk_character(walk);
    const uint32_t repeats = walk_repeats(walk);
    const size_t after = walk->at;
    for (uint32_t i = 0; i < repeats && walk->reads_left != 0; i++) {
        if (i != 0 && i < 32) {
            walk->at = start;
            point = walk_character(walk);
        }
        const bool is_scalar = point <= 0x10FFFF && point >> 11 != 0xD800 >> 11;
        if (!is_scalar || !elicit_sample_add_point(walk->sample, point)) {
            break;
        }
    }
    walk->at = after;
}

void elicit_sample_for_pattern(generator *g, string_sample *sample, elicit_text pattern,
                               uint32_t points) {
    static const char *const wildcard_sets[] = {"abxz", "ABXZ", "0159", "aZ5_-!"};
    pattern_walk walk = {.g = g,
                         .sample = sample,
                         .pattern = pattern,
                         .reads_left = WALK_MAX_READS,
                         .points = points};
    walk.wildcards = DRAW_FROM(g, wildcard_sets);
    walk.groups[walk.depth++] = (walk_group){0, pattern.len, 1};
    sample_clear(sample);
    walk_enter_branch(&walk, 0);
    while (walk.depth != 0 && walk.at < pattern.len && walk.reads_left != 0) {
        if (walk_take(&walk, '|') || walk_take(&walk, ')')) {
            walk_close_branch(&walk);
        } else if (walk_take(&walk, '(')) {
            walk_open_group(&walk);
        } else {
            walk_atom(&walk);
        }
    }
}
