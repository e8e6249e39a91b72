#include "calls.h"

#include "base/revision_table.h"

#include <elicit/pcre2.h>

static const char *const action_names[] = {[ELICIT_ACTION_NONE] = NULL,
                                           [ELICIT_ACTION_ACCEPT] = "accept",
                                           [ELICIT_ACTION_DECLINE] = "decline",
                                           [ELICIT_ACTION_CANCEL] = "cancel"};

flat_workspace *workspace_of(const module_state *state, verdict_unit unit) {
    flat_count_in(state->workspace, unit);
    return state->workspace;
}

/* ---- Arguments ----------------------------------------------------------------------------- */

void document_free(document *self) {
    PyMem_Free(self->buffer.bytes);
}

/* With no `object`, a converter is called to clean up after a later bad argument. */
int to_value(PyObject *object, void *out) {
    document *const self = out;
    if (object != NULL) {
        *self = (document){.unit = VERDICT_CODE_POINTS};
    }
    if (object == NULL || !encode_value(&self->buffer, object)) {
        document_free(self);
        return 0;
    }
    self->text = (elicit_text){self->buffer.bytes, self->buffer.length};
    return Py_CLEANUP_SUPPORTED;
}

int to_document(PyObject *object, void *out) {
    document *const self = out;
    if (object != NULL && PyBytes_Check(object)) {
        *self = (document){.text = {PyBytes_AsString(object), (size_t)PyBytes_Size(object)},
                           .unit = VERDICT_BYTES};
        return 1;
    }
    if (object != NULL && PyUnicode_Check(object)) {
        *self = (document){.unit = VERDICT_CODE_POINTS};
        return to_text(object, &self->text);
    }
    return to_value(object, out);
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

int to_text(PyObject *object, void *out) {
    return read_string(out, object, "the argument");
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

int to_options(PyObject *object, void *out) {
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

/* ---- Replies ------------------------------------------------------------------------------- */

/* The texts are copied first, since making a tuple can start the garbage collector. */
PyObject *from_reply(flat_reply reply) {
    if (reply.status == ELICIT_NO_MEMORY) {
        return PyErr_NoMemory();
    }
    PyObject *const json = PyBytes_FromStringAndSize(reply.json.ptr, (Py_ssize_t)reply.json.len);
    PyObject *const text =
        PyBytes_FromStringAndSize(reply.document.ptr, (Py_ssize_t)reply.document.len);
    return Py_BuildValue("szNN", elicit_status_name(reply.status), action_names[reply.action], json,
                         text);
}
