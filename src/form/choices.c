#include "form/choices.h"

keyword_set elicit_check_choices(call_context *context, const form_field *field,
                                 const uint32_t *choices, uint32_t count) {
    const scratch_mark mark = context_mark(context);
    keyword_set broken = 0;
    choice_check check;
    if (choices_open(&check, context, field)) {
        for (uint32_t i = 0; i < count; i++) {
            broken |= choice_breaks(field, choices_add(&check, choices[i]));
        }
        broken |= choices_count_breaks(&check);
    }
    context_release(context, mark);
    return broken;
}
