/* Runs tables of schemas and answers through the library.
 *
 * In the tables, an apostrophe stands for a double quote. What a call gave is written as its status
 * and then each diagnostic, as in "invalid required@ type@/age": the code, "~" before it if it is a
 * warning, and the JSON Pointer after it where the table gives any. */
#ifndef TESTS_SUPPORT_FORMS_H
#define TESTS_SUPPORT_FORMS_H

#include <elicit/form.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define FORM(fields) "{'type':'object','properties':{" fields "}}"
#define FORM_AND(fields, members) "{'type':'object','properties':{" fields "}," members "}"
#define FIELD(members) FORM("'f':{" members "}")
#define CHOICES(members)                                                                           \
    FIELD("'type':'array','items':{'type':'string','enum':['a','b','c']}" members)

/* A copy with double quotes for apostrophes. It lasts for the next 64 calls. */
elicit_text quoted(const char *json);

/* A copy that ends where readable memory ends, or starts where it starts. It lasts until the next
 * call, and cannot be written. */
elicit_text before_guard_page(elicit_text text);
elicit_text after_guard_page(elicit_text text);

/* The call under test. */
typedef elicit_status document_call(const void *subject, elicit_text json, elicit_arena *arena,
                                    elicit_report *report);

document_call call_compile;         /* The subject is the options, or NULL */
document_call call_validate;        /* The subject is the schema; reading must give the same */
document_call call_validate_result; /* It also checks that reading gives the same */

/* Checks the outcome; and that the status is the same with no report, that a shorter arena of every
 * size and alignment changes it only to ELICIT_NO_MEMORY, that a failure keeps nothing, and that
 * each diagnostic lies inside its documents and can be described. */
void expect_outcome(document_call *call, const void *subject, elicit_text json, elicit_text schema,
                    const char *expected);

typedef struct schema_case {
    const char *schema;
    const char *outcome;
} schema_case;

typedef struct answer_case {
    const char *schema;
    const char *answer;
    const char *outcome;
} answer_case;

void expect_schemas(const schema_case *cases, size_t count, const elicit_options *options);

/* Runs each row twice: as compiled, and with the shortcuts of its fields turned off. */
void expect_answers(document_call *call, const answer_case *cases, size_t count,
                    const elicit_options *options);

/* Compiles a schema that must be good. It lasts until the next call. */
const elicit_schema *compiled(const char *schema, const elicit_options *options);

/* The schema is one that `compiled` gave. */
void turn_off_shortcuts(const elicit_schema *schema);

/* An empty arena of 1 MiB, which lasts until the next call. */
elicit_arena *spare_arena(void);

/* A stand-in for a regular expression engine: the pattern is a prefix, and "?" makes it give up. */
elicit_match match_prefix(void *context, elicit_text pattern, elicit_text subject, uint64_t *work);

/* With NULL, the text must be absent. */
void assert_text(elicit_text text, const char *expected);

/* A text of any size, for documents that are built. */
typedef struct growing {
    char *bytes;
    size_t length;
    size_t capacity;
} growing;

void grow(growing *text, const char *piece, size_t times);
void grow_number(growing *text, const char *before, size_t number, const char *after);
elicit_text grown(const growing *text);
void grow_free(growing *text);

/* The next of a fixed sequence of numbers below `limit`. */
uint32_t draw(uint64_t *seed, uint32_t limit);

#endif
