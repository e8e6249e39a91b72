/* Writes into the caller's buffer. It counts on when the buffer is full, so one pass gives the size
 * that is needed. */
#ifndef ELICIT_JSON_WRITER_H
#define ELICIT_JSON_WRITER_H

#include "base/base.h"

typedef struct writer {
    char *buffer;
    size_t size;
    size_t length; /* Of the whole output, which may be more than fits */
    size_t *needed;
    char last; /* The last byte, whether or not it fitted */
} writer;

/* Empties the buffer and zeroes `*needed`, which may be NULL. False if the buffer is misused. */
bool elicit_writer_open(writer *out, char *buffer, size_t size, size_t *needed);

/* Terminates text for people. If it does not fit, the whole characters that do are left. */
elicit_status elicit_writer_close_text(writer *out);

/* Terminates JSON. If it does not fit, the buffer is left empty: half a document is no use. */
elicit_status elicit_writer_close_json(writer *out);

/* Leaves the buffer empty, after a failure. */
void elicit_writer_abandon(writer *out);

void elicit_write_byte(writer *out, char byte);
void elicit_write_text(writer *out, elicit_text text);
void elicit_write_raw(writer *out, const char *string);
void elicit_write_unsigned(writer *out, uint64_t number);
void elicit_write_integer(writer *out, int64_t number);

/* In at least that many digits. */
void elicit_write_hex(writer *out, uint32_t number, uint32_t digits);

/* A JSON string of valid UTF-8, with its quotes; and the same without them. */
void elicit_write_string(writer *out, elicit_text text);
void elicit_write_escaped(writer *out, elicit_text text);

/* A comma, unless this is the first item of an object or an array. */
void elicit_write_comma(writer *out);

/* That comma, and `"name":`. */
void elicit_write_key(writer *out, const char *name);

/* Valid JSON, less the white space between its tokens. */
void elicit_write_compact(writer *out, elicit_text json);

#endif
