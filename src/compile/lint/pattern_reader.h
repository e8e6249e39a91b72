/* The state of checking one pattern's syntax: pattern.c reads its structure, and pattern_atom.c its
 * escapes and classes. */
#ifndef ELICIT_COMPILE_LINT_PATTERN_READER_H
#define ELICIT_COMPILE_LINT_PATTERN_READER_H

#include "report/cause.h"

typedef struct pattern_reader {
    elicit_text text;
    size_t at;
    size_t start;   /* Of the term or the member of a class that is being read, or that failed */
    cause_id cause; /* Of the first error */
} pattern_reader;

/* Skips to the end, which stops every loop. */
static inline void pattern_fail(pattern_reader *reader, cause_id cause) {
    reader->cause = reader->cause == CAUSE_NONE ? cause : reader->cause;
    reader->at = reader->text.len;
}

/* The byte that is `ahead` of the next one; NUL past the end. */
static inline char pattern_peek(const pattern_reader *reader, size_t ahead) {
    return (char)(reader->text.len - reader->at > ahead ? reader->text.ptr[reader->at + ahead] : 0);
}

static inline bool pattern_take(pattern_reader *reader, char byte) {
    const bool found = pattern_peek(reader, 0) == byte;
    reader->at += found;
    return found;
}

/* Reads a character, an escape or a class, but no backreference or assertion. */
void elicit_pattern_atom(pattern_reader *reader);

/* Reads a group's name and its ">", and gives a hash of the name's code points. */
uint64_t elicit_pattern_name(pattern_reader *reader);

#endif
