#include "layout.h"

#include <elicit/json.h>

#include <ctype.h>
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

/* ---- Identifiers ---- */

static cli_word_tables name_word_tables(cli_layout *layout, const char *stem) {
    cli_word_tables tables;
    tables.texts = cli_take_identifier(&layout->identifiers, "%s_values", stem);
    tables.words = cli_take_identifier(&layout->identifiers, "%s_words", stem);
    tables.automaton = cli_take_identifier(&layout->identifiers, "%s_automaton", stem);
    tables.guesses = cli_take_identifier(&layout->identifiers, "%s_guesses", stem);
    return tables;
}

/* The identifiers that every form has, whatever its fields are. */
static void take_fixed_identifiers(cli_layout *layout) {
    static const char *const templates[] = {
        "@",        "@_read",         "@_read_with",  "@_read_content",  "@_read_content_with",
        "@_schema", "@_schema_bytes", "@_message",    "@_message_bytes", "^_FOR_SPEED",
        "@_fields", "@_form",         "^_ARENA_SIZE", "^_EMITTED_H"};
    cli_buffer identifier = {0};
    for (size_t i = 0; i < sizeof templates / sizeof templates[0]; i++) {
        identifier.length = 0;
        cli_add_template(&identifier, layout, templates[i]);
        (void)cli_take_identifier(&layout->identifiers, "%s", identifier.bytes);
    }
    identifier.length = 0;
    cli_add_template(&identifier, layout, "@_names");
    layout->names = name_word_tables(layout, identifier.bytes);
    cli_buffer_free(&identifier);
}

/* The names that are identifiers as they stand go first, so that no other name displaces them. */
static void name_members(cli_layout *layout, bool those_unchanged) {
    cli_buffer words = {0};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        cli_field_layout *const each = &layout->fields[i];
        words.length = 0;
        cli_add_words(&words, each->field.name);
        const bool needs_prefix = !isalpha((unsigned char)words.bytes[0]) ||
                                  strncmp(words.bytes, "elicit", strlen("elicit")) == 0;
        if (those_unchanged ==
            (!needs_prefix && cli_same_text(cli_buffer_text(&words), each->field.name))) {
            each->member =
                cli_take_identifier(&layout->identifiers, "%s%s%s", needs_prefix ? "field" : "",
                                    needs_prefix && words.length != 0 ? "_" : "", words.bytes);
        }
    }
    cli_buffer_free(&words);
}

static const char *take_enumerator(cli_layout *layout, const char *stem, elicit_text value) {
    cli_buffer words = {0};
    cli_buffer capitals = {0};
    cli_buffer_printf(&words, "%s_", stem);
    const size_t start = words.length;
    cli_add_words(&words, value);
    if (words.length == start) {
        cli_buffer_printf(&words, "%s", value.len == 0 ? "empty" : "option");
    }
    cli_add_capitals(&capitals, words.bytes);
    const char *const enumerator = cli_take_identifier(&layout->identifiers, "%s", capitals.bytes);
    cli_buffer_free(&words);
    cli_buffer_free(&capitals);
    return enumerator;
}

static void name_choice(cli_layout *layout, uint32_t index, const char *stem) {
    cli_field_layout *const each = &layout->fields[index];
    const bool multiple = each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    each->type = cli_take_identifier(&layout->identifiers, "%s", stem);
    each->options = name_word_tables(layout, stem);
    each->spare = take_enumerator(layout, stem, elicit_string(multiple ? "count" : "absent"));
    each->enumerators = cli_allocate(each->field.option_count, sizeof *each->enumerators);
    for (uint32_t i = 0; i < each->field.option_count; i++) {
        each->enumerators[i] =
            take_enumerator(layout, stem, cli_layout_option(layout, index, i).value);
    }
}

static void name_the_rest(cli_layout *layout, uint32_t index) {
    cli_field_layout *const each = &layout->fields[index];
    const size_t length = strlen(each->member);
    const int bare = (int)(length - (each->member[length - 1] == '_'));
    cli_buffer stem = {0};
    cli_buffer_printf(&stem, "%s_%.*s", layout->name, bare, each->member);
    if (!each->field.required) {
        each->presence = cli_take_identifier(&layout->identifiers, "has_%.*s", bare, each->member);
    }
    if (each->field.kind == ELICIT_FIELD_CHOICE ||
        each->field.kind == ELICIT_FIELD_MULTIPLE_CHOICE) {
        name_choice(layout, index, stem.bytes);
    }
    each->keyword_table = cli_take_identifier(&layout->identifiers, "%s_keywords", stem.bytes);
    cli_buffer_free(&stem);
}

cli_layout cli_layout_init(const char *name, const elicit_schema *schema, elicit_text message) {
    cli_layout layout = {.name = name,
                         .schema = schema,
                         .message = message,
                         .field_count = elicit_field_count(schema)};
    layout.fields = cli_allocate(layout.field_count, sizeof *layout.fields);
    for (uint32_t i = 0; i < layout.field_count; i++) {
        (void)elicit_field_get(&layout.fields[i].field, schema, i);
    }
    find_keywords(&layout);
    take_fixed_identifiers(&layout);
    name_members(&layout, true);
    name_members(&layout, false);
    for (uint32_t i = 0; i < layout.field_count; i++) {
        name_the_rest(&layout, i);
    }
    return layout;
}

void cli_layout_free(cli_layout *layout) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        free(layout->fields[i].enumerators);
        free(layout->fields[i].keywords);
    }
    free(layout->fields);
    cli_table_free(&layout->identifiers);
}
