#include "values.h"

#include <string.h>

enum {
    /* PyUnicode_AsUTF8AndSize would leave a second copy in a str for as long as it lives, and a
     * long one is faster without that. */
    LONGEST_BORROWED = 512
};

typedef struct value_list {
    size_t count;
    size_t copy_count;
    PyObject *copies[FLAT_MOST_VALUES]; /* The bytes of each long str */
    flat_value values[FLAT_MOST_VALUES];
} value_list;

/* The str owns the text. */
static bool read_str(elicit_text *out, PyObject *object) {
    if (!PyUnicode_CheckExact(object)) {
        return false;
    }
    Py_ssize_t length = 0;
    out->ptr = PyUnicode_AsUTF8AndSize(object, &length);
    out->len = (size_t)length;
    if (out->ptr == NULL) {
        PyErr_Clear();
    }
    return out->ptr != NULL;
}

static bool copy_str(elicit_text *out, value_list *list, PyObject *object) {
    PyObject *const copy = PyUnicode_AsUTF8String(object);
    if (copy == NULL) {
        PyErr_Clear();
        return false;
    }
    list->copies[list->copy_count++] = copy;
    *out = (elicit_text){PyBytes_AsString(copy), (size_t)PyBytes_Size(copy)};
    return true;
}

static bool add_elements(value_list *list, flat_value *member, PyObject *elements) {
    const Py_ssize_t count = PyList_Size(elements);
    if ((size_t)count > FLAT_MOST_VALUES - list->count) {
        return false;
    }
    member->kind = FLAT_LIST;
    member->count = (uint32_t)count;
    for (Py_ssize_t i = 0; i < count; i++) {
        flat_value *const element = &list->values[list->count++];
        element->kind = FLAT_STRING;
        if (!read_str(&element->string, PyList_GetItem(elements, i))) {
            return false;
        }
    }
    return true;
}

static bool add_member(value_list *list, uint32_t field, PyObject *value) {
    flat_value *const member = &list->values[list->count++];
    member->field = field;
    if (PyUnicode_CheckExact(value)) {
        member->kind = FLAT_STRING;
        return PyUnicode_GetLength(value) > LONGEST_BORROWED
                   ? copy_str(&member->string, list, value)
                   : read_str(&member->string, value);
    }
    if (PyBool_Check(value)) {
        member->kind = FLAT_BOOLEAN;
        member->boolean = value == Py_True;
        return true;
    }
    member->kind = FLAT_NUMBER;
    if (PyLong_CheckExact(value)) {
        /* flat_accepts takes no number that is large enough for this conversion to round it. */
        int overflow = 0;
        member->number = (double)PyLong_AsLongLongAndOverflow(value, &overflow);
        return overflow == 0;
    }
    if (PyFloat_CheckExact(value)) {
        member->number = PyFloat_AsDouble(value);
        return true;
    }
    return PyList_CheckExact(value) && add_elements(list, member, value);
}

bool values_are_valid_content(const flat_form *form, PyObject *content) {
    if (!PyDict_CheckExact(content)) {
        return false;
    }
    value_list list;
    list.count = 0;
    list.copy_count = 0;
    bool is_read = true;
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t position = 0; is_read && PyDict_Next(content, &position, &key, &value);) {
        elicit_text name;
        is_read = list.count < FLAT_MOST_VALUES && read_str(&name, key) &&
                  add_member(&list, flat_field_index(form, name), value);
    }
    const bool is_valid = is_read && flat_accepts(form, list.values, list.count);
    while (list.copy_count > 0) {
        Py_DECREF(list.copies[--list.copy_count]);
    }
    return is_valid;
}

static bool is_word(PyObject *object, const char *word) {
    elicit_text text;
    return read_str(&text, object) && text.len == strlen(word) &&
           memcmp(text.ptr, word, text.len) == 0;
}

bool values_are_valid_accept(const flat_form *form, PyObject *result) {
    if (!PyDict_CheckExact(result) || PyDict_Size(result) != 2) {
        return false;
    }
    PyObject *key = NULL;
    PyObject *value = NULL;
    bool is_valid = true;
    for (Py_ssize_t position = 0; is_valid && PyDict_Next(result, &position, &key, &value);) {
        is_valid = is_word(key, "content") ? values_are_valid_content(form, value)
                                           : is_word(key, "action") && is_word(value, "accept");
    }
    return is_valid;
}
