/* A host follows a task under 2026-07-28. It reads each poll, answers what is new in it, and prints
 * its updates. */
#include <elicit/write.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_JSON = 1024,
    MAX_KEYS = 8,
    MAX_KEY = 64
};

#define POLL(status, more)                                                                         \
    "{\"resultType\":\"complete\",\"taskId\":\"t-7\",\"status\":\"" status "\",\"ttlMs\":null,"    \
    "\"createdAt\":\"2031-02-28T09:30:00Z\",\"lastUpdatedAt\":\"2031-02-28T09:30:00Z\"" more "}"
#define SIGN_IN                                                                                    \
    ",\"inputRequests\":{\"login\":{\"method\":\"elicitation/create\",\"params\":{\"mode\":"       \
    "\"url\",\"message\":\"Connect your calendar\",\"url\":\"https://calendar.example/\"}}}"

/* A server may still show a request after it has taken the response. */
static const char *const polls[] = {POLL("working", ""), POLL("input_required", SIGN_IN),
                                    POLL("input_required", SIGN_IN),
                                    POLL("completed", ",\"result\":{\"content\":[]}")};

static const elicit_client client = {.capabilities = ELICIT_CAN_URL | ELICIT_CAN_TASKS};

/* The keys of one task that have been answered. */
typedef struct key_list {
    char keys[MAX_KEYS][MAX_KEY];
    size_t lengths[MAX_KEYS];
    size_t count;
} key_list;

static bool has_key(const key_list *list, elicit_text key) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->lengths[i] == key.len && memcmp(list->keys[i], key.ptr, key.len) == 0) {
            return true;
        }
    }
    return false;
}

/* False if there is no room. */
static bool add_key(key_list *list, elicit_text key) {
    if (list->count == MAX_KEYS || key.len > MAX_KEY) {
        return false;
    }
    memcpy(list->keys[list->count], key.ptr, key.len);
    list->lengths[list->count++] = key.len;
    return true;
}

/* `response` stands for what the person says to each request. */
static elicit_status on_poll(key_list *answered, elicit_text poll, elicit_text response,
                             elicit_arena *arena) {
    const elicit_inputs *inputs = NULL;
    elicit_status status =
        elicit_read_inputs(&inputs, poll, elicit_string("tasks/get"), &client, NULL, arena, NULL);
    if (status != ELICIT_OK || inputs->count > MAX_KEYS) {
        return status != ELICIT_OK ? status : ELICIT_LIMIT;
    }
    elicit_text responses[MAX_KEYS] = {{0}};
    const size_t known = answered->count;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!has_key(answered, inputs->requests[i]->key)) {
            responses[i] = response;
            if (!add_key(answered, inputs->requests[i]->key)) {
                return ELICIT_LIMIT;
            }
        }
    }
    if (answered->count == known) {
        return ELICIT_OK;
    }
    char meta[MAX_JSON];
    char update[MAX_JSON];
    status = elicit_build_client(&client, elicit_string("planner"), elicit_string("1.0.0"), meta,
                                 sizeof meta, NULL);
    if (status != ELICIT_OK) {
        return status;
    }
    const elicit_task_update_spec spec = {.id = ELICIT_TEXT("9"),
                                          .meta = elicit_string(meta),
                                          .inputs = inputs,
                                          .responses = responses,
                                          .count = inputs->count};
    status = elicit_build_task_update(&spec, arena, NULL, update, sizeof update, NULL);
    if (status == ELICIT_OK) {
        (void)puts(update);
    }
    return status;
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(MAX_JSON, MAX_JSON)];
    key_list answered = {0};
    char accept[32];
    elicit_status status = elicit_build_action(ELICIT_ACTION_ACCEPT, accept, sizeof accept, NULL);
    for (size_t i = 0; status == ELICIT_OK && i < sizeof polls / sizeof *polls; i++) {
        elicit_arena arena = elicit_arena_init(memory, sizeof memory);
        status = on_poll(&answered, elicit_string(polls[i]), elicit_string(accept), &arena);
    }
    return status != ELICIT_OK || puts("The task has ended") < 0;
}
