/* Runs tables of messages through <elicit/message.h>. */
#ifndef TESTS_SUPPORT_MESSAGES_H
#define TESTS_SUPPORT_MESSAGES_H

#include <elicit/message.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* JSON written as it is, with no quotes to escape. */
#define MSG(...) #__VA_ARGS__
#define EMPTY_FORM "\"requestedSchema\":{\"type\":\"object\",\"properties\":{}}"

typedef enum revision_set {
    IN_06 = 1, /* 2025-06-18 */
    IN_11 = 2, /* 2025-11-25 */
    IN_26 = 4, /* 2026-07-28 */
    IN_2025 = IN_06 | IN_11,
    SINCE_11 = IN_11 | IN_26,
    IN_ALL = IN_06 | SINCE_11
} revision_set;

typedef struct message_case {
    revision_set revisions;
    const char *json;
    const char *findings; /* Each as CODE@POINTER, with spaces between */
} message_case;

/* The call under test. `subject` is what check_messages was given. */
typedef elicit_status message_reader(const void *subject, elicit_text json,
                                     const elicit_options *options, elicit_arena *arena,
                                     elicit_report *report);

/* Checks the findings under each revision; and that the status is the same with no report, that a
 * smaller arena changes it only to ELICIT_NO_MEMORY, and that a failure keeps nothing. */
void check_messages(message_reader *read, const void *subject, const message_case *cases,
                    size_t count);
#define CHECK_MESSAGES(read, subject, cases)                                                       \
    check_messages(read, subject, cases, sizeof(cases) / sizeof((cases)[0]))

/* An empty arena, which lasts until the next call. */
elicit_arena *message_arena(void);

/* With NULL, the text must be absent. */
void assert_message_text(elicit_text text, const char *expected);

#endif
