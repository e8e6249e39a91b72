/* Prints the labels of cases. */
#include "cases.h"
#include "output/json.h"

#include <elicit/form.h>

#include <inttypes.h>

elicit_text cli_case_field_name(const cli_case *generated, const elicit_schema *schema) {
    elicit_field field = {0};
    if (schema != NULL && generated->label.field != ELICIT_NO_INDEX) {
        (void)elicit_field_get(&field, schema, generated->label.field);
    }
    return field.name;
}

static void put_member(FILE *stream, const char *name, elicit_text value) {
    (void)fprintf(stream, "\"%s\":%s", name, value.ptr == NULL ? "null" : "");
    if (value.ptr != NULL) {
        cli_put_json_string(stream, value);
    }
    (void)fputc(',', stream);
}

void cli_put_label(FILE *stream, const cli_case *generated, const elicit_schema *schema,
                   uint64_t seed, uint32_t index) {
    const elicit_label *const label = &generated->label;
    const elicit_rule *const rule = elicit_explain(label->code);
    cli_buffer pointer = {0};
    elicit_status status = ELICIT_OK;
    size_t needed = 0;
    do {
        status = elicit_label_pointer(label, cli_buffer_text(&generated->document), pointer.bytes,
                                      pointer.capacity, &needed);
    } while (cli_buffer_retry(&pointer, status, needed));
    (void)fprintf(stream, "\"seed\":%" PRIu64 ",\"index\":%" PRIu32 ",", seed, index);
    put_member(stream, "status", elicit_string(elicit_status_name(label->status)));
    put_member(stream, "code", rule != NULL ? elicit_string(rule->name) : (elicit_text){0});
    put_member(stream, "pointer", rule != NULL ? cli_buffer_text(&pointer) : (elicit_text){0});
    if (schema != NULL) {
        put_member(stream, "field", cli_case_field_name(generated, schema));
    }
    cli_put_basis_and_traits(stream, label);
    cli_buffer_free(&pointer);
}

void cli_put_labelled_case(FILE *stream, const cli_case *generated, const elicit_schema *schema,
                           uint64_t seed, uint32_t index) {
    (void)fputc('{', stream);
    cli_put_label(stream, generated, schema, seed, index);
    (void)fputs(",\"document\":", stream);
    cli_put_json(stream, cli_buffer_text(&generated->document));
    (void)fputs("}\n", stream);
}
