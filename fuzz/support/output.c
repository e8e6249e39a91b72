#include "support/output.h"

#include "support/unicode.h"

#include <string.h>

static void set_buffer(output *self, size_t size) {
    self->buffer = memset(allocate(size), '?', size);
    self->size = size;
}

static void check_short_call(output *self) {
    REQUIRE(self->status == self->first_status);
    REQUIRE(self->status != ELICIT_NO_MEMORY || self->needed == self->first_needed);
    REQUIRE(self->size == 0 || memchr(self->buffer, '\0', self->size) != NULL);
    self->cut = elicit_string(self->size != 0 ? self->buffer : "");
}

static void check_exact_call(output *self) {
    REQUIRE(self->status <= ELICIT_UNCHECKED && self->needed == self->size);
    REQUIRE(self->buffer[self->size - 1] == '\0');
    self->text = (elicit_text){self->buffer, self->size - 1};
    REQUIRE(is_utf8(self->text) && is_utf8(self->cut));
    REQUIRE(memcmp(self->cut.ptr, self->buffer, self->cut.len) == 0);
}

bool output_next(output *self) {
    const bool needs_buffer = self->first_status == ELICIT_NO_MEMORY;
    switch (self->calls++) {
    case 0: return true;
    case 1:
        REQUIRE(self->status > ELICIT_UNCHECKED);
        REQUIRE(self->status != ELICIT_NO_MEMORY || self->needed != 0);
        self->first_status = self->status;
        self->first_needed = self->needed;
        set_buffer(self, self->status == ELICIT_NO_MEMORY ? random_below(self->needed) : 64);
        return true;
    case 2:
        check_short_call(self);
        REQUIRE(needs_buffer || self->cut.len == 0);
        set_buffer(self, self->first_needed);
        return needs_buffer;
    default: check_exact_call(self); return false;
    }
}
