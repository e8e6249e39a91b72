#include "form.h"

#include "values.h"

typedef struct form_object {
    PyObject_HEAD const module_state *state; /* The class keeps the module alive */
    flat_form *form;
} form_object;

static form_object *as_form(PyObject *self) {
    return (form_object *)self;
}

PyObject *form_wrap(PyTypeObject *type, const module_state *state, flat_form *form) {
    PyObject *const self = PyType_GenericAlloc(type, 0);
    if (self == NULL) {
        flat_form_free(form);
        return NULL;
    }
    as_form(self)->state = state;
    as_form(self)->form = form;
    return self;
}

static void form_dealloc(PyObject *self) {
    PyTypeObject *const type = Py_TYPE(self);
    flat_form_free(as_form(self)->form);
    (PyType_IS_GC(type) ? PyObject_GC_Del : PyObject_Free)(self);
    Py_DECREF(type);
}

/* ---- Answers ------------------------------------------------------------------------------- */

/* The one argument of a method, which may come by its name. NULL with a Python exception set. */
static PyObject *only_argument(PyObject *const *arguments, Py_ssize_t count, PyObject *names,
                               const char *name) {
    const bool is_by_name = count == 0 && names != NULL && PyTuple_Size(names) == 1 &&
                            PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), name) == 0;
    if (is_by_name || (count == 1 && names == NULL)) {
        return arguments[0];
    }
    return PyErr_Format(PyExc_TypeError, "this method takes one argument, '%s'", name);
}

typedef struct answer_method {
    bool is_result;
    bool takes_text; /* Else a str is a value */
} answer_method;

static PyObject *verdict_on_text(const form_object *self, PyObject *answer, answer_method method) {
    const bool is_bytes = PyBytes_CheckExact(answer) || PyBytes_Check(answer);
    const bool is_str = !is_bytes && PyUnicode_Check(answer);
    if (method.takes_text && !is_bytes && !is_str) {
        return PyErr_Format(PyExc_TypeError, "JSON text must be a str or bytes, not %R",
                            Py_TYPE(answer));
    }
    document json;
    if (!(method.takes_text || is_bytes ? to_document : to_value)(answer, &json)) {
        return NULL;
    }
    const flat_reply reply = (method.is_result ? flat_validate_result : flat_validate)(
        workspace_of(self->state, json.unit), self->form, json.text);
    document_free(&json);
    if (reply.status == ELICIT_OK && reply.json.len == 0 &&
        (!method.is_result || reply.action == ELICIT_ACTION_ACCEPT)) {
        return Py_NewRef(method.is_result ? self->state->accepted : self->state->valid);
    }
    return PyObject_CallFunction(self->state->answer_verdict, "NOO", from_reply(reply),
                                 method.is_result ? Py_True : Py_False,
                                 is_str && !method.takes_text ? Py_True : Py_False);
}

static PyObject *form_validate(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                               PyObject *names) {
    PyObject *const content = only_argument(arguments, count, names, "content");
    if (content == NULL) {
        return NULL;
    }
    return values_are_valid_content(as_form(self)->form, content)
               ? Py_NewRef(as_form(self)->state->valid)
               : verdict_on_text(as_form(self), content, (answer_method){0});
}

static PyObject *form_validate_result(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                                      PyObject *names) {
    PyObject *const result = only_argument(arguments, count, names, "result");
    if (result == NULL) {
        return NULL;
    }
    return values_are_valid_accept(as_form(self)->form, result)
               ? Py_NewRef(as_form(self)->state->accepted)
               : verdict_on_text(as_form(self), result, (answer_method){.is_result = true});
}

static PyObject *form_validate_json(PyObject *self, PyObject *text) {
    return verdict_on_text(as_form(self), text, (answer_method){.takes_text = true});
}

static PyObject *form_validate_result_json(PyObject *self, PyObject *text) {
    return verdict_on_text(as_form(self), text,
                           (answer_method){.is_result = true, .takes_text = true});
}

/* ---- What mcp_elicit.Form builds on -------------------------------------------------------- */

static flat_workspace *form_workspace(PyObject *self) {
    return workspace_of(as_form(self)->state, VERDICT_BYTES);
}

static PyObject *form_fields(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return from_reply(flat_fields(form_workspace(self), as_form(self)->form));
}

static PyObject *form_check(PyObject *self, PyObject *arguments) {
    elicit_text name;
    document entry;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_text, &name, to_value, &entry)) {
        return NULL;
    }
    const flat_reply reply =
        flat_check(form_workspace(self), as_form(self)->form, name, entry.text);
    document_free(&entry);
    return from_reply(reply);
}

static PyObject *form_build_result(PyObject *self, PyObject *argument) {
    document entries;
    if (!to_value(argument, &entries)) {
        return NULL;
    }
    const flat_reply reply =
        flat_build_result(form_workspace(self), as_form(self)->form, entries.text);
    document_free(&entries);
    return from_reply(reply);
}

static PyObject *form_generate(PyObject *self, PyObject *arguments) {
    unsigned long long seed = 0;
    unsigned long long index = 0;
    int invalid = 0;
    int result = 0;
    int plain = 0;
    if (!PyArg_ParseTuple(arguments, "KKppp", &seed, &index, &invalid, &result, &plain)) {
        return NULL;
    }
    const uint32_t flags =
        (invalid ? ELICIT_GENERATE_INVALID : 0U) | (result ? ELICIT_GENERATE_RESULT : 0U);
    return from_reply(
        flat_generate(form_workspace(self), as_form(self)->form, seed, index, flags, plain));
}

/* ---- The class ----------------------------------------------------------------------------- */

#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS

static PyMethodDef methods[] = {
    {"validate", WITH_KEYWORDS(form_validate),
     "validate($self, /, content)\n--\n\n"
     "Validates the `content` of an accept. Bytes are JSON text, and a str is not."},
    {"validate_result", WITH_KEYWORDS(form_validate_result),
     "validate_result($self, /, result)\n--\n\n"
     "Validates a whole ElicitResult. A decline is \"ok\" too, so test `action`."},
    {"validate_json", form_validate_json, METH_O,
     "validate_json($self, text, /)\n--\n\nValidates the JSON text of an accept's `content`."},
    {"validate_result_json", form_validate_result_json, METH_O,
     "validate_result_json($self, text, /)\n--\n\nValidates the JSON text of an ElicitResult."},
    {"_fields", form_fields, METH_NOARGS, NULL},
    {"_check", form_check, METH_VARARGS, NULL},
    {"_build_result", form_build_result, METH_O, NULL},
    {"_generate", form_generate, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

bool form_add_class(PyObject *module) {
    /* A slot is an object pointer, and ISO C has no cast to that from a function pointer. */
    const union {
        destructor function;
        void *slot;
    } dealloc = {form_dealloc};
    PyType_Slot slots[] = {{Py_tp_dealloc, dealloc.slot}, {Py_tp_methods, methods}, {0, NULL}};
    PyType_Spec spec = {.name = "mcp_elicit._core.CompiledForm",
                        .basicsize = sizeof(form_object),
                        .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE |
                                 Py_TPFLAGS_DISALLOW_INSTANTIATION,
                        .slots = slots};
    PyObject *const type = PyType_FromModuleAndSpec(module, &spec, NULL);
    const bool is_added = type != NULL && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return is_added;
}
