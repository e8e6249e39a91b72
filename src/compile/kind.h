/* Decides what kind of field a node describes, and which options it has. */
#ifndef ELICIT_COMPILE_KIND_H
#define ELICIT_COMPILE_KIND_H

#include "compile/draft.h"

void elicit_draft_decide_kind(schema_compiler *compiler, field_draft *draft);

#endif
