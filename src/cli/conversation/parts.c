#include "parts.h"

/* RFC 6901, section 3. */
static void add_name(cli_buffer *pointer, elicit_text name) {
    for (size_t i = 0; i < name.len; i++) {
        if (name.ptr[i] == '~' || name.ptr[i] == '/') {
            cli_buffer_add(pointer, elicit_string(name.ptr[i] == '~' ? "~0" : "~1"));
        } else {
            cli_buffer_add(pointer, (elicit_text){name.ptr + i, 1});
        }
    }
}

static elicit_text pointer_to_part(cli_parts *parts) {
    cli_buffer *const pointer = &parts->part_pointer;
    pointer->length = 0;
    cli_buffer_add(pointer, parts->whole->origin.pointer);
    cli_buffer_printf(pointer, "%s/", parts->pointer);
    if (parts->reader->kind == ELICIT_JSON_ARRAY) {
        cli_buffer_printf(pointer, "%zu", parts->count);
    } else {
        add_name(pointer, parts->value.name);
    }
    return cli_buffer_text(pointer);
}

bool cli_next_part(cli_parts *parts) {
    const cli_rpc *const whole = parts->whole;
    /* Columns are counted on from the last part, so that all of them take one pass. */
    const cli_origin last = parts->count > 0 ? parts->part.origin : whole->origin;
    const size_t counted = last.offset - whole->origin.offset;
    cli_rpc_free(&parts->part);
    if (!elicit_json_next(&parts->value, parts->reader)) {
        cli_buffer_free(&parts->part_pointer);
        return false;
    }
    const size_t offset = (size_t)(parts->value.json.ptr - whole->text.ptr);
    cli_origin origin = whole->origin;
    origin.pointer = pointer_to_part(parts);
    origin.offset += offset;
    origin.columns = last.columns +
                     cli_count_columns((elicit_text){whole->text.ptr + counted, offset - counted});
    parts->part = cli_rpc_init(&origin, whole->channel, parts->value.json);
    parts->part.masked = whole->masked != NULL ? whole->masked + offset : NULL;
    parts->part.original = whole->original + offset;
    parts->count++;
    return true;
}
