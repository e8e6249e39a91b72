/* The generators of <elicit/generate.h>, with a growing buffer and a selection.
 *
 *     cli_case next = {0};
 *     cli_walk walk = cli_walk_begin(schema, ELICIT_GENERATE_RESULT, &selection);
 *     while (cli_walk_next(&walk, &next)) { ... cli_buffer_text(&next.document), next.label ... }
 *     cli_walk_free(&walk);
 *     cli_buffer_free(&next.document);
 */
#ifndef CLI_CASES_CASES_H
#define CLI_CASES_CASES_H

#include "base/buffer.h"
#include "base/table.h"
#include "selection.h"

typedef struct cli_case {
    cli_buffer document;
    elicit_label label;
    /* Why no case came: the generator's status, with the field in `label`, or ELICIT_OK if the walk
     * is over or the selection has none. */
    elicit_status failure;
} cli_case;

typedef enum cli_case_kind {
    CLI_CASE_SCHEMA,
    CLI_CASE_ANSWER,
    CLI_CASE_RESPONSE,
    CLI_CASE_REQUEST
} cli_case_kind;

/* What to generate. It borrows all that it points to. */
typedef struct cli_generator {
    cli_case_kind kind;
    uint32_t flags; /* Of elicit_generate_flag */
    const cli_selection *selection;
    const elicit_schema *schema;   /* For answers and responses */
    const elicit_options *options; /* For schemas and requests */
    uint32_t id;                   /* For requests and responses */
} cli_generator;

/* Makes the random case of this seed and index. It draws again while a case is not selected or a
 * pattern finds no match, and gives false after 2,000 draws. */
bool cli_case_draw(cli_case *out, const cli_generator *generator, uint64_t seed, uint64_t index);

/* The name of the field that the label names; a NULL `ptr` if it names none or `schema` is NULL. */
elicit_text cli_case_field_name(const cli_case *generated, const elicit_schema *schema);

/* Where a case came from. */
typedef struct cli_case_origin {
    uint64_t seed;
    uint32_t index;
    const elicit_schema *schema; /* NULL unless the case is an answer */
    elicit_text form;            /* Empty, or that schema's text, to be written with the answer */
} cli_case_origin;

/* Writes a line of JSON that has the case's label and its document. */
void cli_put_labelled_case(FILE *stream, const cli_case *generated, const cli_case_origin *origin);

/* A generated schema with an answer to it. All zero is empty. */
typedef struct cli_pair {
    cli_case form;
    heap_arena heap; /* For the compiled form */
} cli_pair;

/* Draws a valid form, and then a random answer to it. `answers->schema` is set to that form, and
 * lasts until the next call. The answer's label has the traits of both. */
bool cli_pair_draw(cli_case *out, cli_pair *pair, cli_generator *answers, uint64_t seed,
                   uint32_t index);
void cli_pair_free(cli_pair *pair);

typedef struct cli_walk {
    cli_generator generator;
    elicit_source source;
    cli_table seen;
} cli_walk;

/* The selected cases of elicit_source_walk, each once: the valid ones, or with
 * ELICIT_GENERATE_INVALID the invalid ones. Each is as small as it can be. */
cli_walk cli_walk_begin(const elicit_schema *schema, uint32_t flags,
                        const cli_selection *selection);
bool cli_walk_next(cli_walk *walk, cli_case *out);

/* For shrinking: the next case with the code and the field of `like`. If `like` is valid and names
 * no field, as a random answer's label does, that is the next with its action. */
bool cli_walk_next_like(cli_walk *walk, cli_case *out, const elicit_label *like);
void cli_walk_free(cli_walk *walk);

#endif
