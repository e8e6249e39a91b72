#include "translator.h"

#include <stdlib.h>

void elicit_pcre2_put(translator *t, const char *text) {
    translation *out = t->out;
    const size_t length = strlen(text);
    if (out->capacity - out->length <= length) {
        const size_t capacity = 2 * out->capacity + length + 256;
        char *grown = realloc(out->text, capacity);
        if (grown == NULL) {
            t->failed = true;
            return;
        }
        out->text = grown;
        out->capacity = capacity;
    }
    memcpy(out->text + out->length, text, length + 1);
    out->length += length;
}
