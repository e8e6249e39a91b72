/* Whether a request that has been read suits a client, whose revision may be another. */
#include "form/field.h"
#include "message/client.h"
#include "message/request.h"
#include "json/string.h"

static void check_field_revision(call_context *context, const form_field *field, span name) {
    const elicit_keyword listed = (elicit_keyword)field->listed;
    if (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE &&
        !settings_have(context->settings, HAS_MULTIPLE_CHOICE)) {
        elicit_diagnose_keyword(context, CAUSE_NEWER_ARRAY, ELICIT_KEYWORD_TYPE, name);
    } else if ((listed == ELICIT_KEYWORD_ONE_OF || listed == ELICIT_KEYWORD_ANY_OF) &&
               !settings_have(context->settings, HAS_TITLED_OPTIONS)) {
        elicit_diagnose_keyword(context, CAUSE_NEWER_ONE_OF, listed, name);
    }
}

static void check_form_revision(call_context *context, const elicit_schema *schema) {
    const elicit_text source = schema_document(schema);
    for (uint32_t i = 0; i < schema->names.count; i++) {
        context->field_index = i;
        context->field_name = schema_name_offset(schema, i);
        check_field_revision(context, schema->fields[i],
                             elicit_string_span(source, context->field_name));
    }
    context_leave_field(context);
}

bool elicit_may_send(const elicit_client *client, const elicit_request *request,
                     elicit_report *report) {
    call_settings settings;
    call_context context;
    if (!elicit_client_open(&context, &settings, client, report) || request == NULL) {
        return false;
    }
    const span nowhere = {0, 0};
    elicit_check_needs(&context, client, request->needs, nowhere);
    if (request->schema != NULL) {
        check_form_revision(&context, request->schema);
    }
    if (request->kind == ELICIT_REQUEST_URL && settings_have(&settings, HAS_ELICITATION_ID) &&
        !request_kept(request)->has_elicitation_id) {
        elicit_diagnose(&context, CAUSE_NO_ELICITATION_ID, nowhere);
    }
    elicit_context_conclude(&context);
    return context.status == ELICIT_OK;
}
