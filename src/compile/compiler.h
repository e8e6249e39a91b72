/* The state of compiling one schema. docs/architecture.md lists the stages. */
#ifndef ELICIT_COMPILE_COMPILER_H
#define ELICIT_COMPILE_COMPILER_H

#include "compile/source.h"

typedef struct field_draft field_draft;
typedef struct definition_table definition_table;
typedef struct schema_compiler schema_compiler;

/* Sees each field that has no error, after its diagnostics. It leaves the cursor where it was. */
typedef void field_visitor(schema_compiler *compiler, const field_draft *draft);

struct schema_compiler {
    call_context *context;
    schema_source *source;
    json_place start;              /* Before the root */
    definition_table *definitions; /* NULL until the first reference */
    field_visitor *visit;
    void *visitor_data;
};

#endif
