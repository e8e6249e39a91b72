#include "message/client.h"

#include "message/envelope.h"

enum {
    CAN_SINCE_2025_06_18 = ELICIT_CAN_FORM | ELICIT_CAN_SAMPLING | ELICIT_CAN_ROOTS,
    CAN_ANYTHING = CAN_SINCE_2025_06_18 | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING_TOOLS
};

bool elicit_client_settings(settings *out, const elicit_client *client,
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
    if (client->revision != ELICIT_REVISION_DEFAULT) {
        out->revision = client->revision;
    }
    return elicit_revision_name(out->revision) != NULL &&
           (client->capabilities & ~(uint32_t)CAN_ANYTHING) == 0;
}

void elicit_check_needs(job *task, const elicit_client *client, uint32_t needs, span at) {
    /* In the order of the bits. */
    static const cause lacks[] = {CAUSE_CANNOT_FORM, CAUSE_CANNOT_URL, CAUSE_CANNOT_SAMPLE,
                                  CAUSE_CANNOT_SAMPLE_TOOLS, CAUSE_CANNOT_LIST_ROOTS};
    if (client == NULL) {
        return;
    }
    const uint32_t possible =
        task->given->revision == ELICIT_REVISION_2025_06_18 ? CAN_SINCE_2025_06_18 : CAN_ANYTHING;
    const uint32_t missing = needs & ~(client->capabilities & possible);
    for (uint32_t bit = 0; bit < COUNT_OF(lacks); bit++) {
        if ((missing >> bit & 1) != 0) {
            elicit_job_find(task, &(finding){.why = lacks[bit], .at = at, .number = 1U << bit});
        }
    }
}

bool elicit_may_ask(const elicit_client *client, uint32_t needs, elicit_report *report) {
    const elicit_arena none = {0};
    settings given;
    if (!job_arguments_fit(TEXT_OF(""), &none, report) || client == NULL ||
        !elicit_client_settings(&given, client, NULL) || (needs & ~(uint32_t)CAN_ANYTHING) != 0) {
        return false;
    }
    /* A job with no document and no memory, which only collects findings. */
    job task = {.given = &given, .report = report, .field = ELICIT_NO_INDEX};
    elicit_check_needs(&task, client, needs, (span){0, 0});
    elicit_job_conclude(&task);
    return task.status == ELICIT_OK;
}

static bool declares(job *task, const inventory *object, member_name name) {
    return datum_exists(elicit_datum_expect(task, object->of[name], JSON_OBJECT));
}

static uint32_t read_capabilities(job *task, const inventory *declared, elicit_revision revision) {
    const bool has_parts = revision != ELICIT_REVISION_2025_06_18;
    uint32_t can = declares(task, declared, MEMBER_ROOTS) ? ELICIT_CAN_ROOTS : 0;
    inventory parts;
    if (declares(task, declared, MEMBER_SAMPLING)) {
        elicit_list_object(task, &parts, declared->of[MEMBER_SAMPLING]);
        can |= ELICIT_CAN_SAMPLING;
        can |= has_parts && declares(task, &parts, MEMBER_TOOLS) ? ELICIT_CAN_SAMPLING_TOOLS : 0;
    }
    if (declares(task, declared, MEMBER_ELICITATION)) {
        elicit_list_object(task, &parts, declared->of[MEMBER_ELICITATION]);
        const bool form = has_parts && declares(task, &parts, MEMBER_FORM);
        const bool url = has_parts && declares(task, &parts, MEMBER_URL);
        can |= url ? ELICIT_CAN_URL : 0;
        can |= form || !url ? ELICIT_CAN_FORM : 0;
    }
    return can;
}

/* `holder` is the params of `initialize`, or the `_meta` of another request. */
static void read_declaration(job *task, elicit_client *out, const inventory *holder,
                             member_name version, member_name capabilities) {
    inventory declared;
    out->revision = elicit_datum_revision(
        task, elicit_inventory_need(task, holder, version, JSON_STRING, CAUSE_NO_VERSION));
    elicit_list_object(
        task, &declared,
        elicit_inventory_need(task, holder, capabilities, JSON_OBJECT, CAUSE_NO_CAPABILITIES));
    out->capabilities = read_capabilities(task, &declared, out->revision);
}

static void read_client_document(job *task, elicit_client *out) {
    parcel call;
    if (!elicit_parcel_open_call(task, &call)) {
        return;
    }
    const inventory *const params = &call.body;
    const bool bare = call.envelope == ELICIT_ENVELOPE_NONE;
    const bool initializes = bare ? inventory_has(params, MEMBER_CAPABILITIES) ||
                                        inventory_has(params, MEMBER_PROTOCOL_VERSION)
                                  : elicit_datum_method(task, call.method) == METHOD_INITIALIZE;
    if (initializes && datum_exists(params->whole)) {
        read_declaration(task, out, params, MEMBER_PROTOCOL_VERSION, MEMBER_CAPABILITIES);
    } else if (inventory_has(params, MEMBER_META)) {
        inventory meta;
        elicit_list_object(task, &meta,
                           elicit_datum_expect(task, params->of[MEMBER_META], JSON_OBJECT));
        read_declaration(task, out, &meta, MEMBER_META_VERSION, MEMBER_META_CAPABILITIES);
    } else if (bare) {
        out->revision = task->given->revision;
        out->capabilities = read_capabilities(task, params, out->revision);
    } else {
        elicit_job_note(task, CAUSE_NO_CAPABILITIES, call.whole);
    }
}

elicit_status elicit_read_client(elicit_client *out, elicit_text json,
                                 const elicit_options *options, elicit_arena *arena,
                                 elicit_report *report) {
    settings given;
    job task;
    elicit_client client = {0};
    if (out != NULL) {
        *out = client;
    }
    if (!job_arguments_fit(json, arena, report) || out == NULL ||
        !elicit_settings_read(&given, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (job_open(&task, json, &given, arena, report)) {
        read_client_document(&task, &client);
    }
    if (job_close(&task, false) <= ELICIT_UNCHECKED) {
        *out = client;
    }
    return task.status;
}
