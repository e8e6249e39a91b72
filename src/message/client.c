#include "message/client.h"

#include "message/envelope.h"

enum {
    CAN_ANYTHING = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING |
                   ELICIT_CAN_SAMPLING_TOOLS | ELICIT_CAN_ROOTS | ELICIT_CAN_TASKS
};

bool elicit_client_settings(call_settings *out, const elicit_client *client,
                            const elicit_options *options) {
    if (!elicit_settings_read(out, options)) {
        return false;
    }
    if (client == NULL) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(client->reserved); i++) {
        if (client->reserved[i] != 0) {
            return false;
        }
    }
    return elicit_settings_set_revision(out, client->revision) &&
           (client->capabilities & ~(uint32_t)CAN_ANYTHING) == 0;
}

void elicit_check_needs(call_context *context, const elicit_client *client, uint32_t needs,
                        span at) {
    /* In the order of the bits. */
    static const cause_id lacks[] = {CAUSE_CANNOT_FORM,       CAUSE_CANNOT_URL,
                                     CAUSE_CANNOT_SAMPLE,     CAUSE_CANNOT_SAMPLE_TOOLS,
                                     CAUSE_CANNOT_LIST_ROOTS, CAUSE_CANNOT_TASK};
    if (client == NULL) {
        return;
    }
    const uint32_t missing =
        needs & ~(client->capabilities & possible_capabilities(context->settings));
    for (uint32_t bit = 0; bit < COUNT_OF(lacks); bit++) {
        if ((missing >> bit & 1) != 0) {
            elicit_diagnose_pending(
                context, &(pending_diagnostic){.cause = lacks[bit], .at = at, .number = 1U << bit});
        }
    }
}

bool elicit_client_open(call_context *context, call_settings *settings, const elicit_client *client,
                        elicit_report *report) {
    const elicit_arena none = {0};
    *context = (call_context){.settings = settings,
                              .report = report,
                              .field_index = ELICIT_NO_INDEX,
                              .request_index = ELICIT_NO_INDEX};
    return arguments_are_usable(TEXT_OF(""), &none, report) && client != NULL &&
           elicit_client_settings(settings, client, NULL);
}

bool elicit_may_ask(const elicit_client *client, uint32_t needs, elicit_report *report) {
    call_settings settings;
    call_context context;
    if (!elicit_client_open(&context, &settings, client, report) ||
        (needs & ~(uint32_t)CAN_ANYTHING) != 0) {
        return false;
    }
    elicit_check_needs(&context, client, needs, (span){0, 0});
    elicit_context_conclude(&context);
    return context.status == ELICIT_OK;
}

static bool declares(call_context *context, const member_table *object, member_name name) {
    return member_exists(members_expect(context, object, name, JSON_OBJECT));
}

static uint32_t read_capabilities(call_context *context, const member_table *declared,
                                  elicit_revision revision) {
    const bool has_tools = revision_has(revision, HAS_SAMPLING_TOOLS);
    const bool has_modes = revision_has(revision, HAS_URL_MODE);
    uint32_t can = declares(context, declared, MEMBER_ROOTS) ? ELICIT_CAN_ROOTS : 0;
    member_table parts;
    if (declares(context, declared, MEMBER_SAMPLING)) {
        elicit_members_revisit(context, &parts, members_get(declared, MEMBER_SAMPLING));
        can |= ELICIT_CAN_SAMPLING;
        can |= has_tools && declares(context, &parts, MEMBER_TOOLS) ? ELICIT_CAN_SAMPLING_TOOLS : 0;
    }
    if (declares(context, declared, MEMBER_ELICITATION)) {
        elicit_members_revisit(context, &parts, members_get(declared, MEMBER_ELICITATION));
        const bool form = has_modes && declares(context, &parts, MEMBER_FORM);
        const bool url = has_modes && declares(context, &parts, MEMBER_URL);
        can |= url ? ELICIT_CAN_URL : 0;
        can |= form || !url ? ELICIT_CAN_FORM : 0;
    }
    if (revision_has(revision, HAS_TASK_INPUTS)) {
        elicit_members_revisit(context, &parts, members_get(declared, MEMBER_EXTENSIONS));
        can |= members_have(&parts, MEMBER_TASKS_EXTENSION) ? ELICIT_CAN_TASKS : 0;
    }
    return can;
}

/* `holder` is the params of `initialize`, or the `_meta` of another request. */
static void read_declaration(call_context *context, elicit_client *out, const member_table *holder,
                             member_name version, member_name capabilities) {
    member_table declared;
    out->revision = elicit_member_revision(
        context, members_need(context, holder, version, JSON_STRING, CAUSE_NO_VERSION));
    elicit_members_revisit(
        context, &declared,
        members_need(context, holder, capabilities, JSON_OBJECT, CAUSE_NO_CAPABILITIES));
    out->capabilities = read_capabilities(context, &declared, out->revision);
}

static void read_client_document(message_reader *reader, elicit_client *out) {
    call_context *const context = &reader->context;
    rpc_message call;
    rpc_read(reader, &call);
    if (!rpc_check_call(context, &call)) {
        return;
    }
    const member_table *const params = call.body;
    const bool bare = call.envelope == ELICIT_ENVELOPE_NONE;
    const bool initializes =
        bare ? members_have(params, MEMBER_CAPABILITIES) ||
                   members_have(params, MEMBER_PROTOCOL_VERSION)
             : elicit_member_method(context, rpc_method(&call)) == METHOD_INITIALIZE;
    if (initializes && member_exists(params->whole)) {
        read_declaration(context, out, params, MEMBER_PROTOCOL_VERSION, MEMBER_CAPABILITIES);
    } else if (members_have(params, MEMBER_META)) {
        member_table meta;
        elicit_members_revisit(context, &meta,
                               members_expect(context, params, MEMBER_META, JSON_OBJECT));
        read_declaration(context, out, &meta, MEMBER_META_VERSION, MEMBER_META_CAPABILITIES);
    } else if (bare && (members_have(params, MEMBER_META_VERSION) ||
                        members_have(params, MEMBER_META_CAPABILITIES))) {
        read_declaration(context, out, params, MEMBER_META_VERSION, MEMBER_META_CAPABILITIES);
    } else if (bare) {
        out->revision = context->settings->revision;
        out->capabilities = read_capabilities(context, params, out->revision);
    } else {
        elicit_diagnose(context, CAUSE_NO_CAPABILITIES, call.top.whole.at);
    }
}

elicit_status elicit_read_client(elicit_client *out, elicit_text json,
                                 const elicit_options *options, elicit_arena *arena,
                                 elicit_report *report) {
    call_settings settings;
    message_reader reader;
    elicit_client client = {0};
    if (out != NULL) {
        *out = client;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (elicit_reader_open(&reader, json, &settings, arena, report)) {
        do {
            read_client_document(&reader, &client);
        } while (reader_must_repeat(&reader));
    }
    if (context_close(&reader.context, false) <= ELICIT_UNCHECKED) {
        *out = client;
    }
    return reader.context.status;
}
