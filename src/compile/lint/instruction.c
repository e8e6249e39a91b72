/* The objects of a verb such as "enter" are read as secret.c reads a title. */
#include "compile/lint/instruction.h"

#include "compile/lint/secret.h"

typedef enum prose_token {
    PROSE_SPACE,
    PROSE_WORD,
    PROSE_VERB,
    PROSE_VERB_OR_NOUN, /* "type" is a verb at the start of a clause, or before a determiner */
    PROSE_NEGATION,
    PROSE_DETERMINER,
    PROSE_VALUE_OF,  /* A determiner; but at the start of a clause it says what to enter, as a verb
                        does */
    PROSE_AUXILIARY, /* The words before it were the subject of a new clause */
    PROSE_AND,
    PROSE_COMMA,
    PROSE_LINK, /* Ends an object: "a name for the key" asks for a name */
    PROSE_STOP  /* Ends a clause */
} prose_token;

#include "generated/instruction.h"

/* ---- From bytes to tokens ---- */

enum {
    LONGEST_PHRASE = 15
};

static bool is_prose_letter(char byte) {
    return ascii_is_lower(ascii_fold(byte)) || ascii_is_digit(byte) || byte == '_' ||
           (unsigned char)byte >= 0x80;
}

/* The marks inside "example.com", "one-time" and "user's" end no word. */
static bool word_goes_on(const char *at, const char *end) {
    const bool joins = end - at >= 2 && (*at == '.' || *at == '-' || *at == '\'');
    return at < end && is_prose_letter(at[joins]);
}

/* The token at `at`, which is not inside a word. `*stop` gets its end. */
static prose_token next_prose(const char *at, const char *end, const char **stop) {
    char folded[LONGEST_PHRASE + 1] = {0};
    for (size_t i = 0; i < LONGEST_PHRASE && i < (size_t)(end - at); i++) {
        folded[i] = ascii_fold(at[i]);
    }
    const char *phrase_end = folded;
    const prose_token token = lex_prose(folded, &phrase_end);
    *stop = at + (phrase_end - folded);
    if (!is_prose_letter(*at) || (token != PROSE_SPACE && !word_goes_on(*stop, end))) {
        return token;
    }
    for (*stop = at; word_goes_on(*stop, end);) {
        ++*stop;
    }
    return PROSE_WORD;
}

/* ---- From tokens to objects ---- */

typedef struct clause_reader {
    prose_token last;
    bool negated;
    bool takes_object;  /* A verb has been read, and its objects have not ended */
    const char *object; /* The first word of the current object, or NULL */
} clause_reader;

/* Whether an object follows `token`, which is no word of one. */
static bool leads_to_object(const clause_reader *reader, prose_token token) {
    switch (token) {
    case PROSE_VERB: return !reader->negated;
    case PROSE_VERB_OR_NOUN: return !reader->negated && reader->last == PROSE_STOP;
    case PROSE_VALUE_OF:
    case PROSE_DETERMINER:
        if (token == PROSE_VALUE_OF && reader->last == PROSE_STOP) {
            return true;
        }
        return reader->last == PROSE_VERB_OR_NOUN ? !reader->negated
                                                  : reader->takes_object && reader->object == NULL;
    case PROSE_AND:
    case PROSE_COMMA: return reader->takes_object;
    default: return false;
    }
}

/* The commas in "never type, paste or share" do not end the negation. */
static bool stays_negated(const clause_reader *reader, prose_token token) {
    const bool after_verb = reader->last == PROSE_VERB || reader->last == PROSE_VERB_OR_NOUN;
    return reader->negated && token != PROSE_STOP && (token != PROSE_COMMA || after_verb);
}

/* Takes the token that starts at `at`. True if it ends an object that is a secret. */
static bool take_prose(clause_reader *reader, prose_token token, const char *at) {
    if (token == PROSE_WORD || (token == PROSE_VERB_OR_NOUN && reader->object != NULL)) {
        reader->object = reader->takes_object && reader->object == NULL ? at : reader->object;
        reader->last = PROSE_WORD;
        return false;
    }
    const char *const object = reader->object;
    *reader = (clause_reader){.last = token,
                              .negated = token == PROSE_NEGATION || stays_negated(reader, token),
                              .takes_object = leads_to_object(reader, token)};
    return object != NULL && token != PROSE_AUXILIARY &&
           elicit_asks_for_secret((elicit_text){object, (size_t)(at - object)});
}

static NOINLINE bool has_secret_object(const char *at, const char *end) {
    clause_reader reader = {.last = PROSE_STOP};
    for (const char *stop = at; at < end; at = stop) {
        const prose_token token = next_prose(at, end, &stop);
        if (token != PROSE_SPACE && take_prose(&reader, token, at)) {
            return true;
        }
    }
    return take_prose(&reader, PROSE_STOP, end);
}

/* Most texts end here. It finds the starts of words 8 bytes at a time. */
static bool may_have_verb(elicit_text text) {
    char padded[8] = {0};
    const char *const bytes =
        text.len >= sizeof padded ? text.ptr : memcpy(padded, text.ptr, text.len);
    const size_t last = text.len >= sizeof padded ? text.len - sizeof padded : 0;
    uint64_t before = 0;
    for (size_t at = 0; at < text.len; at += 8) {
        const uint64_t word = at <= last ? load64_in_order(bytes + at)
                                         : load64_in_order(bytes + last) >> (at - last) * 8;
        const uint64_t letters = bytes_between(word | EACH_BYTE(0x20U), 'a', 'z');
        for (uint64_t starts = letters & ~(letters << 8 | before); starts != 0;
             starts &= starts - 1) {
            if (lex_verb_start(text.ptr + at + lowest_bit(starts) / 8, text.ptr + text.len)) {
                return true;
            }
        }
        before = letters >> 56;
    }
    return false;
}

bool elicit_instructs_secret(elicit_text text) {
    return text.len != 0 && (!FOR_SPEED || may_have_verb(text)) && elicit_has_secret_word(text) &&
           has_secret_object(text.ptr, text.ptr + text.len);
}

/* ---- The message of a request ---- */

/* ELICIT_NO_INDEX if there is none, or several. */
static uint32_t sole_typed_in_field(const elicit_schema *schema) {
    uint32_t found = ELICIT_NO_INDEX;
    for (uint32_t i = 0; i < schema->names.count; i++) {
        if (field_is_typed_in(schema->fields[i])) {
            if (found != ELICIT_NO_INDEX) {
                return ELICIT_NO_INDEX;
            }
            found = i;
        }
    }
    return found;
}

static elicit_text annotation_text(const elicit_schema *schema, uint32_t index,
                                   elicit_keyword keyword) {
    const span at = elicit_field_keyword(schema->fields[index], keyword);
    return at.length != 0 ? elicit_source_string(&schema->source, at) : TEXT_OF("");
}

static bool field_shows_secret(const elicit_schema *schema, uint32_t index) {
    return elicit_asks_for_secret(span_text(schema->names.base, schema->names.names[index])) ||
           elicit_asks_for_secret(annotation_text(schema, index, ELICIT_KEYWORD_TITLE)) ||
           elicit_instructs_secret(annotation_text(schema, index, ELICIT_KEYWORD_DESCRIPTION));
}

void elicit_advise_message(call_context *context, const elicit_schema *schema, elicit_text message,
                           span at) {
    const uint32_t index =
        wants_advice(context) && schema != NULL ? sole_typed_in_field(schema) : ELICIT_NO_INDEX;
    if (index != ELICIT_NO_INDEX && elicit_instructs_secret(message) &&
        elicit_may_hold_secret(&schema->source, schema->fields[index]) &&
        !field_shows_secret(schema, index)) {
        context->field_index = index;
        context->field_name = schema_name_offset(schema, index);
        elicit_diagnose(context, CAUSE_SECRET_MESSAGE, at);
        context_leave_field(context);
    }
}
