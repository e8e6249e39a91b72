/* Decodes the strings of a document that a call keeps. */
#ifndef ELICIT_SCHEMA_SOURCE_H
#define ELICIT_SCHEMA_SOURCE_H

#include "report/job.h"
#include "value/field.h"

/* Comes right after job_open. Under ELICIT_COPY, the job reads a kept copy of its text from here
 * on. False if the job has halted. */
bool elicit_source_open(source *from, job *task);

/* Decodes a string, given by its span with quotes. The text lives as long as what the job keeps,
 * and is empty if the job halts. The first string with an escape keeps a copy of the whole text. */
elicit_text elicit_source_decode(source *from, job *task, span string);

/* The same for a token, as a span of `from->decoded`. */
static HOT_INLINE span source_admit(source *from, job *task, json_token string) {
    span inside = json_inside(string.at);
    if (UNLIKELY(string.escaped)) {
        inside.length = (uint32_t)elicit_source_decode(from, task, string.at).len;
    }
    return inside;
}

/* The span with quotes of the string that was decoded to `inside`. */
span elicit_source_quoted(const source *from, span inside);

#endif
