/* Writes Python values as JSON. Unlike json.dumps, it converts nothing that JSON lacks, such as a
 * name that is no string, and its errors say where the value is. */
#ifndef PYTHON_ENCODE_H
#define PYTHON_ENCODE_H

#include <Python.h>

#include <elicit/elicit.h>

/* Start with it zeroed, and end with PyMem_Free(buffer.bytes). */
typedef struct encode_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
} encode_buffer;

/* False, with a Python exception set, for a value that JSON cannot hold. Writing stops just past
 * ELICIT_MAX_BYTES or ELICIT_MAX_DEPTH, so the library refuses such a value as it would its text.
 */
bool encode_value(encode_buffer *buffer, PyObject *value);

/* The UTF-8 of a str, which owns it. NULL, with a Python exception set, for a lone surrogate. */
const char *encode_utf8(PyObject *text, Py_ssize_t *length);

#endif
