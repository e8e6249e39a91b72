/* mcp_elicit._core: the flat interface as Python functions, which _core.pyi declares. */
#include "form.h"

static module_state *state_of(PyObject *module) {
    return PyModule_GetState(module);
}

typedef flat_reply schema_call(flat_workspace *, elicit_text, const elicit_options *);

static PyObject *call_on_schema(schema_call *call, PyObject *module, PyObject *arguments) {
    document schema;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_document, &schema, to_options, &options)) {
        return NULL;
    }
    const flat_reply reply =
        call(workspace_of(state_of(module), schema.unit), schema.text, &options);
    document_free(&schema);
    return from_reply(reply);
}

static PyObject *core_lint(PyObject *module, PyObject *arguments) {
    return call_on_schema(flat_lint, module, arguments);
}

static PyObject *core_fix(PyObject *module, PyObject *arguments) {
    return call_on_schema(flat_fix, module, arguments);
}

typedef flat_reply pair_call(flat_workspace *, elicit_text, elicit_text, const elicit_options *);
typedef int converter(PyObject *, void *);

static PyObject *call_on_pair(pair_call *call, converter *convert, PyObject *module,
                              PyObject *arguments) {
    document first;
    document second;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", convert, &first, convert, &second, to_options,
                          &options)) {
        return NULL;
    }
    const flat_reply reply =
        call(workspace_of(state_of(module), first.unit), first.text, second.text, &options);
    document_free(&first);
    document_free(&second);
    return from_reply(reply);
}

static PyObject *core_read_request(PyObject *module, PyObject *arguments) {
    return call_on_pair(flat_read_request, to_document, module, arguments);
}

static PyObject *core_validate_response(PyObject *module, PyObject *arguments) {
    return call_on_pair(flat_validate_response, to_value, module, arguments);
}

static PyObject *core_display(PyObject *module, PyObject *argument) {
    elicit_text text;
    return to_text(argument, &text)
               ? from_reply(flat_display(workspace_of(state_of(module), VERDICT_BYTES), text))
               : NULL;
}

static PyObject *core_compile(PyObject *module, PyObject *arguments) {
    PyTypeObject *type = NULL;
    document schema;
    elicit_options options;
    if (!PyArg_ParseTuple(arguments, "O!O&O&", &PyType_Type, &type, to_document, &schema,
                          to_options, &options)) {
        return NULL;
    }
    const module_state *const state = state_of(module);
    flat_form *form = NULL;
    PyObject *const reply =
        from_reply(flat_compile(&form, workspace_of(state, schema.unit), schema.text, &options));
    document_free(&schema);
    return Py_BuildValue("NN", reply,
                         form != NULL ? form_wrap(type, state, form) : Py_NewRef(Py_None));
}

/* ---- The module ---------------------------------------------------------------------------- */

static bool open_state(module_state *state) {
    state->workspace = flat_workspace_new();
    if (state->workspace == NULL) {
        PyErr_NoMemory();
        return false;
    }
    PyObject *const verdicts = PyImport_ImportModule("mcp_elicit._verdicts");
    state->valid = verdicts != NULL ? PyObject_GetAttrString(verdicts, "VALID") : NULL;
    state->accepted = state->valid != NULL ? PyObject_GetAttrString(verdicts, "ACCEPTED") : NULL;
    state->answer_verdict =
        state->accepted != NULL ? PyObject_GetAttrString(verdicts, "answer_verdict") : NULL;
    Py_XDECREF(verdicts);
    return state->answer_verdict != NULL;
}

static void free_module(void *module) {
    const module_state *const state = state_of(module);
    flat_workspace_free(state->workspace);
    Py_XDECREF(state->valid);
    Py_XDECREF(state->accepted);
    Py_XDECREF(state->answer_verdict);
}

static PyMethodDef functions[] = {
    {"lint", core_lint, METH_VARARGS, NULL},
    {"fix", core_fix, METH_VARARGS, NULL},
    {"read_request", core_read_request, METH_VARARGS, NULL},
    {"validate_response", core_validate_response, METH_VARARGS, NULL},
    {"display", core_display, METH_O, NULL},
    {"compile", core_compile, METH_VARARGS, NULL},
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
    if (module == NULL || (open_state(state_of(module)) && form_add_class(module) &&
                           PyModule_AddStringConstant(module, "version", elicit_version()) == 0)) {
        return module;
    }
    Py_DECREF(module);
    return NULL;
}
