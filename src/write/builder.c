#include "write/builder.h"

#include "report/context.h"

bool elicit_builder_open(json_builder *builder, elicit_arena *arena, elicit_report *report,
                         char *buffer, size_t size, size_t *needed) {
    *builder = (json_builder){.arena = arena, .report = report};
    const bool writable = elicit_writer_open(&builder->out, buffer, size, needed);
    if (!arguments_are_usable(TEXT_OF(""), arena, report)) {
        return false;
    }
    builder->mark = elicit_arena_mark(arena);
    return writable;
}

/* Without this check, text such as `{},"mode":"url"` would add members to the output. */
bool elicit_builder_accept(json_builder *builder, elicit_text json) {
    call_settings settings;
    call_context context;
    if (builder->status != ELICIT_OK) {
        return false;
    }
    elicit_settings_read(&settings, NULL);
    if (context_open(&context, json, &settings, builder->arena, builder->report)) {
        elicit_json_whole_value(&context.cursor);
        json_finish(&context.cursor);
    }
    builder->status = context_close(&context, false);
    builder->has_bad_part = builder->status != ELICIT_OK && builder->status != ELICIT_NO_MEMORY;
    builder->bad_part = json;
    return builder->status == ELICIT_OK;
}

void elicit_builder_member(json_builder *builder, const char *name, elicit_text json) {
    if (json.ptr != NULL && elicit_builder_accept(builder, json)) {
        elicit_write_key(&builder->out, name);
        elicit_write_compact(&builder->out, json);
    }
}

bool elicit_builder_written(json_builder *builder) {
    if (builder->status != ELICIT_OK) {
        elicit_writer_abandon(&builder->out);
        if (!builder->has_bad_part) {
            return false;
        }
        elicit_write_text(&builder->out, builder->bad_part);
    }
    if (elicit_writer_close_json(&builder->out) != ELICIT_OK) {
        /* The report must not point into text that the buffer does not hold. */
        arguments_are_usable(TEXT_OF(""), builder->arena, builder->report);
        builder->status = ELICIT_NO_MEMORY;
    }
    return builder->status == ELICIT_OK;
}

elicit_status elicit_builder_close(json_builder *builder) {
    writer *const out = &builder->out;
    elicit_arena_rewind(builder->arena, builder->mark);
    if (builder->status >= ELICIT_NO_MEMORY) {
        if (out->size != 0) {
            out->buffer[0] = '\0';
        }
    } else if (builder->status > ELICIT_UNCHECKED && !builder->has_bad_part) {
        /* A space keeps the length, so every diagnostic still lies inside the text. */
        out->buffer[out->length - 1] = ' ';
    }
    return builder->status;
}
