#include "message/members.h"

#include "report/keys.h"
#include "json/decimal.h"
#include "json/string.h"

#include "generated/message.h"

static datum datum_read(job *task, uint32_t key) {
    const json_token token = elicit_json_whole_value(&task->json);
    if (job_halted(task)) {
        return (datum){0};
    }
    return (datum){token.at, key, token.kind, (uint8_t)task->json.levels_left, token.escaped};
}

static elicit_text datum_word(char room[WORD_ROOM], const job *task, datum value) {
    if (value.kind != JSON_STRING) {
        return TEXT_OF("");
    }
    return json_word(room, task->json.text, (json_token){.at = value.at, .escaped = value.escaped});
}

/* The cursor is just inside the object. */
static void list_members(job *task, inventory *out) {
    const key_list others = keys_open(task);
    json_token key;
    while (elicit_json_member(&task->json, &key)) {
        char room[WORD_ROOM];
        const elicit_text word = json_word(room, task->json.text, key);
        const member_name name = lex_member_name(word.ptr, word.ptr + word.len);
        const datum value = datum_read(task, key.at.offset);
        if (name == MEMBER_OTHER) {
            elicit_keys_push(task, key.at);
        } else if (inventory_has(out, name)) {
            keys_repeated(task, key.at);
        } else {
            out->of[name] = value;
        }
    }
    keys_close(task, others);
}

void elicit_list_document(job *task, inventory *out) {
    *out = (inventory){0};
    json_token top = elicit_json_slow_value(&task->json);
    if (top.kind == JSON_OBJECT) {
        list_members(task, out);
        top.at.length = task->json.at - top.at.offset;
    } else {
        top.at = json_skip(&task->json, top);
    }
    json_finish(&task->json);
    out->whole = (datum){top.at, 0, top.kind, (uint8_t)task->json.levels_left, top.escaped};
    if (job_halted(task)) {
        *out = (inventory){0};
    }
}

void elicit_list_object(job *task, inventory *out, datum object) {
    *out = (inventory){.whole = object};
    if (object.kind == JSON_OBJECT) {
        elicit_json_seek(&task->json, elicit_walk_open(object).next);
        list_members(task, out);
    }
}

item_walk elicit_walk_open(datum container) {
    return (item_walk){{container.at.offset + 1, container.levels_left - 1U},
                       container.kind == JSON_OBJECT,
                       !datum_exists(container)};
}

bool elicit_walk_next(job *task, item_walk *walk, datum *item) {
    json_cursor *const json = &task->json;
    json_token key = {0};
    if (walk->ended) {
        return false;
    }
    if (json->at != walk->next.at) {
        elicit_json_seek(json, walk->next);
    }
    walk->ended = !(walk->in_object ? elicit_json_member(json, &key) : elicit_json_element(json));
    if (walk->ended) {
        return false;
    }
    *item = datum_read(task, key.at.offset);
    walk->next = json_here(json);
    return !job_halted(task);
}

datum elicit_datum_key(const job *task, datum value) {
    const span at =
        elicit_string_span((elicit_text){task->json.text, task->json.length}, value.key);
    return (datum){.at = at,
                   .kind = JSON_STRING,
                   .escaped = memchr(task->json.text + at.offset, '\\', at.length) != NULL};
}

static bool datum_fits(const job *task, datum value, json_kind kind) {
    if (value.kind != JSON_NUMBER || kind != JSON_NUMBER) {
        return value.kind == kind;
    }
    const decimal number = elicit_decimal_parse(span_text(task->json.text, value.at));
    return decimal_is_integer(&number);
}

datum elicit_datum_expect(job *task, datum value, json_kind kind) {
    static const cause member_causes[] = {
        [JSON_STRING] = CAUSE_MEMBER_NOT_STRING,
        [JSON_NUMBER] = CAUSE_MEMBER_NOT_INTEGER,
        [JSON_ARRAY] = CAUSE_MEMBER_NOT_ARRAY,
        [JSON_OBJECT] = CAUSE_MEMBER_NOT_OBJECT,
    };
    if (!datum_exists(value) || datum_fits(task, value, kind)) {
        return value;
    }
    if (value.key != 0) {
        elicit_job_note(task, member_causes[kind], elicit_datum_key(task, value).at);
    } else {
        elicit_job_note(task, CAUSE_VALUE_NOT_OBJECT, value.at);
    }
    return (datum){0};
}

datum elicit_inventory_need(job *task, const inventory *object, member_name name, json_kind kind,
                            cause if_absent) {
    /* What is no object has had its finding. */
    if (object->whole.kind == JSON_OBJECT && !inventory_has(object, name)) {
        elicit_job_note(task, if_absent, object->whole.at);
    }
    return elicit_datum_expect(task, object->of[name], kind);
}

bool elicit_datum_is_word(const job *task, datum value, const char *word) {
    char room[WORD_ROOM];
    return text_equal(datum_word(room, task, value), elicit_string(word));
}

bool elicit_datum_is_number(const job *task, datum value, const char *number) {
    if (value.kind != JSON_NUMBER) {
        return false;
    }
    const decimal found = elicit_decimal_parse(span_text(task->json.text, value.at));
    const decimal wanted = elicit_decimal_parse(elicit_string(number));
    return !found.vast && elicit_decimal_compare(&found, &wanted) == 0;
}

elicit_revision elicit_datum_revision(job *task, datum version) {
    char room[WORD_ROOM];
    elicit_revision revision = ELICIT_REVISION_DEFAULT;
    if (version.kind == JSON_STRING &&
        elicit_revision_parse(&revision, datum_word(room, task, version)) != ELICIT_OK) {
        elicit_job_note(task, CAUSE_STRANGE_REVISION, version.at);
        return ELICIT_REVISION_DEFAULT;
    }
    return revision;
}

method_name elicit_method_name(elicit_text method) {
    return method.len != 0 ? lex_method_name(method.ptr, method.ptr + method.len) : METHOD_OTHER;
}

method_name elicit_datum_method(const job *task, datum method) {
    char room[WORD_ROOM];
    return elicit_method_name(datum_word(room, task, method));
}

static elicit_text keep_bytes(job *task, span at, bool decode) {
    const elicit_text raw = span_text(task->json.text, at);
    if (!decode && (task->given->flags & ELICIT_COPY) == 0) {
        return raw;
    }
    char *const kept = job_keep(task, raw.len);
    if (kept == NULL) {
        return TEXT_OF("");
    }
    memcpy(kept, raw.ptr, raw.len);
    return (elicit_text){kept, decode ? elicit_string_decode(kept, raw) : raw.len};
}

elicit_text elicit_datum_text(job *task, datum string) {
    return string.kind == JSON_STRING ? keep_bytes(task, json_inside(string.at), string.escaped)
                                      : (elicit_text){0};
}

elicit_text elicit_datum_json(job *task, datum value) {
    return datum_exists(value) ? keep_bytes(task, value.at, false) : (elicit_text){0};
}
