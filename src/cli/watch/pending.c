#include "pending.h"

#include <stdlib.h>
#include <string.h>

bool watch_same(elicit_text a, elicit_text b) {
    if (a.ptr == NULL || b.ptr == NULL) {
        return a.ptr == b.ptr;
    }
    return a.len == b.len && memcmp(a.ptr, b.ptr, a.len) == 0;
}

static void move_text(elicit_text *text, char **room) {
    if (text->ptr != NULL) {
        text->ptr = memcpy(*room, text->ptr, text->len);
        *room += text->len;
    }
}

void watch_list_add(watch_list *list, const watch_pending *entry) {
    const size_t bytes = entry->key.len + entry->method.len + entry->target.len + entry->state.len +
                         entry->message.text.len;
    watch_pending *const kept = cli_allocate(1, sizeof *kept + bytes);
    char *room = (char *)(kept + 1);
    *kept = *entry;
    move_text(&kept->key, &room);
    move_text(&kept->method, &room);
    move_text(&kept->target, &room);
    move_text(&kept->state, &room);
    move_text(&kept->message.text, &room);
    while (list->oldest != NULL &&
           (list->count == WATCH_MOST_PENDING || list->bytes + bytes > WATCH_MOST_PENDING_BYTES)) {
        list->forgotten += list->oldest->stage != WATCH_CLOSED;
        watch_list_remove(list, list->oldest);
    }
    kept->bytes = bytes;
    kept->older = list->newest;
    kept->newer = NULL;
    *(list->newest != NULL ? &list->newest->newer : &list->oldest) = kept;
    list->newest = kept;
    list->count++;
    list->bytes += bytes;
}

watch_pending *watch_list_find(const watch_list *list, elicit_text key) {
    watch_pending *entry = list->newest;
    while (entry != NULL && !watch_same(entry->key, key)) {
        entry = entry->older;
    }
    return entry;
}

void watch_list_remove(watch_list *list, watch_pending *entry) {
    *(entry == list->newest ? &list->newest : &entry->newer->older) = entry->older;
    *(entry == list->oldest ? &list->oldest : &entry->older->newer) = entry->newer;
    list->count--;
    list->bytes -= entry->bytes;
    free(entry);
}

void watch_list_clear(watch_list *list) {
    while (list->oldest != NULL) {
        watch_list_remove(list, list->oldest);
    }
}
