/* mcp_elicit._core: the flat interface as Python functions, which _core.pyi declares.
 *
 * The module has one workspace, which the GIL guards. No Python code may run between setting its
 * unit and copying its reply. */
#include "encode.h"

#include "base/revision_table.h"
#include "bindings/flat.h"

#include <elicit/pcre2.h>

static const char form_capsule_name[] = "mcp_elicit.Form";

static const char *const action_names[] = {[ELICIT_ACTION_NONE] = NULL,
                                           [ELICIT_ACTION_ACCEPT] = "accept",
                                           [ELICIT_ACTION_DECLINE] = "decline",
                                           [ELICIT_ACTION_CANCEL] = "cancel"};

typedef struct module_state {
    flat_workspace *workspace;
} module_state;

/* ---- Arguments: converters for "O&" -------------------------------------------------------- */

typedef struct document {
    elicit_text text;
    verdict_unit unit;
    encode_buffer buffer; /* Holds the text of a native value */
} document;

static void document_free(document *self) {
    PyMem_Free(self->buffer.bytes);
}

/* A str or bytes is JSON text. With no `object` this is the clean-up after a later bad argument. */
static int to_document(PyObject *object, void *out) {
    document *const self = out;
    if (object == NULL) {
        document_free(self);
        return 0;
    }
    *self = (document){.unit = VERDICT_CODE_POINTS};
    Py_ssize_t length = 0;
    if (PyUnicode_Check(object)) {
        self->text.ptr = encode_utf8(object, &length);
    } else if (PyBytes_Check(object)) {
        self->text.ptr = PyBytes_AsString(object);
        self->unit = VERDICT_BYTES;
        length = PyBytes_Size(object);
    } else if (encode_value(&self->buffer, object)) {
        self->text.ptr = self->buffer.bytes;
        length = (Py_ssize_t)self->buffer.length;
    } else {
        document_free(self);
    }
    self->text.len = (size_t)length;
    return self->text.ptr != NULL ? Py_CLEANUP_SUPPORTED : 0;
}

/* False, with a Python exception set, unless `object` is a str. */
static bool read_string(elicit_text *out, PyObject *object, const char *name) {
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "%s must be a str, not %R", name, object);
        return false;
    }
    Py_ssize_t length = 0;
    out->ptr = encode_utf8(object, &length);
    out->len = (size_t)length;
    return out->ptr != NULL;
}

static int to_name(PyObject *object, void *out) {
    return read_string(out, object, "a field's name");
}

static int to_revision(PyObject *object, void *out) {
    elicit_text date;
    if (!read_string(&date, object, "revision")) {
        return 0;
    }
    if (elicit_revision_parse(out, date) != ELICIT_OK) {
        PyErr_Format(PyExc_ValueError, "revision must be " REVISION_DATES ", not %R", object);
        return 0;
    }
    return 1;
}

static int to_options(PyObject *object, void *out) {
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    int tolerant = 0;
    int closed = 0;
    int null_is_absent = 0;
    int portable = 0;
    int patterns = 0;
    if (!PyArg_ParseTuple(object, "O&ppppp", to_revision, &revision, &tolerant, &closed,
                          &null_is_absent, &portable, &patterns)) {
        return 0;
    }
    elicit_options *const options = out;
    *options = (elicit_options){.flags = (tolerant ? ELICIT_TOLERANT : 0U) |
                                         (closed ? ELICIT_CLOSED : 0U) |
                                         (null_is_absent ? ELICIT_NULL_IS_ABSENT : 0U) |
                                         (portable ? ELICIT_HOST_QUIRKS : 0U),
                                .revision = revision,
                                .match = patterns ? elicit_pcre2_match : NULL};
    return 1;
}

static int to_form(PyObject *object, void *out) {
    const flat_form **const form = out;
    *form = PyCapsule_GetPointer(object, form_capsule_name);
    return *form != NULL;
}

/* ---- Replies ------------------------------------------------------------------------------- */

static flat_workspace *workspace_of(PyObject *module, verdict_unit unit) {
    const module_state *const state = PyModule_GetState(module);
    flat_count_in(state->workspace, unit);
    return state->workspace;
}

/* The texts are copied first, since making a tuple can start the garbage collector. */
static PyObject *from_reply(flat_reply reply) {
    if (reply.status == ELICIT_NO_MEMORY) {
        return PyErr_NoMemory();
    }
    PyObject *const json = PyBytes_FromStringAndSize(reply.json.ptr, (Py_ssize_t)reply.json.len);
    PyObject *const text =
        PyBytes_FromStringAndSize(reply.document.ptr, (Py_ssize_t)reply.document.len);
    return Py_BuildValue("szNN", elicit_status_name(reply.status), action_names[reply.action], json,
                         text);
}

/* ---- Schemas and requests ------------------------------------------------------------------ */

typedef flat_reply schema_call(flat_workspace *, elicit_text, const elicit_options *);

static PyObject *call_on_schema(schema_call *call, PyObject *module, PyObject *arguments) {
    document schema;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_document, &schema, to_options, &options)) {
        return NULL;
    }
    const flat_reply reply = call(workspace_of(module, schema.unit), schema.text, &options);
    document_free(&schema);
    return from_reply(reply);
}

static PyObject *core_lint(PyObject *module, PyObject *arguments) {
    return call_on_schema(flat_lint, module, arguments);
}

static PyObject *core_fix(PyObject *module, PyObject *arguments) {
    return call_on_schema(flat_fix, module, arguments);
}

static PyObject *core_lint_request(PyObject *module, PyObject *arguments) {
    document request;
    document client;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_document, &request, to_document, &client,
                          to_options, &options)) {
        return NULL;
    }
    const flat_reply reply =
        flat_lint_request(workspace_of(module, request.unit), request.text, client.text, &options);
    document_free(&request);
    document_free(&client);
    return from_reply(reply);
}

static void free_form_capsule(PyObject *capsule) {
    flat_form_free(PyCapsule_GetPointer(capsule, form_capsule_name));
}

static PyObject *core_compile(PyObject *module, PyObject *arguments) {
    document schema;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_document, &schema, to_options, &options)) {
        return NULL;
    }
    flat_form *form = NULL;
    PyObject *const reply =
        from_reply(flat_compile(&form, workspace_of(module, schema.unit), schema.text, &options));
    document_free(&schema);
    PyObject *const capsule = form != NULL
                                  ? PyCapsule_New(form, form_capsule_name, free_form_capsule)
                                  : Py_NewRef(Py_None);
    if (capsule == NULL) {
        flat_form_free(form);
    }
    return Py_BuildValue("NN", reply, capsule);
}

/* ---- Forms --------------------------------------------------------------------------------- */

typedef flat_reply answer_call(flat_workspace *, const flat_form *, elicit_text);

static PyObject *call_on_answer(answer_call *call, PyObject *module, PyObject *arguments) {
    const flat_form *form = NULL;
    document answer;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_form, &form, to_document, &answer)) {
        return NULL;
    }
    const flat_reply reply = call(workspace_of(module, answer.unit), form, answer.text);
    document_free(&answer);
    return from_reply(reply);
}

static PyObject *core_validate(PyObject *module, PyObject *arguments) {
    return call_on_answer(flat_validate, module, arguments);
}

static PyObject *core_validate_result(PyObject *module, PyObject *arguments) {
    return call_on_answer(flat_validate_result, module, arguments);
}

static PyObject *core_fields(PyObject *module, PyObject *arguments) {
    const flat_form *form = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", to_form, &form)) {
        return NULL;
    }
    return from_reply(flat_fields(workspace_of(module, VERDICT_BYTES), form));
}

static PyObject *core_check(PyObject *module, PyObject *arguments) {
    const flat_form *form = NULL;
    elicit_text name;
    PyObject *entry = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&O", to_form, &form, to_name, &name, &entry)) {
        return NULL;
    }
    encode_buffer buffer = {0};
    PyObject *reply = NULL;
    if (encode_value(&buffer, entry)) {
        reply = from_reply(flat_check(workspace_of(module, VERDICT_BYTES), form, name,
                                      (elicit_text){buffer.bytes, buffer.length}));
    }
    PyMem_Free(buffer.bytes);
    return reply;
}

static PyObject *core_generate(PyObject *module, PyObject *arguments) {
    const flat_form *form = NULL;
    unsigned long long seed = 0;
    unsigned long long index = 0;
    int invalid = 0;
    int result = 0;
    int plain = 0;
    if (!PyArg_ParseTuple(arguments, "O&KKppp", to_form, &form, &seed, &index, &invalid, &result,
                          &plain)) {
        return NULL;
    }
    const uint32_t flags =
        (invalid ? ELICIT_GENERATE_INVALID : 0U) | (result ? ELICIT_GENERATE_RESULT : 0U);
    return from_reply(
        flat_generate(workspace_of(module, VERDICT_BYTES), form, seed, index, flags, plain));
}

/* ---- The module ---------------------------------------------------------------------------- */

static void free_module(void *module) {
    const module_state *const state = PyModule_GetState(module);
    flat_workspace_free(state->workspace);
}

static PyMethodDef functions[] = {
    {"lint", core_lint, METH_VARARGS, NULL},
    {"fix", core_fix, METH_VARARGS, NULL},
    {"lint_request", core_lint_request, METH_VARARGS, NULL},
    {"compile", core_compile, METH_VARARGS, NULL},
    {"validate", core_validate, METH_VARARGS, NULL},
    {"validate_result", core_validate_result, METH_VARARGS, NULL},
    {"fields", core_fields, METH_VARARGS, NULL},
    {"check", core_check, METH_VARARGS, NULL},
    {"generate", core_generate, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {.m_base = PyModuleDef_HEAD_INIT,
                                 .m_name = "mcp_elicit._core",
                                 .m_size = sizeof(module_state),
                                 .m_methods = functions,
                                 .m_free = free_module};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    PyObject *const module = PyModule_Create(&definition);
    if (module == NULL) {
        return NULL;
    }
    module_state *const state = PyModule_GetState(module);
    state->workspace = flat_workspace_new();
    if (state->workspace == NULL) {
        PyErr_NoMemory();
    } else if (PyModule_AddStringConstant(module, "version", elicit_version()) == 0) {
        return module;
    }
    Py_DECREF(module);
    return NULL;
}
