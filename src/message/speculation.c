#include "message/speculation.h"

void elicit_reader_restart(message_reader *reader) {
    call_context *const context = &reader->context;
    workspace_close(&context->workspace, context->arena, false);
    report_clear(context->report);
    reader_open(reader, reader->json, context->settings, context->arena, context->report);
    reader->may_speculate = false;
}
