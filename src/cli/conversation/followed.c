#include "followed.h"

size_t cli_count_columns(elicit_text text) {
    size_t columns = 0;
    for (size_t i = 0; i < text.len; i++) {
        columns += (text.ptr[i] & 0xC0) != 0x80;
    }
    return columns;
}

static elicit_text pointer_to_part(cli_parts *parts) {
    cli_buffer *const pointer = &parts->part_pointer;
    cli_buffer_set(pointer, parts->whole->origin.pointer);
    cli_buffer_add(pointer, elicit_string(parts->pointer));
    if (parts->reader->kind == ELICIT_JSON_ARRAY) {
        cli_buffer_printf(pointer, "/%zu", parts->count);
    } else {
        cli_buffer_add_pointer(pointer, parts->value.name);
    }
    return cli_buffer_text(pointer);
}

bool cli_next_part(cli_parts *parts) {
    const cli_followed *const whole = parts->whole;
    /* Columns are counted on from the last part, so that all of them take one pass. */
    const cli_origin last = parts->count > 0 ? parts->part.origin : whole->origin;
    const size_t counted = last.offset - whole->origin.offset;
    cli_rpc_free(&parts->rpc);
    if (!elicit_json_next(&parts->value, parts->reader)) {
        cli_buffer_free(&parts->part_pointer);
        return false;
    }
    const size_t offset = (size_t)(parts->value.json.ptr - whole->rpc->text.ptr);
    cli_origin origin = whole->origin;
    origin.pointer = pointer_to_part(parts);
    origin.offset += offset;
    origin.columns = last.columns + cli_count_columns((elicit_text){whole->rpc->text.ptr + counted,
                                                                    offset - counted});
    cli_rpc_parse_part(&parts->rpc, whole->rpc, parts->value.json);
    parts->part = (cli_followed){.rpc = &parts->rpc,
                                 .origin = origin,
                                 .channel = whole->channel,
                                 .is_in_task = parts->reader->kind == ELICIT_JSON_OBJECT};
    parts->count++;
    return true;
}
