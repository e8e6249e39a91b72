/* What the builders of <elicit/write.h> share. Each writes into the caller's buffer, has the output
 * checked by the code that reads it, and spoils it if that refuses it.
 *
 *     if (!elicit_builder_open(&builder, ...)) { return ELICIT_BAD_ARGUMENT; }
 *     ...write to builder.out...
 *     if (elicit_builder_written(&builder)) { builder.status = ...check builder_text()... }
 *     return elicit_builder_close(&builder); */
#ifndef ELICIT_WRITE_BUILDER_H
#define ELICIT_WRITE_BUILDER_H

#include "json/writer.h"

typedef struct json_builder {
    writer out;
    elicit_arena *arena;
    elicit_report *report;
    size_t mark;
    elicit_status status;
    elicit_text bad_part; /* The first JSON from the caller that is none, if that is the status */
    bool has_bad_part;
} json_builder;

static inline elicit_text builder_text(const json_builder *builder) {
    return (elicit_text){builder->out.buffer, builder->out.length};
}

static inline bool reserved_is_zero(const uintptr_t *words, size_t count) {
    uintptr_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= words[i];
    }
    return bits == 0;
}

/* Empties the buffer and the report. False if an argument is misused. */
bool elicit_builder_open(json_builder *builder, elicit_arena *arena, elicit_report *report,
                         char *buffer, size_t size, size_t *needed);

/* Whether JSON from the caller is one value, and all before it was too. If not, the call fails. */
bool elicit_builder_accept(json_builder *builder, elicit_text json);

/* Writes `"name":json` after that check, unless `json` is left out. */
void elicit_builder_member(json_builder *builder, const char *name, elicit_text json);

/* Ends the writing. True if the whole output is in the buffer, and is yet to be checked. */
bool elicit_builder_written(json_builder *builder);

/* Gives the status, and rewinds the arena. */
elicit_status elicit_builder_close(json_builder *builder);

#endif
