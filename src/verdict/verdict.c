#include "verdict.h"

#include <stdlib.h>

enum {
    LEAST_SELECTED = 5,
    RENDER_BYTES = 64 * 1024 * 1024 /* The most bytes to scan for one verdict */
};

verdict_selection verdict_select(const verdict_source *source, size_t most) {
    const size_t affordable = RENDER_BYTES / (1 + source->document.len + source->schema.len);
    if (affordable < most) {
        most = affordable > LEAST_SELECTED ? affordable : LEAST_SELECTED;
    }
    const size_t errors = source->report->errors;
    return (verdict_selection){
        .report = source->report, .most = most, .warnings_left = errors < most ? most - errors : 0};
}

const elicit_diagnostic *verdict_next(verdict_selection *selection) {
    while (selection->count < selection->most && selection->next < selection->report->count) {
        const elicit_diagnostic *diagnostic = &selection->report->diagnostics[selection->next++];
        const bool is_warning = diagnostic->severity != ELICIT_SEVERITY_ERROR;
        if (!is_warning || selection->warnings_left > 0) {
            selection->warnings_left -= is_warning;
            selection->count++;
            return diagnostic;
        }
    }
    return NULL;
}

/* A character counts at its first byte. One of four bytes is two UTF-16 units. */
static size_t count_units(const char *bytes, size_t length, verdict_unit unit) {
    size_t units = 0;
    for (size_t at = 0; at < length; at++) {
        const unsigned char byte = (unsigned char)bytes[at];
        units += (size_t)((byte & 0xC0) != 0x80) + (unit == VERDICT_UTF16 && byte >= 0xF0);
    }
    return units;
}

static void put_position(json_builder *json, const verdict_source *source, size_t offset) {
    const char *const text = source->document.ptr;
    size_t line = 1;
    size_t column = 1;
    const bool is_inside = elicit_locate(&line, &column, source->document, offset) == ELICIT_OK;
    if (is_inside && column > 1 && source->unit == VERDICT_UTF16) {
        size_t start = offset;
        while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') {
            start--;
        }
        column = 1 + count_units(text + start, offset - start, VERDICT_UTF16);
    }
    if (is_inside && source->unit != VERDICT_BYTES) {
        offset = count_units(text, offset, source->unit);
    }
    json_add_count(json, "offset", offset);
    json_add_count(json, "line", source->lines_before + line);
    json_add_count(json, "column", column);
}

static bool put_part(json_builder *json, const char *name, const verdict_source *source,
                     const elicit_diagnostic *diagnostic, elicit_part part) {
    char usual[1024];
    char *longer = NULL;
    size_t needed = 0;
    elicit_status status = elicit_describe(diagnostic, part, source->document, source->schema,
                                           usual, sizeof usual, &needed);
    if (status == ELICIT_NO_MEMORY) {
        longer = malloc(needed);
        if (longer == NULL) {
            return false;
        }
        status = elicit_describe(diagnostic, part, source->document, source->schema, longer, needed,
                                 &needed);
    }
    json_add_string(
        json, name,
        (elicit_text){longer != NULL ? longer : usual, status == ELICIT_OK ? needed - 1 : 0});
    free(longer);
    return true;
}

static bool put_diagnostic(json_builder *json, const verdict_source *source,
                           const elicit_diagnostic *diagnostic) {
    json_begin_object(json, NULL);
    json_add_word(json, "code", elicit_code_name(diagnostic->code));
    json_add_word(json, "severity",
                  diagnostic->severity == ELICIT_SEVERITY_ERROR ? "error" : "warning");
    if (!put_part(json, "pointer", source, diagnostic, ELICIT_PART_POINTER)) {
        return false;
    }
    put_position(json, source, diagnostic->offset);
    if (!put_part(json, "message", source, diagnostic, ELICIT_PART_MESSAGE)) {
        return false;
    }
    json_end_object(json);
    return true;
}

bool verdict_put_members(json_builder *json, const verdict_source *source) {
    json_add_word(json, "status", elicit_status_name(source->status));
    json_begin_array(json, "diagnostics");
    verdict_selection selection = verdict_select(source, VERDICT_MAX_DIAGNOSTICS);
    for (const elicit_diagnostic *next; (next = verdict_next(&selection)) != NULL;) {
        if (!put_diagnostic(json, source, next)) {
            return false;
        }
    }
    json_end_array(json);
    if (source->report->total > selection.count) {
        json_add_count(json, "omitted", source->report->total - selection.count);
    }
    return true;
}
