/* The tasks of 2026-07-28 (the extension io.modelcontextprotocol/tasks), as far as they carry
 * input. A task comes in a handle, in the result of tasks/get, or in notifications/tasks. */
#ifndef ELICIT_MESSAGE_TASK_H
#define ELICIT_MESSAGE_TASK_H

#include "message/members.h"

/* Whether a result, or bare params, is a task by its own members. */
bool elicit_task_recognize(const call_context *context, const member_table *body);

/* Whether a task has requests, or must have. */
bool elicit_task_asks(const call_context *context, const member_table *task);

/* Checks a task's id and status, and that it has `inputRequests` if it must. `method` is that of
 * the call that it replies to or stands in, or empty. Gives the id, which may be absent. */
message_member elicit_task_check(call_context *context, const member_table *task,
                                 elicit_text method);

static inline bool task_needs_input(const call_context *context, const member_table *task) {
    return elicit_member_is_word(context, members_get(task, MEMBER_STATUS),
                                 TEXT_OF("input_required"));
}

#endif
