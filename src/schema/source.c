#include "schema/source.h"

#include "json/string.h"

static char *keep_whole_text(job *task) {
    char *const copy = job_keep(task, task->json.length);
    if (copy != NULL && task->json.length != 0) {
        memcpy(copy, task->json.text, task->json.length);
    }
    return copy;
}

bool elicit_source_open(source *from, job *task) {
    if ((task->given->flags & ELICIT_COPY) != 0 && !job_halted(task)) {
        const char *const copy = keep_whole_text(task);
        task->json.text = copy != NULL ? copy : task->json.text;
    }
    *from = (source){task->json.text, task->json.text, NULL, task->json.length};
    return !job_halted(task);
}

elicit_text elicit_source_decode(source *from, job *task, span string) {
    if (job_halted(task)) {
        return TEXT_OF("");
    }
    const span inside = json_inside(string);
    const elicit_text raw = span_text(from->text, inside);
    if (memchr(raw.ptr, '\\', raw.len) == NULL) {
        return raw;
    }
    if (from->copy == NULL) {
        from->copy = keep_whole_text(task);
        if (from->copy == NULL) {
            return TEXT_OF("");
        }
        from->decoded = from->copy;
    }
    char *const decoded = from->copy + inside.offset;
    const uint32_t length = elicit_string_decode(decoded, raw);
    memset(decoded + length, SOURCE_PADDING, raw.len - length);
    return (elicit_text){decoded, length};
}

span elicit_source_quoted(const source *from, span inside) {
    return elicit_string_span((elicit_text){from->text, from->length}, inside.offset - 1);
}
