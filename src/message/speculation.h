/* How a message is read in one pass.
 *
 * Whether a `requestedSchema` is a form to compile depends on members that may come after it, such
 * as `method`. The first pass speculates that it is, and reads it where it stands. When the rules
 * later ask for that value, they confirm the speculation. If one is never confirmed, or the call
 * halts, all is undone and a second pass does not speculate: it passes over each value, and goes
 * back when asked.
 *
 *     if (elicit_reader_open(&reader, json, &settings, arena, report)) {
 *         do {
 *             ...read the document...
 *         } while (reader_must_repeat(&reader));
 *     }
 *     return context_close(&reader.context, true);
 *
 * So what a call gives never depends on speculation, and only a wrong speculation or a halt costs
 * a second pass. */
#ifndef ELICIT_MESSAGE_SPECULATION_H
#define ELICIT_MESSAGE_SPECULATION_H

#include "message/members.h"

typedef struct message_reader {
    call_context context;
    elicit_text json;
    uint32_t unconfirmed; /* Speculations */
    bool may_speculate;
} message_reader;

/* All zero until a value has been read on speculation. */
typedef struct speculation {
    uint32_t offset; /* Of that value */
    bool exists;
} speculation;

/* As context_open. */
bool elicit_reader_open(message_reader *reader, elicit_text json, const call_settings *settings,
                        elicit_arena *arena, elicit_report *report);

/* Which of `names` a reader may still speculate on: each speculation is for one value. */
static inline member_set speculation_wants(const message_reader *reader, const speculation *early,
                                           member_set names) {
    return reader->may_speculate && !early->exists ? names : 0;
}

/* The caller goes on to read the value at the cursor. */
static inline void speculation_begin(message_reader *reader, speculation *early) {
    *early = (speculation){json_ahead(&reader->context.cursor), true};
    reader->unconfirmed++;
}

/* True if the member has been read on this speculation. Otherwise the cursor goes back to the
 * member, for the caller to read it now. */
static inline bool speculation_confirm(message_reader *reader, const speculation *early,
                                       message_member member) {
    if (LIKELY(early->exists && early->offset == member.at.offset)) {
        reader->unconfirmed--;
        return true;
    }
    json_revisit(&reader->context.cursor, member.at.offset);
    return false;
}

/* For a caller that knows that the value is the one that the rules would ask for. */
static inline void speculation_holds(message_reader *reader, const speculation *early) {
    reader->unconfirmed -= early->exists;
}

COLD void elicit_reader_restart(message_reader *reader);

/* After a pass: whether it has been undone, and the second must follow. An error of syntax is the
 * same in both. */
static inline bool reader_must_repeat(message_reader *reader) {
    const json_error error = reader->context.cursor.error;
    if (LIKELY(error == JSON_OK ? reader->unconfirmed == 0 : error != JSON_STOPPED) ||
        !reader->may_speculate) {
        return false;
    }
    elicit_reader_restart(reader);
    return true;
}

#endif
