#include "verdict.h"

enum {
    LEAST_SHOWN = 5,
    RENDER_BYTES = 64 * 1024 * 1024 /* The most bytes to scan for one verdict */
};

verdict_reader verdict_read(const verdict_source *source, size_t most) {
    const size_t affordable = RENDER_BYTES / (1 + source->document.len + source->schema.len);
    if (affordable < most) {
        most = affordable > LEAST_SHOWN ? affordable : LEAST_SHOWN;
    }
    return (verdict_reader){.source = source,
                            .quota = finding_quota_for(most, source->report->errors)};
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

static void locate(verdict_finding *finding, const verdict_source *source, size_t offset) {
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
    finding->offset = is_inside && source->unit != VERDICT_BYTES
                          ? count_units(text, offset, source->unit)
                          : offset;
    finding->line = source->lines_before + line;
    finding->column = column;
}

static void describe(verdict_reader *reader, finding_part part, elicit_part library_part) {
    enum {
        USUAL_BYTES = 1024 /* Room for these spares most texts a second pass */
    };
    heap_buffer *const text = &reader->texts[part];
    elicit_status status = ELICIT_OK;
    text->length = 0;
    (void)heap_buffer_room(text, USUAL_BYTES);
    HEAP_WRITE(status, text, elicit_describe, reader->diagnostic, library_part,
               reader->source->document, reader->source->schema);
    reader->finding.parts[part] = heap_buffer_text(text);
    reader->is_out_of_memory |= text->is_out_of_memory;
}

bool verdict_next(verdict_reader *reader) {
    const elicit_report *const report = reader->source->report;
    while (reader->next < report->count) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[reader->next++];
        if (finding_quota_take(&reader->quota, diagnostic->severity)) {
            reader->diagnostic = diagnostic;
            reader->finding =
                (verdict_finding){.code = diagnostic->code, .severity = diagnostic->severity};
            reader->count++;
            reader->errors += finding_is_error(&reader->finding);
            locate(&reader->finding, reader->source, diagnostic->offset);
            describe(reader, FINDING_POINTER, ELICIT_PART_POINTER);
            describe(reader, FINDING_CAUSE, ELICIT_PART_CAUSE);
            describe(reader, FINDING_HINT, ELICIT_PART_HINT);
            return true;
        }
    }
    for (finding_part part = 0; part <= FINDING_HINT; part++) {
        heap_buffer_free(&reader->texts[part]);
    }
    return false;
}

bool verdict_put_members(json_builder *json, const verdict_source *source) {
    bool is_whole = true;
    json_add_word(json, "status", elicit_status_name(source->status));
    json_begin_array(json, "diagnostics");
    verdict_reader reader = verdict_read(source, VERDICT_MAX_DIAGNOSTICS);
    while (verdict_next(&reader)) {
        json_begin_object(json, NULL);
        is_whole &=
            finding_add_members(json, &reader.finding, elicit_code_name(reader.diagnostic->code));
        json_end_object(json);
    }
    json_end_array(json);
    if (source->report->total > reader.count) {
        json_add_count(json, "omitted", source->report->total - reader.count);
    }
    return is_whole && !reader.is_out_of_memory;
}
