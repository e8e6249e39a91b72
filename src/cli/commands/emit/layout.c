#include "layout.h"

#include <elicit/json.h>

#include <stdlib.h>
#include <string.h>

elicit_option cli_layout_option(const cli_layout *layout, uint32_t field, uint32_t option) {
    elicit_option out;
    (void)elicit_option_get(&out, layout->schema, field, option);
    return out;
}

void cli_add_template(cli_buffer *out, const cli_layout *layout, const char *text) {
    const size_t length = strlen(layout->name);
    for (; *text != '\0'; text++) {
        if (*text == '@') {
            cli_buffer_printf(out, "%s", layout->name);
        } else if (*text == '^') {
            cli_add_capitals(out, layout->name);
        } else if (*text != '$') {
            cli_buffer_printf(out, "%c", *text);
        } else if (strncmp(text + 1, layout->name, length) == 0) {
            cli_buffer_printf(out, "the_");
        }
    }
}

const char *cli_member_type(const cli_field_layout *field) {
    switch (field->field.kind) {
    case ELICIT_FIELD_STRING: return "elicit_text";
    case ELICIT_FIELD_NUMBER: return "elicit_value";
    case ELICIT_FIELD_INTEGER: return "int64_t";
    case ELICIT_FIELD_CHOICE: return field->type;
    case ELICIT_FIELD_BOOLEAN:
    case ELICIT_FIELD_MULTIPLE_CHOICE: break;
    }
    return "bool";
}

/* ---- Keywords ---- */

static elicit_json_reader *open_object(heap_arena *memory, elicit_text json) {
    elicit_json_reader *reader = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, memory, elicit_json_open(&reader, json, NULL, &memory->arena, NULL));
    return cli_or_exit(reader);
}

/* Returns absent text if the object lacks the keyword. */
static elicit_text value_of(elicit_json_reader *object, elicit_keyword keyword) {
    elicit_json_value value;
    (void)elicit_json_find(&value, object, elicit_string(elicit_keyword_name(keyword)));
    return value.json;
}

static uint32_t offset_of(const cli_layout *layout, elicit_text json) {
    return (uint32_t)(json.ptr - elicit_schema_text(layout->schema).ptr);
}

/* Returns an entry of all zeros if the object lacks the keyword. */
static elicit_emitted_keyword entry_for(const cli_layout *layout, elicit_json_reader *object,
                                        elicit_keyword keyword) {
    const elicit_text json = value_of(object, keyword);
    if (json.ptr == NULL) {
        return (elicit_emitted_keyword){0};
    }
    return (elicit_emitted_keyword){keyword, offset_of(layout, json), (uint32_t)json.len, {0}};
}

static void add_entry(cli_field_layout *each, elicit_emitted_keyword entry, elicit_text value) {
    if (entry.keyword != ELICIT_KEYWORD_NONE) {
        entry.value = value;
        each->keywords[each->keyword_count++] = entry;
    }
}

/* Of several keywords that list the same options, a diagnostic names the first of these. */
static elicit_emitted_keyword options_entry(const cli_layout *layout, elicit_json_reader *object) {
    static const elicit_keyword by_preference[] = {ELICIT_KEYWORD_CONST, ELICIT_KEYWORD_ONE_OF,
                                                   ELICIT_KEYWORD_ANY_OF, ELICIT_KEYWORD_ENUM};
    elicit_emitted_keyword entry = {0};
    for (size_t i = 0; i < sizeof by_preference / sizeof *by_preference && entry.length == 0; i++) {
        entry = entry_for(layout, object, by_preference[i]);
    }
    return entry;
}

/* The keywords that may constrain such a field. Lint has warned of one that is misplaced. */
static keyword_set constraints_on(const elicit_field *field) {
    switch (field->kind) {
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE:
        return STRING_KEYWORDS & ~(field->format == ELICIT_FORMAT_NONE ? KEYWORD_BIT(FORMAT) : 0);
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return NUMBER_KEYWORDS;
    case ELICIT_FIELD_MULTIPLE_CHOICE:
        return ARRAY_KEYWORDS & ~KEYWORD_BIT(ITEMS) &
               ~(field->unique_items ? 0 : KEYWORD_BIT(UNIQUE_ITEMS));
    case ELICIT_FIELD_BOOLEAN: break;
    }
    return 0;
}

ASSERT_KNOWS_UP_TO(PATTERN, STRING_KEYWORDS, "give its entry the value that the runtime needs");

static void find_in_field(cli_layout *layout, uint32_t index, elicit_json_reader *object,
                          heap_arena *memory) {
    cli_field_layout *const each = &layout->fields[index];
    const elicit_field *const field = &each->field;
    const bool is_numeric =
        field->kind == ELICIT_FIELD_NUMBER || field->kind == ELICIT_FIELD_INTEGER;
    const elicit_emitted_keyword options =
        options_entry(layout, field->kind == ELICIT_FIELD_MULTIPLE_CHOICE
                                  ? open_object(memory, value_of(object, ELICIT_KEYWORD_ITEMS))
                                  : object);
    each->keywords = cli_allocate(field->option_count + KEYWORD_COUNT, sizeof *each->keywords);
    if (is_numeric || field->kind == ELICIT_FIELD_BOOLEAN) {
        for (uint32_t i = 0; i < field->option_count; i++) {
            add_entry(each, options, cli_layout_option(layout, index, i).value);
        }
    } else {
        add_entry(each, options, (elicit_text){0});
    }
    const uint32_t option_entries = each->keyword_count;
    for (uint32_t i = 0; i < KEYWORD_COUNT; i++) {
        const elicit_keyword keyword = (elicit_keyword)i;
        if ((constraints_on(field) >> i & 1) != 0) {
            const elicit_text pattern =
                keyword == ELICIT_KEYWORD_PATTERN ? field->pattern : (elicit_text){0};
            add_entry(each, entry_for(layout, object, keyword),
                      is_numeric ? value_of(object, keyword) : pattern);
        }
    }
    each->has_constraint = each->keyword_count > option_entries;
    add_entry(each, entry_for(layout, object, ELICIT_KEYWORD_TYPE), (elicit_text){0});
}

static void find_keywords(cli_layout *layout) {
    const elicit_text text = elicit_schema_text(layout->schema);
    heap_arena memory = heap_arena_init(text.len, 0);
    elicit_json_reader *const root = open_object(&memory, text);
    elicit_json_reader *const properties =
        open_object(&memory, value_of(root, ELICIT_KEYWORD_PROPERTIES));
    layout->required = entry_for(layout, root, ELICIT_KEYWORD_REQUIRED);
    elicit_json_value member;
    for (uint32_t i = 0; elicit_json_next(&member, properties); i++) {
        layout->fields[i].name_offset = offset_of(layout, member.name_json);
        find_in_field(layout, i, open_object(&memory, member.json), &memory);
    }
    heap_arena_free(&memory);
}

cli_layout cli_layout_init(const char *name, const elicit_schema *schema, elicit_text message) {
    cli_layout layout = {.name = name,
                         .schema = schema,
                         .message = message,
                         .field_count = elicit_field_count(schema)};
    layout.fields = cli_allocate(layout.field_count, sizeof *layout.fields);
    for (uint32_t i = 0; i < layout.field_count; i++) {
        cli_field_layout *const each = &layout.fields[i];
        (void)elicit_field_get(&each->field, schema, i);
        each->enumerators = cli_allocate(each->field.option_count, sizeof *each->enumerators);
    }
    find_keywords(&layout);
    return layout;
}

void cli_layout_free(cli_layout *layout) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        free(layout->fields[i].enumerators);
        free(layout->fields[i].keywords);
    }
    free(layout->fields);
    cli_table_free(&layout->identifiers.table);
}
