/* The property of an emitted reader: on any text it agrees with the library, values included. */
#ifndef ELICIT_FUZZ_EMITTED_H
#define ELICIT_FUZZ_EMITTED_H

#include <elicit/form.h>

/* Where a field is in its struct. These come from the struct's own declaration, not its tables. */
typedef struct struct_member {
    size_t offset;
    size_t size;
    size_t presence; /* The offset of its flag, or NO_FLAG */
    const elicit_text *values;
} struct_member;

#define NO_FLAG SIZE_MAX
#define MEMBER_AT(form, member) offsetof(form, member), sizeof(((form *)NULL)->member)

/* Reads a result, or with no `action` bare content. `options` may be NULL. */
typedef elicit_status emitted_read(elicit_action *action, void *out, elicit_text text,
                                   const elicit_options *options, elicit_arena *arena,
                                   elicit_report *report);

typedef struct emitted_form {
    const elicit_text *schema;
    size_t size;
    emitted_read *read;
    size_t (*arena_size)(size_t answer_bytes);
    const struct_member *members; /* One for each field */
} emitted_form;

/* Defines FORM_emitted, from the array FORM_members. */
#define EMITTED_FORM(form, ARENA_SIZE)                                                             \
    static elicit_status form##_any_read(elicit_action *action, void *out, elicit_text text,       \
                                         const elicit_options *options, elicit_arena *arena,       \
                                         elicit_report *report) {                                  \
        if (options != NULL) {                                                                     \
            return action != NULL ? form##_read_with(action, out, text, options, arena, report)    \
                                  : form##_read_content_with(out, text, options, arena, report);   \
        }                                                                                          \
        return action != NULL ? form##_read(action, out, text, arena, report)                      \
                              : form##_read_content(out, text, arena, report);                     \
    }                                                                                              \
    static size_t form##_arena_size(size_t answer_bytes) {                                         \
        return ARENA_SIZE(answer_bytes);                                                           \
    }                                                                                              \
    static const emitted_form form##_emitted = {&form##_schema, sizeof(form), form##_any_read,     \
                                                form##_arena_size, form##_members}

/* Checks the text both as a result and as content. Gives the better of the two statuses. */
elicit_status check_emitted(const emitted_form *form, elicit_text text,
                            const elicit_options *options);

#endif
