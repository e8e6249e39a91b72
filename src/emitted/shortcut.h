/* Accepts and stores the values that are plainly right. A shortcut that fails has done nothing and
 * says nothing: the field's reader then decides. A build for size takes none. */
#ifndef ELICIT_EMITTED_SHORTCUT_H
#define ELICIT_EMITTED_SHORTCUT_H

#include "emitted/state.h"

/* Most answers come in the order of their form, so the field after the last one is tried first. */
static HOT_INLINE uint32_t emitted_find_plain(const elicit_emitted_form *form, elicit_text name,
                                              uint32_t next) {
    return LIKELY(next < form->field_count && form->names->texts[next].len == name.len &&
                  bytes_equal(form->names->texts[next].ptr, name.ptr, name.len))
               ? next
               : emitted_recognise(form->names, name);
}

/* Reads on for as long as each member takes a shortcut. */
void elicit_emitted_plain_members(elicit_emitted_state *state);

#endif
