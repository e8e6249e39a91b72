#include "compile/source.h"

#include "report/keys.h"
#include "json/string.h"

static char *keep_whole_text(call_context *context) {
    char *const copy = context_keep(context, context->cursor.length);
    if (copy != NULL && context->cursor.length != 0) {
        memcpy(copy, context->cursor.text, context->cursor.length);
    }
    return copy;
}

bool elicit_source_open(schema_source *source, call_context *context) {
    if ((context->settings->flags & ELICIT_COPY) != 0 && !context_halted(context)) {
        const char *const copy = keep_whole_text(context);
        context->cursor.text = copy != NULL ? copy : context->cursor.text;
    }
    *source =
        (schema_source){context->cursor.text, context->cursor.text, NULL, context->cursor.length};
    return !context_halted(context);
}

elicit_text elicit_source_decode(schema_source *source, call_context *context, span string) {
    if (context_halted(context)) {
        return TEXT_OF("");
    }
    const span inside = json_inside(string);
    const elicit_text raw = span_text(source->text, inside);
    if (text_find(raw, '\\') == NULL) {
        return raw;
    }
    if (source->copy == NULL) {
        source->copy = keep_whole_text(context);
        if (source->copy == NULL) {
            return TEXT_OF("");
        }
        source->decoded = source->copy;
    }
    char *const decoded = source->copy + inside.offset;
    const uint32_t length = elicit_string_decode(decoded, raw);
    memset(decoded + length, SOURCE_PADDING, raw.len - length);
    return (elicit_text){decoded, length};
}

span elicit_source_quoted(const schema_source *source, span inside) {
    return elicit_string_span((elicit_text){source->text, source->length}, inside.offset - 1);
}

void elicit_source_index_keys(const schema_source *source, call_context *context, name_set *keys) {
    if (context_halted(context)) {
        return;
    }
    keys->base = source->decoded;
    const uint32_t repeat = elicit_names_index(keys);
    if (UNLIKELY(repeat != ELICIT_NO_INDEX)) {
        keys_repeated(context, elicit_source_quoted(source, keys->names[repeat]));
    }
}
