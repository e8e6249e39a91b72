#include "keywords.h"

#include <elicit/json.h>

#include <stdlib.h>

typedef struct keyword_search {
    const elicit_schema *schema;
    heap_arena memory;
} keyword_search;

static elicit_json_reader *open_object(keyword_search *search, elicit_text json) {
    elicit_json_reader *reader = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &search->memory,
              elicit_json_open(&reader, json, NULL, &search->memory.arena, NULL));
    return cli_or_exit(reader);
}

/* Absent if the object lacks the keyword. */
static elicit_text value_of(elicit_json_reader *object, elicit_keyword keyword) {
    elicit_json_value value;
    (void)elicit_json_find(&value, object, elicit_string(elicit_keyword_name(keyword)));
    return value.json;
}

static uint32_t offset_of(const keyword_search *search, elicit_text json) {
    return (uint32_t)(json.ptr - elicit_schema_text(search->schema).ptr);
}

/* All zero if the object lacks the keyword. */
static elicit_emitted_keyword entry_for(const keyword_search *search, elicit_json_reader *object,
                                        elicit_keyword keyword) {
    const elicit_text json = value_of(object, keyword);
    if (json.ptr == NULL) {
        return (elicit_emitted_keyword){0};
    }
    return (elicit_emitted_keyword){keyword, offset_of(search, json), (uint32_t)json.len, {0}};
}

/* Of several keywords that list the same options, a diagnostic names the first of these. */
static elicit_emitted_keyword options_entry(const keyword_search *search,
                                            elicit_json_reader *object) {
    static const elicit_keyword by_preference[] = {ELICIT_KEYWORD_CONST, ELICIT_KEYWORD_ONE_OF,
                                                   ELICIT_KEYWORD_ANY_OF};
    for (size_t i = 0; i < sizeof by_preference / sizeof by_preference[0]; i++) {
        if (value_of(object, by_preference[i]).ptr != NULL) {
            return entry_for(search, object, by_preference[i]);
        }
    }
    return entry_for(search, object, ELICIT_KEYWORD_ENUM);
}

static bool is_numeric(const elicit_field *field) {
    return field->kind == ELICIT_FIELD_NUMBER || field->kind == ELICIT_FIELD_INTEGER;
}

static bool is_textual(const elicit_field *field) {
    return field->kind == ELICIT_FIELD_STRING || field->kind == ELICIT_FIELD_CHOICE;
}

/* Whether a keyword constrains such a field. Lint has warned of one that is misplaced. */
static bool constrains(elicit_keyword keyword, const elicit_field *field) {
    switch (keyword) {
    case ELICIT_KEYWORD_PATTERN:
    case ELICIT_KEYWORD_MIN_LENGTH:
    case ELICIT_KEYWORD_MAX_LENGTH: return is_textual(field);
    case ELICIT_KEYWORD_FORMAT: return field->format != ELICIT_FORMAT_NONE;
    case ELICIT_KEYWORD_MINIMUM:
    case ELICIT_KEYWORD_EXCLUSIVE_MINIMUM:
    case ELICIT_KEYWORD_MAXIMUM:
    case ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM:
    case ELICIT_KEYWORD_MULTIPLE_OF: return is_numeric(field);
    case ELICIT_KEYWORD_MIN_ITEMS:
    case ELICIT_KEYWORD_MAX_ITEMS: return field->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    case ELICIT_KEYWORD_UNIQUE_ITEMS: return field->unique_items;
    default: return false;
    }
}

static void add_entry(cli_field_keywords *out, elicit_emitted_keyword entry, elicit_text value) {
    if (entry.keyword != ELICIT_KEYWORD_NONE) {
        entry.value = value;
        out->entries[out->count++] = entry;
    }
}

static void add_options(cli_field_keywords *out, keyword_search *search, elicit_json_reader *object,
                        const elicit_field *field, uint32_t index) {
    if (field->kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        object = open_object(search, value_of(object, ELICIT_KEYWORD_ITEMS));
    }
    const elicit_emitted_keyword entry = options_entry(search, object);
    if (!is_numeric(field) && field->kind != ELICIT_FIELD_BOOLEAN) {
        add_entry(out, entry, (elicit_text){0});
        return;
    }
    elicit_option option;
    for (uint32_t i = 0; elicit_option_get(&option, search->schema, index, i) == ELICIT_OK; i++) {
        add_entry(out, entry, option.value);
    }
}

static void find_in_field(cli_field_keywords *out, keyword_search *search,
                          elicit_json_reader *object, uint32_t index) {
    elicit_field field;
    (void)elicit_field_get(&field, search->schema, index);
    out->entries =
        cli_allocate(field.option_count + ELICIT_KEYWORD_UNIQUE_ITEMS, sizeof *out->entries);
    add_options(out, search, object, &field, index);
    for (int i = ELICIT_KEYWORD_MIN_LENGTH; i <= ELICIT_KEYWORD_UNIQUE_ITEMS; i++) {
        const elicit_keyword keyword = (elicit_keyword)i;
        if (constrains(keyword, &field)) {
            const elicit_text pattern =
                keyword == ELICIT_KEYWORD_PATTERN ? field.pattern : (elicit_text){0};
            add_entry(out, entry_for(search, object, keyword),
                      is_numeric(&field) ? value_of(object, keyword) : pattern);
        }
    }
    add_entry(out, entry_for(search, object, ELICIT_KEYWORD_TYPE), (elicit_text){0});
}

cli_keywords cli_keywords_find(const elicit_schema *schema) {
    const elicit_text text = elicit_schema_text(schema);
    keyword_search search = {schema, heap_arena_init(text.len, 0)};
    elicit_json_reader *const root = open_object(&search, text);
    elicit_json_reader *const properties =
        open_object(&search, value_of(root, ELICIT_KEYWORD_PROPERTIES));
    cli_keywords out = {cli_allocate(properties->count, sizeof *out.fields), 0,
                        entry_for(&search, root, ELICIT_KEYWORD_REQUIRED)};
    for (elicit_json_value member; elicit_json_next(&member, properties); out.field_count++) {
        cli_field_keywords *const field = &out.fields[out.field_count];
        field->name_offset = offset_of(&search, member.name_json);
        find_in_field(field, &search, open_object(&search, member.json), out.field_count);
    }
    heap_arena_free(&search.memory);
    return out;
}

void cli_keywords_free(cli_keywords *keywords) {
    for (uint32_t i = 0; i < keywords->field_count; i++) {
        free(keywords->fields[i].entries);
    }
    free(keywords->fields);
}

bool cli_has_constraint(const cli_field_keywords *field) {
    for (uint32_t i = 0; i < field->count; i++) {
        if (field->entries[i].keyword > ELICIT_KEYWORD_ANY_OF) {
            return true;
        }
    }
    return false;
}
