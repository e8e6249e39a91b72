/* Guesses at a string that an ECMA-262 pattern matches, by walking the pattern once and taking one
 * branch and one count at each choice. It skips lookarounds and backreferences, and takes any bytes
 * as a pattern, since the engine has the last word. */
#include "generate/phrase.h"

#include "json/utf8.h"

enum {
    GUESS_DEPTH = 12,
    GUESS_FUEL = 1 << 15 /* Characters of the pattern that one guess may read */
};

#define GUESS_END UINT32_MAX
#define GUESS_NOTHING (UINT32_MAX - 1)

typedef struct guess_group {
    size_t body;
    size_t after; /* Its quantifier */
    uint32_t repeats;
} guess_group;

typedef struct guess {
    json_draft *d;
    phrase *text;
    elicit_text pattern;
    size_t at;
    uint32_t fuel;
    uint32_t points;  /* The length to aim for */
    const char *pool; /* What stands for "." and for a negated class */
    uint32_t depth;
    guess_group groups[GUESS_DEPTH];
} guess;

static uint32_t guess_read(guess *g) {
    if (g->at >= g->pattern.len || g->fuel == 0) {
        return GUESS_END;
    }
    g->fuel--;
    return elicit_utf8_next(g->pattern, &g->at);
}

static char guess_peek(const guess *g, size_t ahead) {
    return (char)(g->at + ahead < g->pattern.len ? g->pattern.ptr[g->at + ahead] : '\0');
}

static bool guess_take(guess *g, char wanted) {
    return guess_peek(g, 0) == wanted && guess_read(g) != GUESS_END;
}

static void guess_skip_past(guess *g, uint32_t last) {
    for (uint32_t point = 0; point != last && point != GUESS_END;) {
        point = guess_read(g);
    }
}

static uint32_t guess_number(guess *g, uint32_t base, uint32_t most_digits) {
    uint32_t number = 0;
    for (; most_digits != 0 && ascii_hex(guess_peek(g, 0)) < base; most_digits--) {
        number = number * base + ascii_hex(g->pattern.ptr[g->at++]);
    }
    return number;
}

static uint32_t guess_one_of(guess *g, const char *characters) {
    return (unsigned char)characters[elicit_draw(g->d, (uint32_t)elicit_string(characters).len)];
}

/* What follows `\u`: four digits, a surrogate pair, or digits in braces. */
static uint32_t guess_unicode(guess *g) {
    const bool braced = guess_take(g, '{');
    const uint32_t point = guess_number(g, 16, braced ? 6 : 4);
    if (braced) {
        guess_skip_past(g, '}');
    } else if (point >> 10 == 0xD800 >> 10 && guess_take(g, '\\') && guess_take(g, 'u')) {
        return ((point - 0xD7C0) << 10) + (guess_number(g, 16, 4) & 0x3FF);
    }
    return point;
}

/* What follows `\p`. Only the commonest properties are told apart. */
static uint32_t guess_property(guess *g) {
    const bool is_number = guess_peek(g, 1) == 'N' || guess_peek(g, 1) == 'd';
    const bool is_upper = guess_peek(g, 1) == 'U' || guess_peek(g, 2) == 'u';
    guess_skip_past(g, '}');
    if (is_number) {
        return guess_one_of(g, "059");
    }
    return guess_one_of(g, is_upper ? "AMZ" : "amz");
}

static uint32_t guess_escape(guess *g) {
    const uint32_t letter = guess_read(g);
    switch (letter) {
    case 'd': return guess_one_of(g, "0123456789");
    case 'w': return guess_one_of(g, "azAZ09_e");
    case 's': return guess_one_of(g, " \t");
    case 'D':
    case 'S': return guess_one_of(g, "azAZ");
    case 'W': return guess_one_of(g, "-!");
    case 'P': guess_skip_past(g, '}'); return guess_one_of(g, g->pool);
    case 'p': return guess_property(g);
    case 'b':
    case 'B': return GUESS_NOTHING;
    case 't': return '\t';
    case 'n': return '\n';
    case 'v': return '\v';
    case 'f': return '\f';
    case 'r': return '\r';
    case 'c': return guess_read(g) % 32;
    case '0': return 0;
    case 'x': return guess_number(g, 16, 2);
    case 'u': return guess_unicode(g);
    default: return letter >= '1' && letter <= '9' ? GUESS_NOTHING : letter;
    }
}

/* Reads past an escape or a class, without drawing, if `point` began one. */
static void guess_skip_atom(guess *g, uint32_t point) {
    const bool in_class = point == '[';
    do {
        if (point == '\\') {
            guess_read(g);
        }
        point = in_class ? guess_read(g) : GUESS_END;
    } while (point != ']' && point != GUESS_END);
}

/* What follows `[`. */
static uint32_t guess_class(guess *g) {
    const size_t start = g->at;
    guess_skip_atom(g, '[');
    const size_t end = g->at;
    if (end - start < 2 || g->pattern.ptr[start] == '^') {
        return guess_one_of(g, g->pool);
    }
    /* The item that covers a drawn byte, so a range counts thrice. */
    const size_t chosen = start + elicit_draw(g->d, (uint32_t)(end - start - 1));
    uint32_t low = GUESS_NOTHING;
    uint32_t high = 0;
    for (g->at = start; g->at <= chosen && g->fuel != 0;) {
        low = high = guess_take(g, '\\') ? guess_escape(g) : guess_read(g);
        if (guess_peek(g, 1) != ']' && guess_take(g, '-')) {
            high = guess_take(g, '\\') ? guess_escape(g) : guess_read(g);
        }
    }
    g->at = end;
    return low < high ? elicit_draw_between(g->d, low, high) : low;
}

/* Reads past the `|` or `)` that ends the current branch, and gives whether another follows. */
static bool guess_skip_branch(guess *g) {
    for (uint32_t open = 0;;) {
        const uint32_t point = guess_read(g);
        if (point == GUESS_END || (open == 0 && (point == '|' || point == ')'))) {
            return point == '|';
        }
        open += point == '(';
        open -= point == ')';
        guess_skip_atom(g, point);
    }
}

static uint32_t guess_count_branches(guess *g) {
    uint32_t count = 1;
    while (guess_skip_branch(g)) {
        count++;
    }
    return count;
}

static void guess_enter_branch(guess *g, size_t body) {
    g->at = body;
    uint32_t chosen = elicit_draw(g->d, guess_count_branches(g));
    for (g->at = body; chosen != 0; chosen--) {
        guess_skip_branch(g);
    }
}

/* Reads a quantifier, if there is one, and gives how often its atom is to come. */
static uint32_t guess_repeats(guess *g) {
    uint32_t least = 0;
    uint32_t most = PHRASE_ROOM;
    if (guess_take(g, '{')) {
        least = guess_number(g, 10, 6);
        if (!guess_take(g, ',')) {
            most = least;
        } else if (guess_peek(g, 0) != '}') {
            most = guess_number(g, 10, 6);
        }
        guess_skip_past(g, '}');
    } else if (guess_take(g, '+')) {
        least = 1;
    } else if (guess_take(g, '?')) {
        most = 1;
    } else if (!guess_take(g, '*')) {
        return 1;
    }
    guess_take(g, '?');
    const uint32_t lacking = g->points > g->text->points ? g->points - g->text->points : 0;
    most = most < lacking ? most : lacking;
    return most > least ? elicit_draw_between(g->d, least, most) : least;
}

/* What follows `(`. */
static void guess_open_group(guess *g) {
    bool looks_around = false;
    if (guess_take(g, '?') && !guess_take(g, ':')) {
        guess_take(g, '<');
        looks_around = guess_take(g, '=') || guess_take(g, '!');
        if (!looks_around) {
            guess_skip_past(g, '>');
        }
    }
    const size_t body = g->at;
    guess_count_branches(g);
    const uint32_t repeats = guess_repeats(g);
    if (repeats != 0 && !looks_around && g->depth < GUESS_DEPTH) {
        g->groups[g->depth++] = (guess_group){body, g->at, repeats};
        guess_enter_branch(g, body);
    }
}

static void guess_close_branch(guess *g) {
    guess_group *const group = &g->groups[g->depth - 1];
    if (--group->repeats != 0) {
        guess_enter_branch(g, group->body);
    } else {
        g->at = group->after;
        g->depth--;
    }
}

/* Reads the atom that starts at the cursor, and gives a character that it matches. */
static uint32_t guess_character(guess *g) {
    const uint32_t point = guess_read(g);
    switch (point) {
    case '^':
    case '$': return GUESS_NOTHING;
    case '.': return guess_one_of(g, g->pool);
    case '[': return guess_class(g);
    case '\\': return guess_escape(g);
    default: return point;
    }
}

static void guess_atom(guess *g) {
    const size_t start = g->at;
    uint32_t point = guess_character(g);
    const uint32_t repeats = guess_repeats(g);
    const size_t after = g->at;
    for (uint32_t i = 0; i < repeats && g->fuel != 0; i++) {
        if (i != 0 && i < 32) {
            g->at = start;
            point = guess_character(g);
        }
        const bool is_scalar = point <= 0x10FFFF && point >> 11 != 0xD800 >> 11;
        if (!is_scalar || !elicit_phrase_add(g->text, point)) {
            break;
        }
    }
    g->at = after;
}

void elicit_phrase_for_pattern(json_draft *d, phrase *text, elicit_text pattern, uint32_t points) {
    static const char *const pools[] = {"abxz", "ABXZ", "0159", "aZ5_-!"};
    guess g = {.d = d, .text = text, .pattern = pattern, .fuel = GUESS_FUEL, .points = points};
    g.pool = DRAW_FROM(d, pools);
    g.groups[g.depth++] = (guess_group){0, pattern.len, 1};
    phrase_clear(text);
    guess_enter_branch(&g, 0);
    while (g.depth != 0 && g.at < pattern.len && g.fuel != 0) {
        if (guess_take(&g, '|') || guess_take(&g, ')')) {
            guess_close_branch(&g);
        } else if (guess_take(&g, '(')) {
            guess_open_group(&g);
        } else {
            guess_atom(&g);
        }
    }
}
