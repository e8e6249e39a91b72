/* Steps over white space, which is mostly indentation. */
#include "json/cursor.h"
#include "json/simd/vector.h"

uint32_t elicit_json_skip_space(const json_cursor *cursor) {
    uint32_t at = cursor->at;
    while (at < cursor->length && json_is_space(cursor->text[at])) {
        at++;
#ifdef ELICIT_VECTORS
        if (cursor->length - at >= VECTOR_BYTES) {
            at += lowest_bit(~vector_bits(vector_spaces(vector_load(cursor->text + at))));
        }
#endif
    }
    return at;
}
