/* Writes an ElicitResult from typed values. */
#include "typed/check.h"
#include "json/decimal.h"
#include "json/writer.h"

/* A server that reads into an integer type may refuse `3.0` and `1e3`. */
static void write_plain_integer(writer *out, elicit_text text) {
    const decimal number = elicit_decimal_parse(text);
    int64_t integer = 0;
    if (elicit_decimal_int64(&integer, &number)) {
        elicit_write_integer(out, integer);
    } else {
        elicit_write_text(out, text);
    }
}

static void write_typed(writer *out, const schema_source *source, const form_field *field,
                        const typed_value *value) {
    if (value->single.kind == JSON_STRING) {
        elicit_write_string(out, value->single.text);
    } else if (field->kind == ELICIT_FIELD_INTEGER) {
        write_plain_integer(out, value->single.text);
    } else if (value->single.kind != JSON_ARRAY) {
        elicit_write_text(out, value->single.text);
    } else {
        elicit_write_byte(out, '[');
        for (uint32_t i = 0; i < value->choice_count && out->length <= ELICIT_MAX_BYTES; i++) {
            elicit_write_comma(out);
            elicit_write_string(out, option_text(source, field, value->choices[i]));
        }
        elicit_write_byte(out, ']');
    }
}

/* Stops at the first value that is refused. An unchecked one is remembered, and the rest go on. */
static elicit_status write_accept(writer *out, call_context *context, const elicit_schema *schema,
                                  const elicit_value *values, elicit_problem *problem) {
    const elicit_text closing = TEXT_OF("}}");
    elicit_status status = ELICIT_OK;
    elicit_write_raw(out, "{\"action\":\"accept\",\"content\":{");
    for (uint32_t i = 0; i < schema->names.count && status <= ELICIT_UNCHECKED; i++) {
        typed_value value;
        elicit_problem found;
        const elicit_status checked =
            elicit_typed_check(&value, context, schema, i, &values[i], &found);
        if (checked > status) {
            status = checked;
            *problem = found;
        }
        if (checked > ELICIT_UNCHECKED || value.single.kind == JSON_NONE) {
            continue;
        }
        elicit_write_comma(out);
        elicit_write_string(out, span_text(schema->source.decoded, schema->names.names[i]));
        elicit_write_byte(out, ':');
        write_typed(out, &schema->source, schema->fields[i], &value);
        if (out->length + closing.len > schema->settings.max_bytes) {
            status = ELICIT_LIMIT;
            *problem = (elicit_problem){.reason = ELICIT_REASON_PAST_LIMIT, .field = i};
        }
    }
    elicit_write_text(out, closing);
    return status;
}

elicit_status elicit_build_answer(const elicit_schema *schema, const elicit_value *values,
                                  size_t count, elicit_arena *arena, elicit_problem *problem,
                                  char *buffer, size_t size, size_t *needed) {
    writer out;
    elicit_problem unwanted;
    problem = problem != NULL ? problem : &unwanted;
    *problem = no_problem();
    if (!elicit_writer_open(&out, buffer, size, needed) || schema == NULL ||
        !arguments_are_usable(TEXT_OF(""), arena, NULL) || count != schema->names.count ||
        (values == NULL && count != 0)) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    const elicit_status status = context_open(&context, TEXT_OF(""), &schema->settings, arena, NULL)
                                     ? write_accept(&out, &context, schema, values, problem)
                                     : context.status;
    context_close(&context, false);
    if (status > ELICIT_UNCHECKED) {
        elicit_writer_abandon(&out);
        return status;
    }
    return elicit_writer_close_json(&out) == ELICIT_OK ? status : ELICIT_NO_MEMORY;
}

elicit_status elicit_build_action(elicit_action action, char *buffer, size_t size, size_t *needed) {
    static const char results[][sizeof "{\"action\":\"decline\"}"] = {
        [ELICIT_ACTION_ACCEPT] = "{\"action\":\"accept\"}",
        [ELICIT_ACTION_DECLINE] = "{\"action\":\"decline\"}",
        [ELICIT_ACTION_CANCEL] = "{\"action\":\"cancel\"}",
    };
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || action == ELICIT_ACTION_NONE ||
        (size_t)action >= COUNT_OF(results)) {
        return ELICIT_BAD_ARGUMENT;
    }
    elicit_write_raw(&out, results[action]);
    return elicit_writer_close_json(&out);
}
