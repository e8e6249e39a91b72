/* The class mcp_elicit._core.CompiledForm, which mcp_elicit.Form extends. */
#ifndef PYTHON_FORM_H
#define PYTHON_FORM_H

#include "calls.h"

/* False, with a Python exception set, if the class could not be added. */
bool form_add_class(PyObject *module);

/* An instance of `type`, which extends CompiledForm. It owns `form`. If there is no memory, this
 * frees `form` and gives NULL. */
PyObject *form_wrap(PyTypeObject *type, const module_state *state, flat_form *form);

#endif
