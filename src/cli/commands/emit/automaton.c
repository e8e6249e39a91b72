#include "automaton.h"

#include "quote.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    ACTION_COLUMN = 44,
    GUESSES_ON_A_LINE = 16,
    MULTIPLIERS_TRIED = 256
};

static const char support[] =
    "\n"
    "#include <string.h>\n"
    "\n"
    "/*!re2c\n"
    "    // An automaton reads a JSON string from after its opening quote. The closing quote ends\n"
    "    // every rule, so none needs a bound, and none is the start of another.\n"
    "    re2c:api = custom;\n"
    "    re2c:api:style = free-form;\n"
    "    re2c:yyfill:enable = 0;\n"
    "    re2c:sentinel = 255; // Not NUL, which a rule may hold\n"
    "    re2c:indent:string = \"    \";\n"
    "    re2c:define:YYCTYPE   = \"unsigned char\";\n"
    "    re2c:define:YYPEEK    = \"*at\";\n"
    "    re2c:define:YYSKIP    = \"++at;\";\n"
    "    re2c:define:YYBACKUP  = \"\";\n"
    "    re2c:define:YYRESTORE = \"\";\n"
    "\n"
    "    end = [\"];\n"
    "*/\n"
    "\n"
    "/* A processor cannot predict an automaton's path, so a build for speed first guesses the "
    "rule\n"
    " * from a few bytes. A wrong guess costs one comparison, and the automaton then decides. */\n"
    "#define ^_HASH(multiplier, bits) \\\n"
    "    (((((length * 61 + at[0]) * 61 + at[length / 4]) * 61 + at[length / 2]) * 61 + \\\n"
    "      at[length - (length + 3) / 4]) * (multiplier) % 0x80000000U >> (31 - (bits)))\n";

/* The same as the macro above. */
static uint32_t guess_hash(elicit_text text, uint32_t multiplier, uint32_t bits) {
    const size_t places[] = {0, text.len / 4, text.len / 2, text.len - (text.len + 3) / 4};
    uint32_t hash = (uint32_t)text.len;
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        hash = hash * 61 + (text.len != 0 ? (unsigned char)text.ptr[places[i]] : '"');
    }
    return hash * multiplier % UINT32_C(0x80000000) >> (31 - bits);
}

void cli_write_automaton_support(cli_buffer *out, const cli_layout *layout) {
    cli_add_template(out, layout, support);
}

/* What one automaton recognises. */
typedef struct rule_list {
    const char *function;
    elicit_text *texts;
    uint32_t count;
    uint32_t first_result;          /* Each rule gives one more than the rule before it */
    const char *const *enumerators; /* The names of those results, or NULL */
    const char *table;              /* The array that has the texts, by result */
    const char *member;             /* The text in one of its elements, such as ".name" */
} rule_list;

/* ---- Guesses ---- */

/* An automaton is given these bytes escaped, and the table has them decoded. */
static bool may_be_guessed(elicit_text text) {
    return memchr(text.ptr, '"', text.len) == NULL && memchr(text.ptr, '\\', text.len) == NULL;
}

/* Gives each rule its slot, unless that is taken, and counts those that have one. */
static uint32_t fill_guesses(uint32_t *slots, const rule_list *rules, uint32_t multiplier,
                             uint32_t bits) {
    uint32_t placed = 0;
    memset(slots, 0xFF, sizeof *slots << bits);
    for (uint32_t i = 0; i < rules->count; i++) {
        uint32_t *const slot = &slots[guess_hash(rules->texts[i], multiplier, bits)];
        if (*slot == ELICIT_NO_INDEX && may_be_guessed(rules->texts[i])) {
            *slot = rules->first_result + i;
            placed++;
        }
    }
    return placed;
}

static uint32_t best_multiplier(uint32_t *slots, const rule_list *rules, uint32_t bits) {
    uint32_t best = 1;
    uint32_t most = 0;
    for (uint32_t i = 1; i <= MULTIPLIERS_TRIED && most < rules->count; i++) {
        const uint32_t multiplier = i * UINT32_C(0x9E3779B1) % UINT32_C(0x80000000) | 1;
        const uint32_t placed = fill_guesses(slots, rules, multiplier, bits);
        best = placed > most ? multiplier : best;
        most = placed > most ? placed : most;
    }
    return best;
}

/* A slot that no rule has guesses any rule that has one. */
static void add_guesses(cli_buffer *out, const uint32_t *slots, uint32_t count) {
    uint32_t any = ELICIT_NO_INDEX;
    for (uint32_t i = 0; i < count; i++) {
        any = slots[i] < any ? slots[i] : any;
    }
    for (uint32_t i = 0; i < count; i++) {
        cli_buffer_printf(out, "%s%" PRIu32 ",", i % GUESSES_ON_A_LINE == 0 ? "\n        " : " ",
                          slots[i] != ELICIT_NO_INDEX ? slots[i] : any);
    }
}

static void add_guess(cli_buffer *out, const cli_layout *layout, const rule_list *rules) {
    uint32_t bits = 2;
    while (UINT32_C(1) << bits < (rules->count <= 16 ? 2 : 4) * rules->count) {
        bits++;
    }
    uint32_t *const slots = cli_allocate((size_t)1 << bits, sizeof *slots);
    const uint32_t multiplier = best_multiplier(slots, rules, bits);
    if (fill_guesses(slots, rules, multiplier, bits) > 1) {
        cli_buffer_printf(out, "#ifndef __OPTIMIZE_SIZE__\n    static const %s guesses[] = {",
                          rules->count <= UINT8_MAX ? "uint8_t" : "uint16_t");
        add_guesses(out, slots, UINT32_C(1) << bits);
        cli_add_template(out, layout, "\n    };\n    const uint32_t guess = guesses[^_HASH(");
        cli_buffer_printf(out,
                          "0x%08" PRIX32 "U, %" PRIu32 ")];\n"
                          "    if (length == %s[guess]%s.len &&\n"
                          "        memcmp(at, %s[guess]%s.ptr, length) == 0) {\n"
                          "        return guess;\n"
                          "    }\n"
                          "#endif\n",
                          multiplier, bits, rules->table, rules->member, rules->table,
                          rules->member);
    }
    free(slots);
}

/* ---- Rules ---- */

/* A rule, up to the value that it returns. Absent text stands for any other string. */
static void start_rule(cli_buffer *out, elicit_text text) {
    const size_t start = out->length;
    cli_buffer_printf(out, "        ");
    if (text.ptr != NULL) {
        cli_add_re2c_literal(out, text);
    }
    cli_buffer_printf(out, "%s", text.ptr != NULL ? " end" : "*");
    const size_t width = out->length - start;
    cli_buffer_printf(out, "%*s { return ",
                      width < ACTION_COLUMN ? (int)(ACTION_COLUMN - width) : 0, "");
}

static void add_automaton(cli_buffer *out, const cli_layout *layout, const rule_list *rules) {
    cli_buffer_printf(out, "\nstatic uint32_t %s(const unsigned char *at, size_t length) {\n",
                      rules->function);
    add_guess(out, layout, rules);
    cli_buffer_printf(out, "    (void)length;\n");
    if (rules->count == 0) {
        cli_buffer_printf(out, "    (void)at;\n    return ELICIT_NO_INDEX;\n}\n");
        return;
    }
    cli_buffer_printf(out, "    /*!re2c\n");
    for (uint32_t i = 0; i < rules->count; i++) {
        start_rule(out, rules->texts[i]);
        if (rules->enumerators != NULL) {
            cli_buffer_printf(out, "%s; }\n", rules->enumerators[i]);
        } else {
            cli_buffer_printf(out, "%" PRIu32 "; }\n", i);
        }
    }
    start_rule(out, (elicit_text){0});
    cli_buffer_printf(out, "ELICIT_NO_INDEX; }\n    */\n}\n");
}

void cli_write_options_automaton(cli_buffer *out, const cli_layout *layout, uint32_t field) {
    const cli_field_layout *const each = &layout->fields[field];
    const rule_list rules = {.function = each->automaton,
                             .texts = cli_allocate(each->field.option_count, sizeof(elicit_text)),
                             .count = each->field.option_count,
                             .first_result = each->field.kind == ELICIT_FIELD_CHOICE,
                             .enumerators = each->enumerators,
                             .table = each->values,
                             .member = ""};
    for (uint32_t i = 0; i < rules.count; i++) {
        rules.texts[i] = cli_layout_option(layout, field, i).value;
    }
    add_automaton(out, layout, &rules);
    free(rules.texts);
}

void cli_write_names_automaton(cli_buffer *out, const cli_layout *layout) {
    cli_buffer function = {0};
    cli_buffer table = {0};
    cli_add_template(&function, layout, "@_names");
    cli_add_template(&table, layout, "@_fields");
    const rule_list rules = {.function = function.bytes,
                             .texts = cli_allocate(layout->field_count, sizeof(elicit_text)),
                             .count = layout->field_count,
                             .table = table.bytes,
                             .member = ".name"};
    for (uint32_t i = 0; i < rules.count; i++) {
        rules.texts[i] = layout->fields[i].field.name;
    }
    add_automaton(out, layout, &rules);
    free(rules.texts);
    cli_buffer_free(&function);
    cli_buffer_free(&table);
}
