#include "generate/schema.h"

#include "generate/draw.h"
#include "generate/quote.h"
#include "generate/schema_field.h"
#include "generate/schema_mutation.h"
#include "generate/schema_options.h"

/* After the plain names, those that collide with something: keywords, members of a result, members
 * of every JavaScript object, each other, and the syntax of pointers and paths. */
static const char *const generated_field_names[] = {
    "name",
    "email",
    "age",
    "count",
    "region",
    "tags",
    "notes",
    "confirm",
    "start_date",
    "homePage",
    "Name",
    "type",
    "required",
    "content",
    "constructor",
    "__proto__",
    "",
    "0",
    "a/b~c",
    "a.b[0]",
    "first name",
    "\\u540d\\u524d",
    "\\\"q\\\"\\\\",
    "a_name_that_is_longer_than_most_columns_labels_and_fixed_buffers_allow_for",
};

/* What no generated schema or request exceeds. */
enum {
    GENERATED_MAX_FIELDS = COUNT_OF(generated_field_names),
    GENERATED_MAX_DEPTH = 12
};

enum {
    PLAIN_FIELD_NAMES = 10
};

typedef struct root_generator {
    generator *g;
    const schema_mutation *mutation; /* NULL if there is none */
    elicit_status status;            /* For the label */
    permutation names;
    uint32_t count;
} root_generator;

static bool root_is_mutated_at(const root_generator *root, mutation_place place) {
    return root->mutation != NULL && root->mutation->place == place;
}

static void root_write_mutation(const root_generator *root, size_t start) {
    for (const char *at = root->mutation->json; *at != '\0'; at++) {
        elicit_write_byte(&root->g->out, (char)(*at == '\'' ? '"' : *at));
    }
    elicit_generator_label(root->g, start, root->status, root->mutation->code,
                           root->mutation->basis);
}

static void root_write_type(const root_generator *root) {
    if (!root_is_mutated_at(root, MUTATION_AT_TYPE)) {
        generator_member(root->g, "type", "\"object\"");
    } else if (root->mutation->json[0] != '\0') {
        root_write_mutation(root, generator_begin_item(root->g));
    }
}

static void root_write_properties(const root_generator *root) {
    generator *const g = root->g;
    const uint32_t mutated =
        root_is_mutated_at(root, MUTATION_AT_FIELD) ? elicit_draw(g, root->count) : root->count;
    permutation names = root->names;
    generator_member(g, "properties", "{");
    for (uint32_t i = 0; i < root->count; i++) {
        const size_t start = generator_begin_item(g);
        const uint32_t name = permutation_next(&names);
        g->label.traits |= trait_if(name >= PLAIN_FIELD_NAMES, ELICIT_TRAIT_UNUSUAL_NAME);
        elicit_quote_literal(g, generated_field_names[name]);
        elicit_write_byte(&g->out, ':');
        if (i == mutated) {
            root_write_mutation(root, start);
            g->label.field = i;
        } else {
            elicit_generator_field(g);
        }
    }
    elicit_write_byte(&g->out, '}');
}

static void root_write_required(const root_generator *root) {
    generator *const g = root->g;
    permutation names = root->names;
    if (root_is_mutated_at(root, MUTATION_AT_REQUIRED)) {
        root_write_mutation(root, generator_begin_item(g));
    } else if (elicit_draw(g, 4) != 0) {
        generator_member(g, "required", "[");
        for (uint32_t i = 0; i < root->count; i++) {
            const char *const name = generated_field_names[permutation_next(&names)];
            if (!draw_one_in(g, 2)) {
                generator_begin_item(g);
                elicit_quote_literal(g, name);
            }
        }
        elicit_write_byte(&g->out, ']');
    }
}

static void root_write_other_members(const root_generator *root) {
    generator *const g = root->g;
    if (root->mutation != NULL && root->mutation->code == ELICIT_CODE_REF) {
        generator_member(g, "$defs", "{\"Size\":{\"type\":\"string\",\"enum\":[\"s\",\"m\"]}}");
    }
    if (root_is_mutated_at(root, MUTATION_AT_MEMBER)) {
        root_write_mutation(root, generator_begin_item(g));
    } else if (draw_trait(g, 8, ELICIT_TRAIT_EXTRA_KEYWORD)) {
        generator_member(g, "additionalProperties", "false");
    }
    if (generator_has_feature(g, HAS_SCHEMA_KEYWORD) && draw_one_in(g, 12)) {
        generator_member(g, "$schema", "\"https://json-schema.org/draft/2020-12/schema\"");
    }
}

void elicit_generator_schema(generator *g, size_t start, bool invalid) {
    static const uint32_t counts[] = {1, 1, 1, 2, 2, 2, 3, 3,
                                      3, 4, 4, 5, 6, 8, 0, GENERATED_MAX_FIELDS};
    root_generator root = {.g = g, .status = invalid ? ELICIT_BAD_SCHEMA : ELICIT_OK};
    if (invalid ||
        ((g->settings.flags & ELICIT_TOLERANT) != 0 && draw_trait(g, 2, ELICIT_TRAIT_NEAR_MISS))) {
        root.mutation = elicit_draw_schema_mutation(g, invalid);
    }
    if (root_is_mutated_at(&root, MUTATION_AT_ROOT)) {
        root_write_mutation(&root, start);
        return;
    }
    root.count = DRAW_FROM(g, counts);
    root.count += root.count == 0 && root_is_mutated_at(&root, MUTATION_AT_FIELD);
    root.names = elicit_draw_permutation(g, generator_avoids(g, ELICIT_TRAIT_UNUSUAL_NAME)
                                                ? (uint32_t)PLAIN_FIELD_NAMES
                                                : (uint32_t)GENERATED_MAX_FIELDS);
    root.count = root.count < root.names.count ? root.count : root.names.count;
    permutation members =
        draw_one_in(g, 3) ? elicit_draw_permutation(g, 4) : (permutation){.count = 4, .stride = 1};
    elicit_write_byte(&g->out, '{');
    for (uint32_t i = 0; i < members.count; i++) {
        switch (permutation_next(&members)) {
        case 0: root_write_type(&root); break;
        case 1: root_write_properties(&root); break;
        case 2: root_write_required(&root); break;
        default: root_write_other_members(&root);
        }
    }
    elicit_write_byte(&g->out, '}');
    /* A mutation that leaves a member out is labelled on the root. */
    if (root.mutation != NULL && g->label.code == ELICIT_CODE_NONE) {
        elicit_generator_label(g, start, root.status, root.mutation->code, root.mutation->basis);
    }
}

elicit_status elicit_generator_read_settings(generator *g, const elicit_options *options) {
    if (!elicit_settings_read(&g->settings, options) || generator_is_walking(g)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const bool limits_suffice =
        g->settings.max_depth >= GENERATED_MAX_DEPTH &&
        g->settings.max_fields >= GENERATED_MAX_FIELDS &&
        g->settings.max_options >= GENERATED_MAX_FIELDS * GENERATED_MAX_OPTIONS;
    return limits_suffice ? ELICIT_OK : ELICIT_LIMIT;
}

elicit_status elicit_generate_schema(elicit_source *source, uint32_t flags,
                                     const elicit_options *options, elicit_label *label,
                                     char *buffer, size_t size, size_t *needed) {
    generator g;
    elicit_status status = ELICIT_BAD_ARGUMENT;
    if (elicit_generator_open(&g, source, flags, ELICIT_GENERATE_INVALID, buffer, size, needed)) {
        status = elicit_generator_read_settings(&g, options);
    }
    if (status == ELICIT_OK) {
        elicit_generator_schema(&g, 0, generator_has_flag(&g, ELICIT_GENERATE_INVALID));
    }
    return elicit_generator_close(&g, status, source, label);
}
