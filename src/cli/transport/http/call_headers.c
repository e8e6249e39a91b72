/* The headers in which a stateless client repeats parts of a call. */
#include "client.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_TOOLS = 4096
};

typedef struct listed_tool {
    cli_entry entry; /* Its key is the name */
    size_t length;
    char schema[];
} listed_tool;

/* An object among the arguments, or all of them. */
typedef struct described_object {
    elicit_text schema;
    elicit_text value;
} described_object;

static void add_base64(cli_buffer *out, elicit_text bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.len; at += 3) {
        const size_t count = bytes.len - at < 3 ? bytes.len - at : 3;
        unsigned char three[3] = {0};
        memcpy(three, bytes.ptr + at, count);
        const uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        char four[] = "====";
        for (size_t i = 0; i <= count; i++) {
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        cli_buffer_add(out, elicit_string(four));
    }
}

static bool needs_base64(elicit_text value) {
    for (size_t i = 0; i < value.len; i++) {
        const unsigned char byte = (unsigned char)value.ptr[i];
        if (byte < ' ' || byte > '~' || (byte == ' ' && (i == 0 || i == value.len - 1))) {
            return true;
        }
    }
    return value.len >= strlen("=?base64?=") && memcmp(value.ptr, "=?base64?", 9) == 0 &&
           memcmp(value.ptr + value.len - 2, "?=", 2) == 0;
}

static void add_encoded(cli_transfer *transfer, const char *name, elicit_text value) {
    cli_buffer encoded = {0};
    if (needs_base64(value)) {
        cli_buffer_printf(&encoded, "=?base64?");
        add_base64(&encoded, value);
        cli_buffer_printf(&encoded, "?=");
    } else {
        cli_buffer_add(&encoded, value);
    }
    cli_transfer_add_header(transfer, name, encoded.bytes);
    cli_buffer_free(&encoded);
}

void cli_learn_tools(cli_table *tools, cli_rpc *reply) {
    elicit_json_reader *const list =
        cli_json_array(&reply->heap, cli_json_find(reply->payload.reader, "tools").json);
    for (elicit_json_value tool; elicit_json_next(&tool, list);) {
        elicit_json_reader *const members = cli_rpc_object(reply, tool.json);
        const elicit_text name = cli_json_find(members, "name").string;
        const elicit_text schema = cli_json_find(members, "inputSchema").json;
        if (name.ptr != NULL && schema.ptr != NULL) {
            listed_tool *const kept =
                cli_table_put(tools, name, sizeof *kept + schema.len, MOST_TOOLS);
            kept->length = schema.len;
            memcpy(kept->schema, schema.ptr, schema.len);
        }
    }
}

static void add_argument(cli_transfer *transfer, elicit_text mark, const elicit_json_value *value) {
    if (cli_is_header_name(mark) && value->kind != ELICIT_JSON_NULL &&
        value->kind != ELICIT_JSON_ARRAY) {
        cli_buffer name = {0};
        cli_buffer_printf(&name, "Mcp-Param-%.*s", (int)mark.len, mark.ptr);
        char decimal[sizeof "-9223372036854775808"];
        int64_t integer = 0;
        elicit_text text = value->string.ptr != NULL ? value->string : value->json;
        if (cli_json_is_integer(&integer, value)) {
            (void)snprintf(decimal, sizeof decimal, "%" PRId64, integer); /* 1e3 is sent as 1000. */
            text = elicit_string(decimal);
        }
        add_encoded(transfer, name.bytes, text);
        cli_buffer_free(&name);
    }
}

static void add_arguments(cli_transfer *transfer, cli_rpc *rpc, described_object arguments) {
    cli_buffer objects = {0};
    CLI_PUSH(&objects, arguments);
    for (size_t at = 0; at < objects.length; at += sizeof arguments) {
        described_object object;
        memcpy(&object, objects.bytes + at, sizeof object);
        elicit_json_reader *const values = cli_rpc_object(rpc, object.value);
        elicit_json_reader *const properties =
            cli_rpc_object(rpc, cli_rpc_member(rpc, object.schema, "properties").json);
        for (elicit_json_value value, property; elicit_json_next(&value, values);) {
            (void)elicit_json_find(&property, properties, value.name);
            if (value.kind == ELICIT_JSON_OBJECT) {
                const described_object nested = {property.json, value.json};
                CLI_PUSH(&objects, nested);
            } else {
                add_argument(transfer, cli_rpc_member(rpc, property.json, "x-mcp-header").string,
                             &value);
            }
        }
    }
    cli_buffer_free(&objects);
}

void cli_add_call_headers(cli_transfer *transfer, const cli_table *tools, cli_rpc *call) {
    const elicit_outline *const outline = &call->outline;
    const elicit_text target = outline->target.ptr != NULL ? outline->target : outline->task_id;
    if (outline->method.len > 0) {
        add_encoded(transfer, "Mcp-Method", outline->method);
    }
    if (target.len == 0) {
        return;
    }
    add_encoded(transfer, "Mcp-Name", target);
    const listed_tool *const tool = cli_table_find(tools, target);
    if (tool != NULL && cli_rpc_is_method(call, "tools/call")) {
        add_arguments(
            transfer, call,
            (described_object){{tool->schema, tool->length}, call->payload.arguments.json});
    }
}
