#include "message/speculation.h"

bool elicit_reader_open(message_reader *reader, elicit_text json, const call_settings *settings,
                        elicit_arena *arena, elicit_report *report) {
    reader->json = json;
    reader->unconfirmed = 0;
    reader->may_speculate = true;
    return context_open(&reader->context, json, settings, arena, report);
}

void elicit_reader_restart(message_reader *reader) {
    call_context *const context = &reader->context;
    workspace_close(&context->workspace, context->arena, false);
    report_clear(context->report);
    elicit_reader_open(reader, reader->json, context->settings, context->arena, context->report);
    reader->may_speculate = false;
}
