#include "encode.h"

#include <math.h>
#include <string.h>

/* A value, and the way to it from the root. */
typedef struct value_path {
    const struct value_path *parent;
    PyObject *value;
    PyObject *name; /* Of a member; NULL for an element, which has an `index` */
    Py_ssize_t index;
    int depth; /* The containers around it */
} value_path;

/* ---- Errors -------------------------------------------------------------------------------- */

/* Raises what mcp_elicit._json.refuse makes of the cause and the path. */
static bool refuse(const value_path *path, const char *cause, PyObject *culprit) {
    PyErr_Clear();
    PyObject *const steps = PyList_New(path->depth);
    for (; steps != NULL && path->parent != NULL; path = path->parent) {
        PyList_SetItem(steps, path->depth - 1,
                       path->name != NULL ? Py_NewRef(path->name)
                                          : PyLong_FromSsize_t(path->index));
    }
    PyObject *const module = PyErr_Occurred() ? NULL : PyImport_ImportModule("mcp_elicit._json");
    if (module != NULL) {
        Py_XDECREF(PyObject_CallMethod(module, "refuse", "sOO", cause, culprit, steps));
    }
    Py_XDECREF(module);
    Py_XDECREF(steps);
    return false;
}

/* ---- Text ---------------------------------------------------------------------------------- */

static bool grow(encode_buffer *buffer, size_t more) {
    const size_t capacity = 2 * buffer->capacity + more + 2048;
    char *const bytes = PyMem_Realloc(buffer->bytes, capacity);
    if (bytes == NULL) {
        PyErr_NoMemory();
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

static inline bool put_bytes(encode_buffer *buffer, const char *bytes, size_t length) {
    if (length >= buffer->capacity - buffer->length && !grow(buffer, length)) {
        return false;
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

static inline bool put_syntax(encode_buffer *buffer, const char *syntax) {
    return put_bytes(buffer, syntax, strlen(syntax));
}

static bool is_past_limit(const encode_buffer *buffer) {
    return buffer->length > ELICIT_MAX_BYTES;
}

static bool put_escape(encode_buffer *buffer, unsigned char byte) {
    static const char short_forms[] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
                                       ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};
    static const char digits[] = "0123456789abcdef";
    const char letter = short_forms[byte];
    return letter != 0
               ? put_bytes(buffer, (const char[]){'\\', letter}, 2)
               : put_syntax(buffer, "\\u00") &&
                     put_bytes(buffer, (const char[]){digits[byte / 16], digits[byte % 16]}, 2);
}

static bool needs_escape(unsigned char byte) {
    return (byte < ' ') | (byte == '"') | (byte == '\\');
}

/* `end` if there is none. The loop over a block has no exit, so compilers vectorise it. */
static const char *next_to_escape(const char *at, const char *end) {
    enum {
        BLOCK = 16
    };
    for (; end - at >= BLOCK; at += BLOCK) {
        unsigned char count = 0;
        for (int i = 0; i < BLOCK; i++) {
            count += needs_escape((unsigned char)at[i]);
        }
        if (count != 0) {
            break;
        }
    }
    while (at < end && !needs_escape((unsigned char)*at)) {
        at++;
    }
    return at;
}

static bool put_string(encode_buffer *buffer, PyObject *string, const value_path *path) {
    Py_ssize_t length = 0;
    const char *run = PyUnicode_AsUTF8AndSize(string, &length);
    if (run == NULL) {
        return PyErr_ExceptionMatches(PyExc_UnicodeEncodeError) &&
               refuse(path, "surrogate", string);
    }
    const char *const end = run + length;
    bool is_ok = put_syntax(buffer, "\"");
    while (is_ok && run < end) {
        const char *const at = next_to_escape(run, end);
        is_ok = put_bytes(buffer, run, (size_t)(at - run)) &&
                (at == end || put_escape(buffer, (unsigned char)*at));
        run = at + 1;
    }
    return is_ok && put_syntax(buffer, "\"");
}

/* ---- Numbers ------------------------------------------------------------------------------- */

static bool put_float(encode_buffer *buffer, const value_path *path) {
    const double number = PyFloat_AsDouble(path->value);
    if (!isfinite(number)) {
        return refuse(path, "not-finite", path->value);
    }
    char *const text = PyOS_double_to_string(number, 'r', 0, Py_DTSF_ADD_DOT_0, NULL);
    const bool is_ok = text != NULL && put_syntax(buffer, text);
    PyMem_Free(text);
    return is_ok;
}

/* A Decimal or an int of any size. Since it is the last kind tried, it refuses all others. */
static bool put_decimal(encode_buffer *buffer, const value_path *path) {
    PyObject *const module = PyImport_ImportModule("mcp_elicit._json");
    PyObject *const text =
        module != NULL ? PyObject_CallMethod(module, "decimal_text", "(O)", path->value) : NULL;
    const char *const bytes = text != NULL && text != Py_None ? PyBytes_AsString(text) : NULL;
    const bool is_ok = text == Py_None ? refuse(path, "other", path->value)
                                       : bytes != NULL && put_syntax(buffer, bytes);
    Py_XDECREF(text);
    Py_XDECREF(module);
    return is_ok;
}

static bool put_integer(encode_buffer *buffer, const value_path *path) {
    int overflow = 0;
    const long long number = PyLong_AsLongLongAndOverflow(path->value, &overflow);
    if (overflow != 0) {
        return put_decimal(buffer, path);
    }
    char text[sizeof "-9223372036854775808"];
    (void)PyOS_snprintf(text, sizeof text, "%lld", number);
    return put_syntax(buffer, text);
}

/* ---- Containers ---------------------------------------------------------------------------- */

/* NOLINTBEGIN(misc-no-recursion): ELICIT_MAX_DEPTH bounds it. */

static bool put_value(encode_buffer *buffer, const value_path *path);

/* Writing a value can run Python code, which may change the container. So each child is held by a
 * reference of its own, and a length is never remembered. */
static bool put_members(encode_buffer *buffer, PyObject *dict, const value_path *path) {
    value_path child = {.parent = path, .depth = path->depth + 1};
    bool is_ok = put_syntax(buffer, "{");
    for (Py_ssize_t position = 0;
         is_ok && !is_past_limit(buffer) && PyDict_Next(dict, &position, &child.name, &child.value);
         child.index++) {
        Py_INCREF(child.name);
        Py_INCREF(child.value);
        is_ok = (PyUnicode_CheckExact(child.name) || PyUnicode_Check(child.name) ||
                 refuse(path, "name", child.name)) &&
                (child.index == 0 || put_syntax(buffer, ",")) &&
                put_string(buffer, child.name, &child) && put_syntax(buffer, ":") &&
                put_value(buffer, &child);
        Py_DECREF(child.name);
        Py_DECREF(child.value);
    }
    return is_ok && put_syntax(buffer, "}");
}

static bool put_elements(encode_buffer *buffer, PyObject *list, const value_path *path) {
    value_path child = {.parent = path, .depth = path->depth + 1};
    bool is_ok = put_syntax(buffer, "[");
    for (; is_ok && !is_past_limit(buffer) && child.index < PyList_Size(list); child.index++) {
        child.value = Py_NewRef(PyList_GetItem(list, child.index));
        is_ok = (child.index == 0 || put_syntax(buffer, ",")) && put_value(buffer, &child);
        Py_DECREF(child.value);
    }
    return is_ok && put_syntax(buffer, "]");
}

/* `type` is dict or list. Any other container is first copied into one, in its own order. */
static bool put_container(encode_buffer *buffer, PyTypeObject *type, const value_path *path) {
    for (const value_path *outer = path->parent; outer != NULL; outer = outer->parent) {
        if (outer->value == path->value) {
            return refuse(path, "cycle", path->value);
        }
    }
    if (path->depth >= ELICIT_MAX_DEPTH) {
        return put_syntax(buffer, "[]");
    }
    PyObject *const container =
        Py_IS_TYPE(path->value, type)
            ? Py_NewRef(path->value)
            : PyObject_CallFunctionObjArgs((PyObject *)type, path->value, NULL);
    const bool is_ok = container != NULL &&
                       (type == &PyDict_Type ? put_members : put_elements)(buffer, container, path);
    Py_XDECREF(container);
    return is_ok;
}

static bool put_value(encode_buffer *buffer, const value_path *path) {
    PyObject *const value = path->value;
    const unsigned long kind = PyType_GetFlags(Py_TYPE(value));
    if (kind & Py_TPFLAGS_UNICODE_SUBCLASS) {
        return put_string(buffer, value, path);
    }
    if ((kind & Py_TPFLAGS_DICT_SUBCLASS) || Py_IS_TYPE(value, &PyDictProxy_Type)) {
        return put_container(buffer, &PyDict_Type, path);
    }
    if (kind & (Py_TPFLAGS_LIST_SUBCLASS | Py_TPFLAGS_TUPLE_SUBCLASS)) {
        return put_container(buffer, &PyList_Type, path);
    }
    if (value == Py_None) {
        return put_syntax(buffer, "null");
    }
    if (PyBool_Check(value)) {
        return put_syntax(buffer, value == Py_True ? "true" : "false");
    }
    if (kind & Py_TPFLAGS_LONG_SUBCLASS) {
        return put_integer(buffer, path);
    }
    return PyFloat_Check(value) ? put_float(buffer, path) : put_decimal(buffer, path);
}

/* NOLINTEND(misc-no-recursion) */

bool encode_value(encode_buffer *buffer, PyObject *value) {
    return put_value(buffer, &(value_path){.value = value});
}

const char *encode_utf8(PyObject *text, Py_ssize_t *length) {
    const char *const bytes = PyUnicode_AsUTF8AndSize(text, length);
    if (bytes == NULL && PyErr_ExceptionMatches(PyExc_UnicodeEncodeError)) {
        refuse(&(value_path){.value = text}, "surrogate-in-text", text);
    }
    return bytes;
}
