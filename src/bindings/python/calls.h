/* What the module's functions and the methods of a form share: its state, the reading of arguments,
 * and the making of replies.
 *
 * The module has one workspace, which the GIL guards. No Python code may run between setting its
 * unit and copying its reply. */
#ifndef PYTHON_CALLS_H
#define PYTHON_CALLS_H

#include "encode.h"

#include "bindings/flat.h"

typedef struct module_state {
    flat_workspace *workspace;
    /* From mcp_elicit._verdicts */
    PyObject *valid;
    PyObject *accepted;
    PyObject *answer_verdict;
} module_state;

flat_workspace *workspace_of(const module_state *state, verdict_unit unit);

/* The JSON text of an argument. */
typedef struct document {
    elicit_text text;
    verdict_unit unit;
    encode_buffer buffer; /* Holds the text of a native value */
} document;

void document_free(document *self);

/* Converters for "O&". These two give a document, which the caller frees. The first takes a str or
 * bytes as JSON text, and the second takes whatever it gets as a value. */
int to_document(PyObject *object, void *out);
int to_value(PyObject *object, void *out);
/* An elicit_text that borrows a str. */
int to_text(PyObject *object, void *out);
/* The elicit_options of the tuple `Options` in _core.pyi. */
int to_options(PyObject *object, void *out);

/* The tuple `Reply` in _core.pyi. */
PyObject *from_reply(flat_reply reply);

#endif
