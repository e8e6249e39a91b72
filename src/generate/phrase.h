/* Strings: making them to a length, a format or a pattern, and writing them as JSON. */
#ifndef ELICIT_GENERATE_PHRASE_H
#define ELICIT_GENERATE_PHRASE_H

#include <elicit/form.h>

#include "generate/draft.h"

enum {
    PHRASE_ROOM = 1024
};

/* Decoded text. One run of a repeated character may lie outside the room, so it has any length. */
typedef struct phrase {
    char bytes[PHRASE_ROOM];
    uint32_t length;
    uint32_t points; /* In all, the run included */
    uint32_t run_at;
    uint32_t run_point;
    uint32_t run_count;
} phrase;

static inline void phrase_clear(phrase *text) {
    text->length = text->points = text->run_at = text->run_point = text->run_count = 0;
}

/* All of the text, if `run_count` is 0. */
static inline elicit_text phrase_text(const phrase *text) {
    return (elicit_text){text->bytes, text->length};
}

/* Each appends, and gives false if there is no room. `escaped` is the inside of a JSON string. */
bool elicit_phrase_add(phrase *text, uint32_t point);
bool elicit_phrase_copy(phrase *text, elicit_text more);
bool elicit_phrase_spell(phrase *text, const char *escaped);

/* Appends `point` until there are `points` in all, leaving room for a short ending. */
void elicit_phrase_pad(phrase *text, uint32_t point, uint32_t points);

/* Makes `text` differ from `original` as little as it can: in the case of a letter, or else by
 * `suffix`. False if there is no room. */
bool elicit_phrase_near(phrase *text, elicit_text original, bool by_case, const char *suffix);

/* Each replaces `text`. Any text of this many code points: */
void elicit_phrase_any(json_draft *d, phrase *text, uint32_t points);

/* The length nearest to `points`, from `low` to `high`, that the format allows. False if none. */
bool elicit_phrase_fit(uint32_t *points, elicit_format format, uint32_t low, uint32_t high);

/* Text in the format, of a length that it allows, or with 0 of whatever length comes. */
void elicit_phrase_in_format(json_draft *d, phrase *text, elicit_format format, uint32_t points);

/* Text that narrowly misses the format. */
void elicit_phrase_off_format(json_draft *d, phrase *text, elicit_format format);

/* A guess at a match, of about this many code points. Only an engine can confirm it. */
void elicit_phrase_for_pattern(json_draft *d, phrase *text, elicit_text pattern, uint32_t points);

/* Each writes a JSON string, now and then with needless escapes. Whatever could break a line or
 * disturb a terminal is always escaped. */
void elicit_draft_text(json_draft *d, elicit_text text);
void elicit_draft_phrase(json_draft *d, const phrase *text);
void elicit_draft_spelt(json_draft *d, const char *escaped);

/* Writes a message, a title or a description: plain, or awkward to show. */
void elicit_draft_prose(json_draft *d);

#endif
