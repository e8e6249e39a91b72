/* Turns a stream of UTF-8, UTF-16 or UTF-32 into UTF-8. */
#ifndef CLI_INPUT_ENCODING_H
#define CLI_INPUT_ENCODING_H

#include "base/buffer.h"

/* All zero until the first bytes have shown what it is. */
typedef struct cli_encoding {
    unsigned unit_bytes;
    bool big_endian;
} cli_encoding;

/* Moves the whole characters of `raw` into `utf8`, which is empty; at the end of the stream, all
 * of `raw`. A broken character becomes a byte that is not UTF-8, for the library to report. */
void cli_decode(cli_encoding *encoding, cli_buffer *raw, bool at_end, cli_buffer *utf8);

#endif
