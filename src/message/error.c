/* Writes a report as a JSON-RPC error object. */
#include <elicit/message.h>

#include "base/revision.h"
#include "message/build_client.h"
#include "report/render/render.h"
#include "json/string.h"

enum {
    RPC_MISSING_CAPABILITY = -32021,
    RPC_UNSUPPORTED_VERSION = -32022,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603
};

enum {
    TEXT_ROOM = 1024 /* More than any message needs */
};

typedef struct error_texts {
    elicit_text document;
    elicit_text schema;
} error_texts;

static bool write_message_member(writer *out, const elicit_diagnostic *diagnostic, elicit_part part,
                                 const error_texts *texts) {
    if (diagnostic_cause(diagnostic) == CAUSE_NONE) {
        return false;
    }
    char room[TEXT_ROOM];
    writer message;
    elicit_writer_open(&message, room, sizeof room, NULL);
    elicit_write_wording(&message, diagnostic, part, texts->document, texts->schema);
    elicit_writer_close_text(&message);
    elicit_write_key(out, "message");
    elicit_write_string(out, elicit_string(room));
    return true;
}

/* A pointer that does not fit the room gives way to that of an ancestor. */
static NOINLINE void write_pointer_member(writer *out, pointer_walk *walk, uint32_t offset) {
    char room[TEXT_ROOM];
    writer pointer;
    elicit_writer_open(&pointer, room, sizeof room, NULL);
    elicit_write_next_pointer(&pointer, walk, offset, sizeof room);
    elicit_text text = {room, pointer.length};
    if (text.len >= sizeof room) {
        for (text.len = sizeof room - 1; room[text.len] != '/'; text.len--) {
        }
    }
    elicit_write_key(out, "pointer");
    elicit_write_string(out, text);
}

static bool write_diagnostic_object(writer *out, const elicit_diagnostic *diagnostic,
                                    const error_texts *texts, pointer_walk *walk) {
    const char *const name = elicit_code_name(diagnostic->code);
    if (name == NULL) {
        return false;
    }
    elicit_write_comma(out);
    elicit_write_raw(out, "{\"code\":");
    elicit_write_string(out, elicit_string(name));
    elicit_write_key(out, "severity");
    elicit_write_raw(out,
                     diagnostic->severity == ELICIT_SEVERITY_ERROR ? "\"error\"" : "\"warning\"");
    write_pointer_member(out, walk, diagnostic->offset);
    const bool described = write_message_member(out, diagnostic, ELICIT_PART_MESSAGE, texts);
    elicit_write_byte(out, '}');
    return described;
}

/* The JSON string that a diagnostic is about, or an empty one if the document does not hold it. */
static elicit_text requested_version(const elicit_diagnostic *unknown, elicit_text document) {
    const span at = elicit_string_span(document, unknown->offset);
    string_facts facts;
    const bool is_valid =
        at.length != 0 && elicit_string_scan_portable(&facts, document.ptr, at.offset + at.length,
                                                      at.offset + 1) == JSON_OK;
    return is_valid ? span_text(document.ptr, at) : TEXT_OF("\"\"");
}

static void write_versions(writer *out, elicit_revision revision, elicit_text requested) {
    elicit_write_raw(out, "\"supported\":[");
    elicit_revision known;
    for (size_t age = 0; elicit_revision_by_age(&known, age); age++) {
        if (revision == ELICIT_REVISION_DEFAULT || revision == known) {
            elicit_write_comma(out);
            elicit_write_string(out, elicit_string(elicit_revision_name(known)));
        }
    }
    elicit_write_raw(out, "],\"requested\":");
    elicit_write_text(out, requested);
}

static uint32_t missing_capabilities(const elicit_report *report) {
    uint32_t missing = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (report->diagnostics[i].code == ELICIT_CODE_CAPABILITY) {
            missing |= report->diagnostics[i].detail[DETAIL_NUMBER];
        }
    }
    return missing;
}

/* An unknown revision comes first, since it may be the reason for all the others. */
static int diagnostic_rank(const elicit_diagnostic *diagnostic) {
    switch (diagnostic->code) {
    case ELICIT_CODE_UNKNOWN_REVISION: return 3;
    case ELICIT_CODE_CAPABILITY: return 2;
    default: return diagnostic->severity == ELICIT_SEVERITY_ERROR;
    }
}

/* The diagnostic that the error is named for: the first of the highest rank. */
static const elicit_diagnostic *leading_diagnostic(const elicit_report *report) {
    const elicit_diagnostic *leading = report->diagnostics;
    for (size_t i = 1; i < report->count; i++) {
        if (diagnostic_rank(&report->diagnostics[i]) > diagnostic_rank(leading)) {
            leading = &report->diagnostics[i];
        }
    }
    return leading;
}

static int32_t rpc_code(elicit_code leading, uint32_t missing, elicit_revision revision) {
    if (leading == ELICIT_CODE_UNKNOWN_REVISION) {
        return RPC_UNSUPPORTED_VERSION;
    }
    if (missing != 0 && revision_has(revision, HAS_CAPABILITY_ERROR)) {
        return RPC_MISSING_CAPABILITY;
    }
    if (missing == ELICIT_CAN_ROOTS) {
        return RPC_METHOD_NOT_FOUND;
    }
    return leading == ELICIT_CODE_NO_MEMORY ? RPC_INTERNAL_ERROR : RPC_INVALID_PARAMS;
}

static bool write_error_object(writer *out, const elicit_report *report, const error_texts *texts,
                               elicit_revision revision) {
    const elicit_diagnostic *const leading = leading_diagnostic(report);
    const uint32_t missing = missing_capabilities(report);
    const int32_t code = rpc_code(leading->code, missing, revision);
    elicit_write_raw(out, "{\"code\":");
    elicit_write_integer(out, code);
    if (!write_message_member(out, leading, ELICIT_PART_CAUSE, texts)) {
        return false;
    }
    elicit_write_raw(out, ",\"data\":{");
    if (code == RPC_MISSING_CAPABILITY) {
        elicit_write_key(out, "requiredCapabilities");
        elicit_write_capabilities(out, missing, true);
    } else if (code == RPC_UNSUPPORTED_VERSION) {
        write_versions(out, revision, requested_version(leading, texts->document));
    }
    elicit_write_key(out, "diagnostics");
    elicit_write_byte(out, '[');
    pointer_walk walk;
    elicit_pointer_walk_open(&walk, texts->document);
    bool valid = true;
    for (size_t i = 0; valid && i < report->count; i++) {
        valid = write_diagnostic_object(out, &report->diagnostics[i], texts, &walk);
    }
    elicit_write_raw(out, "]}}");
    return valid;
}

elicit_status elicit_build_error(const elicit_report *report, elicit_text document,
                                 elicit_text schema, elicit_revision revision, char *buffer,
                                 size_t size, size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || report == NULL || report->count == 0 ||
        report->diagnostics == NULL || !text_is_usable(document) || !text_is_usable(schema) ||
        (revision != ELICIT_REVISION_DEFAULT && elicit_revision_name(revision) == NULL) ||
        !write_error_object(&out, report, &(error_texts){document, schema}, revision)) {
        elicit_writer_abandon(&out);
        return ELICIT_BAD_ARGUMENT;
    }
    return elicit_writer_close_json(&out);
}
