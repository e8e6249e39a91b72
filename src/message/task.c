#include "message/task.h"

static bool has_result_type(const call_context *context, const member_table *result,
                            elicit_text type) {
    return elicit_member_is_word(context, members_get(result, MEMBER_RESULT_TYPE), type);
}

static bool task_is_handle(const call_context *context, const member_table *task) {
    return has_result_type(context, task, TEXT_OF("task"));
}

bool elicit_task_recognize(const call_context *context, const member_table *body) {
    if (!members_have(body, MEMBER_TASK_ID) || !members_have(body, MEMBER_STATUS)) {
        return task_is_handle(context, body);
    }
    /* A task of 2025-11-25 has these members too, but neither a type nor requests. */
    return members_have(body, MEMBER_RESULT_TYPE)
               ? task_is_handle(context, body) ||
                     has_result_type(context, body, TEXT_OF("complete"))
               : members_have(body, MEMBER_INPUT_REQUESTS);
}

/* A handle may have the status and leave the requests to the first poll. */
bool elicit_task_asks(const call_context *context, const member_table *task) {
    return members_have(task, MEMBER_INPUT_REQUESTS) ||
           (task_needs_input(context, task) && !task_is_handle(context, task));
}

static void check_task_status(call_context *context, message_member status) {
    const elicit_text known[] = {TEXT_OF("working"), TEXT_OF("input_required"),
                                 TEXT_OF("completed"), TEXT_OF("failed"), TEXT_OF("cancelled")};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (elicit_member_is_word(context, status, known[i])) {
            return;
        }
    }
    if (member_exists(status)) {
        elicit_diagnose(context, CAUSE_BAD_TASK_STATUS, status.at);
    }
}

static bool task_suits_method(const call_context *context, const member_table *task,
                              elicit_text method) {
    const method_name name = elicit_method_name(method);
    if (method.len == 0 || name == METHOD_NOTIFY_TASK) {
        return true;
    }
    if (task_is_handle(context, task)) {
        return text_equal(method, TEXT_OF("tools/call"));
    }
    return name == METHOD_GET_TASK && (!members_have(task, MEMBER_RESULT_TYPE) ||
                                       has_result_type(context, task, TEXT_OF("complete")));
}

message_member elicit_task_check(call_context *context, const member_table *task,
                                 elicit_text method) {
    if (!task_suits_method(context, task, method)) {
        const message_member type = members_get(task, MEMBER_RESULT_TYPE);
        elicit_diagnose(context, CAUSE_TASK_NOT_ALLOWED,
                        member_exists(type) ? type.at : task->whole.at);
    }
    check_task_status(context,
                      members_need(context, task, MEMBER_STATUS, JSON_STRING, CAUSE_NO_STATUS));
    if (elicit_task_asks(context, task) && !members_have(task, MEMBER_INPUT_REQUESTS)) {
        elicit_diagnose(context, CAUSE_NO_TASK_REQUESTS, task->whole.at);
    }
    return members_need(context, task, MEMBER_TASK_ID, JSON_STRING, CAUSE_NO_TASK_ID);
}
