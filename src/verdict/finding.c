#include "finding.h"

const char *const finding_part_names[FINDING_PARTS] = {
    "pointer", "message", "hint", "write", "note", "basis", "sent", "received", "log", "replay"};

const char *finding_severity_name(const verdict_finding *finding) {
    return finding_is_error(finding) ? "error" : "warning";
}

/* A finding in a document has a position, and its message ends in the hint. */
static bool add_document_members(json_builder *json, const verdict_finding *finding) {
    const elicit_text hint = finding->parts[FINDING_HINT];
    heap_buffer message = {0};
    heap_buffer_add(&message, finding->parts[FINDING_CAUSE]);
    heap_buffer_add(&message, elicit_string(hint.len > 0 ? "; " : ""));
    heap_buffer_add(&message, hint);
    json_add_string(json, "pointer", finding->parts[FINDING_POINTER]);
    json_add_count(json, "offset", finding->offset);
    json_add_count(json, "line", finding->line);
    json_add_count(json, "column", finding->column);
    json_add_string(json, "message", heap_buffer_text(&message));
    const bool is_whole = !message.is_out_of_memory;
    heap_buffer_free(&message);
    return is_whole;
}

bool finding_add_members(json_builder *json, const verdict_finding *finding,
                         const char *code_name) {
    json_add_word(json, "code", code_name);
    json_add_word(json, "severity", finding_severity_name(finding));
    if (finding->check == NULL) {
        return add_document_members(json, finding);
    }
    json_add_word(json, "check", finding->check);
    json_add_count(json, "count", finding->count);
    for (finding_part part = 0; part < FINDING_PARTS; part++) {
        if (part <= FINDING_CAUSE || finding->parts[part].len > 0) {
            json_add_string(json, finding_part_names[part], finding->parts[part]);
        }
    }
    return true;
}

void finding_keep(verdict_finding *finding, heap_buffer *storage) {
    for (finding_part part = 0; part < FINDING_PARTS; part++) {
        heap_buffer_add(storage, finding->parts[part]);
    }
    const char *next = storage->bytes;
    for (finding_part part = 0; part < FINDING_PARTS; part++) {
        const size_t length = finding->parts[part].len;
        finding->parts[part] =
            storage->is_out_of_memory ? elicit_string("") : (elicit_text){next, length};
        next += storage->is_out_of_memory ? 0 : length;
    }
}

finding_quota finding_quota_for(size_t most, size_t errors) {
    const size_t shown_errors = errors < most ? errors : most;
    return (finding_quota){.errors = shown_errors, .warnings = most - shown_errors};
}

bool finding_quota_take(finding_quota *quota, elicit_severity severity) {
    size_t *const left = severity == ELICIT_SEVERITY_ERROR ? &quota->errors : &quota->warnings;
    if (*left == 0) {
        return false;
    }
    *left -= 1;
    return true;
}
