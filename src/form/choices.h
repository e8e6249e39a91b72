/* The check of a multiple choice against its field. Answers, defaults and typed values all come
 * here. An answer adds its choices as it reads them, so that it can place each diagnostic. */
#ifndef ELICIT_FORM_CHOICES_H
#define ELICIT_FORM_CHOICES_H

#include "form/field.h"
#include "report/context.h"

typedef struct choice_check {
    const form_field *field;
    uint64_t *chosen; /* A bit for each option */
    uint64_t few[4];  /* Those bits, if they fit */
    uint32_t count;
} choice_check;

typedef enum choice_result {
    CHOICE_NEW,
    CHOICE_REPEATED,
    CHOICE_UNKNOWN
} choice_result;

/* It may take scratch, which the caller releases. False if the call has halted for lack of it. */
static inline bool choices_open(choice_check *check, call_context *context,
                                const form_field *field) {
    const size_t bytes = bitset_words(field->options->keys.count) * sizeof(uint64_t);
    *check = (choice_check){.field = field, .chosen = check->few};
    if (UNLIKELY(bytes > sizeof check->few)) {
        check->chosen = context_scratch(context, bytes);
        if (check->chosen == NULL) {
            return false;
        }
        memset(check->chosen, 0, bytes);
    }
    return true;
}

/* `option` is any number, such as ELICIT_NO_INDEX. */
static HOT_INLINE choice_result choices_add(choice_check *check, uint32_t option) {
    check->count++;
    if (UNLIKELY(option >= check->field->options->keys.count)) {
        return CHOICE_UNKNOWN;
    }
    if (UNLIKELY(bitset_has(check->chosen, option))) {
        return CHOICE_REPEATED;
    }
    bitset_add(check->chosen, option);
    return CHOICE_NEW;
}

ASSERT_KNOWS_UP_TO(ITEMS, ARRAY_KEYWORDS, "check a list of choices against it");

/* The keyword that one choice breaks, if any. */
static inline keyword_set choice_breaks(const form_field *field, choice_result result) {
    switch (result) {
    case CHOICE_REPEATED: return field->keywords & KEYWORD_BIT(UNIQUE_ITEMS);
    case CHOICE_UNKNOWN: return keyword_bit(field->options->keyword);
    default: return 0;
    }
}

/* The keyword that the number of choices breaks, if any. */
static inline keyword_set choices_count_breaks(const choice_check *check) {
    return (check->count < check->field->least ? KEYWORD_BIT(MIN_ITEMS) : 0) |
           (check->count > check->field->most ? KEYWORD_BIT(MAX_ITEMS) : 0);
}

/* All of the above for an array of options: the keywords that it breaks. */
keyword_set elicit_check_choices(call_context *context, const form_field *field,
                                 const uint32_t *choices, uint32_t count);

#endif
