/* Hands the content of an answer to flat_accepts, as the Python values that it is. */
#ifndef PYTHON_VALUES_H
#define PYTHON_VALUES_H

#include <Python.h>

#include "bindings/flat.h"

/* True only for valid content that would get no diagnostic. False says nothing, as for a subclass
 * or a Decimal. It runs no Python code, and leaves no exception set. */
bool values_are_valid_content(const flat_form *form, PyObject *content);

/* The same for a result that has exactly the action "accept" and its content. */
bool values_are_valid_accept(const flat_form *form, PyObject *result);

#endif
