/* Whole schemas: the root, its fields' names, and the one flaw if there is to be one. */
#include "generate/sketch.h"

/* Beside plain names, those that collide with something: keywords, members of a result, members of
 * every JavaScript object, each other, and the syntax of pointers and paths. */
static const char *const sketch_names[SKETCH_FIELDS] = {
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

typedef struct root_sketch {
    json_draft *d;
    const sketch_flaw *flaw; /* NULL if there is none */
    elicit_status status;    /* What it leads to */
    tour names;
    uint32_t count;
} root_sketch;

static bool sketch_flaw_is(const root_sketch *r, flaw_place place) {
    return r->flaw != NULL &&
           (r->flaw->place == place || (place == FLAW_FIELD && r->flaw->place < FLAW_MEMBER));
}

static void sketch_put_flaw(const root_sketch *r, size_t start) {
    for (const char *at = r->flaw->json; *at != '\0'; at++) {
        elicit_write_byte(&r->d->out, (char)(*at == '\'' ? '"' : *at));
    }
    elicit_draft_blame(r->d, start, r->status, r->flaw->code);
}

static void sketch_type(const root_sketch *r) {
    if (!sketch_flaw_is(r, FLAW_TYPE)) {
        draft_member(r->d, "type", "\"object\"");
    } else if (r->flaw->json[0] != '\0') {
        sketch_put_flaw(r, draft_item(r->d));
    }
}

static void sketch_properties(const root_sketch *r) {
    json_draft *const d = r->d;
    const uint32_t flawed = sketch_flaw_is(r, FLAW_FIELD) ? elicit_draw(d, r->count) : r->count;
    tour names = r->names;
    draft_member(d, "properties", "{");
    for (uint32_t i = 0; i < r->count; i++) {
        const size_t start = draft_item(d);
        elicit_draft_spelt(d, sketch_names[tour_next(&names)]);
        elicit_write_byte(&d->out, ':');
        if (i == flawed) {
            sketch_put_flaw(r, start);
            d->label.field = i;
        } else {
            elicit_sketch_field(d);
        }
    }
    elicit_write_byte(&d->out, '}');
}

static void sketch_required(const root_sketch *r) {
    json_draft *const d = r->d;
    tour names = r->names;
    if (sketch_flaw_is(r, FLAW_REQUIRED)) {
        sketch_put_flaw(r, draft_item(d));
    } else if (elicit_draw(d, 4) != 0) {
        draft_member(d, "required", "[");
        for (uint32_t i = 0; i < r->count; i++) {
            const char *const name = sketch_names[tour_next(&names)];
            if (!draw_one_in(d, 2)) {
                draft_item(d);
                elicit_draft_spelt(d, name);
            }
        }
        elicit_write_byte(&d->out, ']');
    }
}

static void sketch_extras(const root_sketch *r) {
    json_draft *const d = r->d;
    if (r->flaw != NULL && r->flaw->code == ELICIT_CODE_REF) {
        draft_member(d, "$defs", "{\"Size\":{\"type\":\"string\",\"enum\":[\"s\",\"m\"]}}");
    }
    if (sketch_flaw_is(r, FLAW_MEMBER)) {
        sketch_put_flaw(r, draft_item(d));
    } else if (draw_one_in(d, 8)) {
        draft_member(d, "additionalProperties", "false");
    }
    if (!sketch_is_first_revision(d) && draw_one_in(d, 12)) {
        draft_member(d, "$schema", "\"https://json-schema.org/draft/2020-12/schema\"");
    }
}

void elicit_sketch_schema(json_draft *d, size_t start, bool invalid) {
    static const uint8_t counts[] = {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 0, SKETCH_FIELDS};
    root_sketch r = {.d = d, .status = invalid ? ELICIT_BAD_SCHEMA : ELICIT_OK};
    if (invalid || ((d->options.flags & ELICIT_TOLERANT) != 0 && draw_one_in(d, 2))) {
        r.flaw = elicit_sketch_draw_flaw(d, invalid);
    }
    if (sketch_flaw_is(&r, FLAW_ROOT)) {
        sketch_put_flaw(&r, start);
        return;
    }
    r.count = DRAW_FROM(d, counts);
    r.count += r.count == 0 && sketch_flaw_is(&r, FLAW_FIELD);
    r.names = elicit_draw_tour(d, SKETCH_FIELDS);
    tour parts = draw_one_in(d, 3) ? elicit_draw_tour(d, 4) : (tour){.count = 4, .stride = 1};
    elicit_write_byte(&d->out, '{');
    for (uint32_t i = 0; i < parts.count; i++) {
        switch (tour_next(&parts)) {
        case 0: sketch_type(&r); break;
        case 1: sketch_properties(&r); break;
        case 2: sketch_required(&r); break;
        default: sketch_extras(&r);
        }
    }
    elicit_write_byte(&d->out, '}');
    /* A flaw that wrote nothing is a member that the root lacks. */
    if (r.flaw != NULL && d->label.code == ELICIT_CODE_NONE) {
        elicit_draft_blame(d, start, r.status, r.flaw->code);
    }
}

elicit_status elicit_sketch_options(json_draft *d, const elicit_options *options) {
    if (!elicit_settings_read(&d->options, options)) {
        return ELICIT_BAD_ARGUMENT;
    }
    const bool roomy = d->options.max_depth >= SKETCH_DEPTH &&
                       d->options.max_fields >= SKETCH_FIELDS &&
                       d->options.max_options >= SKETCH_FIELDS * SKETCH_OPTIONS;
    return roomy ? ELICIT_OK : ELICIT_LIMIT;
}

elicit_status elicit_generate_schema(elicit_source *dice, uint32_t flags,
                                     const elicit_options *options, elicit_label *label,
                                     char *buffer, size_t size, size_t *needed) {
    json_draft d;
    elicit_status status = ELICIT_BAD_ARGUMENT;
    if (elicit_draft_open(&d, dice, flags, ELICIT_GENERATE_INVALID, buffer, size, needed)) {
        status = elicit_sketch_options(&d, options);
    }
    if (status == ELICIT_OK) {
        elicit_sketch_schema(&d, 0, draft_has(&d, ELICIT_GENERATE_INVALID));
    }
    return elicit_draft_close(&d, status, dice, label);
}
