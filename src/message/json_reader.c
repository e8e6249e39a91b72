/* The public reader of one level of JSON. Opening checks the text and reserves room for all that
 * needs decoding, so that no later step can fail. */
#include <elicit/json.h>

#include "report/keys.h"
#include "json/string.h"

/* A reader of up to this many members or elements keeps their tokens, so one pass is enough. */
enum {
    MOST_KEPT_ITEMS = 16
};

/* A member or an element. An element's `key` is all zero. */
typedef struct reader_item {
    json_token key;
    json_token value;
} reader_item;

/* What an elicit_json_reader points to. */
typedef struct kept_json_reader {
    elicit_json_reader view;
    const reader_item *items; /* All of them, or NULL if the cursor reads them */
    json_cursor cursor;
    uint32_t opening;    /* The offset of the outermost bracket */
    size_t next_index;   /* Of the member or element that the cursor is before */
    char *decoded;       /* Room for each escaped name and string, in document order */
    size_t decoded_used; /* By those that the cursor has passed */
} kept_json_reader;

static elicit_json_kind public_json_kind(json_token token) {
    static const elicit_json_kind kinds[] = {
        [JSON_NONE] = ELICIT_JSON_ABSENT,   [JSON_STRING] = ELICIT_JSON_STRING,
        [JSON_NUMBER] = ELICIT_JSON_NUMBER, [JSON_BOOLEAN] = ELICIT_JSON_BOOLEAN,
        [JSON_NULL] = ELICIT_JSON_NULL,     [JSON_ARRAY] = ELICIT_JSON_ARRAY,
        [JSON_OBJECT] = ELICIT_JSON_OBJECT,
    };
    return kinds[token.kind];
}

static size_t decoding_room(json_token token) {
    return token.escaped ? json_inside(token.at).length : 0;
}

static bool read_json_item(json_cursor *cursor, elicit_json_kind container, reader_item *item) {
    item->key = (json_token){0};
    const bool found = container == ELICIT_JSON_OBJECT
                           ? elicit_json_member(cursor, &item->key)
                           : container == ELICIT_JSON_ARRAY && elicit_json_element(cursor);
    if (found) {
        item->value = elicit_json_whole_value(cursor);
    }
    return found;
}

/* Checks the document, fills in `view`, `opening` and the first items, and gives the room that
 * decoding takes. */
static size_t measure_json(call_context *context, kept_json_reader *reader,
                           reader_item items[MOST_KEPT_ITEMS]) {
    const json_token top = elicit_json_slow_value(&context->cursor);
    key_stack keys = context_stack(context);
    size_t room = 0;
    reader_item item;
    reader->view.kind = public_json_kind(top);
    reader->opening = top.at.offset;
    while (read_json_item(&context->cursor, reader->view.kind, &item)) {
        if (item.key.kind == JSON_STRING) {
            elicit_keys_push(context, &keys, item.key.at);
        }
        room += decoding_room(item.key) + decoding_room(item.value);
        if (reader->view.count < MOST_KEPT_ITEMS) {
            items[reader->view.count] = item;
        }
        reader->view.count++;
    }
    keys_close(context, &keys);
    json_finish(&context->cursor);
    return room;
}

static void restart_json_reader(kept_json_reader *reader) {
    if (reader->items == NULL) {
        json_reenter(&reader->cursor, reader->opening);
    }
    reader->next_index = 0;
    reader->decoded_used = 0;
}

static kept_json_reader *keep_json_reader(call_context *context, elicit_text json) {
    kept_json_reader reader = {0};
    reader_item items[MOST_KEPT_ITEMS];
    const size_t room = measure_json(context, &reader, items);
    if (context_halted(context)) {
        return NULL;
    }
    const bool copies = (context->settings->flags & ELICIT_COPY) != 0;
    kept_json_reader *const kept = context_keep(context, sizeof *kept);
    const bool keeps_items = reader.view.count <= MOST_KEPT_ITEMS;
    void *const tokens = context_keep(context, keeps_items ? sizeof items : sizeof(json_batch));
    char *const copy = context_keep(context, copies ? json.len : 0);
    reader.decoded = context_keep(context, room);
    if (context_halted(context)) {
        return NULL;
    }
    if (copies) {
        json.ptr = memcpy(copy, json.ptr, json.len);
    }
    reader.items = keeps_items ? memcpy(tokens, items, reader.view.count * sizeof items[0]) : NULL;
    *kept = reader;
    json_open(&kept->cursor, json, ELICIT_MAX_DEPTH, keeps_items ? NULL : tokens);
    restart_json_reader(kept);
    return kept;
}

elicit_status elicit_json_open(elicit_json_reader **out, elicit_text json,
                               const elicit_options *options, elicit_arena *arena,
                               elicit_report *report) {
    call_settings settings;
    call_context context;
    kept_json_reader *kept = NULL;
    if (out != NULL) {
        *out = NULL;
    }
    if (!arguments_are_usable(json, arena, report) || out == NULL ||
        !elicit_settings_read(&settings, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (context_open(&context, json, &settings, arena, report)) {
        kept = keep_json_reader(&context, json);
    }
    if (context_close(&context, true) == ELICIT_OK && kept != NULL) {
        *out = &kept->view;
    }
    return context.status;
}

/* A string is always decoded to the same place, so reading it again spoils no earlier value. */
static elicit_text decode_json_string(kept_json_reader *reader, json_token token) {
    if (token.kind != JSON_STRING) {
        return (elicit_text){0};
    }
    const elicit_text raw = span_text(reader->cursor.text, json_inside(token.at));
    if (!token.escaped) {
        return raw;
    }
    char *const decoded = reader->decoded + reader->decoded_used;
    reader->decoded_used += decoding_room(token);
    return (elicit_text){decoded, elicit_string_decode(decoded, raw)};
}

bool elicit_json_next(elicit_json_value *out, elicit_json_reader *reader) {
    kept_json_reader *const kept = (void *)reader;
    reader_item item;
    if (out != NULL) {
        *out = (elicit_json_value){0};
    }
    if (out == NULL || reader == NULL || kept->next_index == reader->count) {
        return false;
    }
    if (kept->items != NULL) {
        item = kept->items[kept->next_index];
    } else if (!read_json_item(&kept->cursor, reader->kind, &item)) {
        return false;
    }
    const json_token key = item.key;
    const json_token value = item.value;
    kept->next_index++;
    out->kind = public_json_kind(value);
    out->json = span_text(kept->cursor.text, value.at);
    out->boolean = value.kind == JSON_BOOLEAN && out->json.ptr[0] == 't';
    out->name = decode_json_string(kept, key);
    out->string = decode_json_string(kept, value);
    if (key.kind == JSON_STRING) {
        out->name_json = span_text(kept->cursor.text, key.at);
    }
    return true;
}

bool elicit_json_find(elicit_json_value *out, elicit_json_reader *reader, elicit_text name) {
    if (reader == NULL || reader->kind != ELICIT_JSON_OBJECT || !text_is_usable(name)) {
        return elicit_json_next(out, NULL);
    }
    kept_json_reader *const kept = (void *)reader;
    kept_json_reader search = *kept;
    restart_json_reader(&search);
    bool found = false;
    while (!found && elicit_json_next(out, &search.view)) {
        found = text_equal(out->name, name);
    }
    /* The search has overwritten the tokens that the two cursors share. */
    if (kept->items == NULL) {
        json_drop_tokens(&kept->cursor);
    }
    return found;
}
