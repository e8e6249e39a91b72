/* Reads one schema object as it stands, whatever the order of its keywords. */
#include "report/keys.h"
#include "schema/compiler.h"

/* The six errors of a field are numbered in the order in which they apply. */
void elicit_node_fail(node *self, const finding *error) {
    if (self->error.why == CAUSE_NONE ||
        elicit_cause_code(error->why) < elicit_cause_code(self->error.why)) {
        self->error = *error;
    }
}

void elicit_node_refuse(node *self, cause why, elicit_keyword keyword, span at) {
    elicit_node_fail(self, &(finding){.why = why, .keyword = keyword, .at = at});
}

static void node_start(node *self, uint32_t offset) {
    memset(self, 0, offsetof(node, error)); /* Any more, and gcc takes the slow `rep stos` */
    self->error.why = CAUSE_NONE;
    self->layers[self->layer_count++] = offset;
}

/* The keywords whose value may be of any kind, until the field's type is known. */
#define ANY_KIND_KEYWORDS                                                                          \
    (ROOT_KEYWORDS | KEYWORD_BIT(CONST) | KEYWORD_BIT(DEFAULT) | KEYWORD_BIT(ITEMS))

/* The kind of value that each of the others takes, and the usual one of "type". */
static const uint8_t keyword_kinds[NODE_KEYWORDS] = {
    [ELICIT_KEYWORD_TYPE] = JSON_STRING,        [ELICIT_KEYWORD_ENUM] = JSON_ARRAY,
    [ELICIT_KEYWORD_ONE_OF] = JSON_ARRAY,       [ELICIT_KEYWORD_ANY_OF] = JSON_ARRAY,
    [ELICIT_KEYWORD_MIN_LENGTH] = JSON_NUMBER,  [ELICIT_KEYWORD_MAX_LENGTH] = JSON_NUMBER,
    [ELICIT_KEYWORD_FORMAT] = JSON_STRING,      [ELICIT_KEYWORD_PATTERN] = JSON_STRING,
    [ELICIT_KEYWORD_MINIMUM] = JSON_NUMBER,     [ELICIT_KEYWORD_EXCLUSIVE_MINIMUM] = JSON_NUMBER,
    [ELICIT_KEYWORD_MAXIMUM] = JSON_NUMBER,     [ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM] = JSON_NUMBER,
    [ELICIT_KEYWORD_MULTIPLE_OF] = JSON_NUMBER, [ELICIT_KEYWORD_MIN_ITEMS] = JSON_NUMBER,
    [ELICIT_KEYWORD_MAX_ITEMS] = JSON_NUMBER,   [ELICIT_KEYWORD_UNIQUE_ITEMS] = JSON_BOOLEAN,
    [ELICIT_KEYWORD_TITLE] = JSON_STRING,       [ELICIT_KEYWORD_DESCRIPTION] = JSON_STRING,
    [ELICIT_KEYWORD_ENUM_NAMES] = JSON_ARRAY,   [ELICIT_KEYWORD_REF] = JSON_STRING,
};

static COLD void refuse_kind(compiler *state, node *self, uint32_t id, json_token value) {
    static const uint8_t needs[] = {[JSON_STRING] = CAUSE_NEEDS_STRING,
                                    [JSON_NUMBER] = CAUSE_NEEDS_NUMBER,
                                    [JSON_BOOLEAN] = CAUSE_NEEDS_BOOLEAN,
                                    [JSON_ARRAY] = CAUSE_NEEDS_ARRAY};
    elicit_node_refuse(self,
                       id == ELICIT_KEYWORD_REF ? CAUSE_BAD_REF : (cause)needs[keyword_kinds[id]],
                       (elicit_keyword)id, json_skip(&state->task->json, value));
}

static NOINLINE void read_type_list(compiler *state, node *self) {
    json_cursor *const json = &state->task->json;
    self->irregular = true;
    while (elicit_json_element(json)) {
        const json_token name = elicit_json_whole_value(json);
        const type_set type = type_of(json->text, name);
        self->types |= (uint32_t)type;
        if (type == TYPE_NULL) {
            self->nullable = name.at;
        }
    }
}

static bool read_options(compiler *state, node *self, elicit_keyword keyword, json_token value) {
    const bool titled = keyword == ELICIT_KEYWORD_ONE_OF || keyword == ELICIT_KEYWORD_ANY_OF;
    value_list *const list = titled ? elicit_titled_read(state, self, keyword, value)
                                    : elicit_list_read(state, keyword, value);
    if (list == NULL) {
        return false;
    }
    elicit_list_index(state, list);
    self->options[keyword - ELICIT_KEYWORD_ENUM] = list;
    return true;
}

static NOINLINE bool read_labels(compiler *state, node *self, json_token opening) {
    value_list *const list = elicit_list_read(state, ELICIT_KEYWORD_ENUM_NAMES, opening);
    if (list == NULL) {
        return false;
    }
    const span misfit = list_first_other(list, JSON_STRING);
    if (misfit.length != 0) {
        elicit_node_refuse(self, CAUSE_NEEDS_STRINGS, ELICIT_KEYWORD_ENUM_NAMES, misfit);
        return false;
    }
    self->labels = list;
    return true;
}

/* Reads an array, or a "const". False if the keyword does not count as present. */
static bool read_list_value(compiler *state, node *self, uint32_t id, json_token value) {
    switch (id) {
    case ELICIT_KEYWORD_ENUM:
    case ELICIT_KEYWORD_CONST:
    case ELICIT_KEYWORD_ONE_OF:
    case ELICIT_KEYWORD_ANY_OF: return read_options(state, self, (elicit_keyword)id, value);
    case ELICIT_KEYWORD_ENUM_NAMES: return read_labels(state, self, value);
    case ELICIT_KEYWORD_TYPE: read_type_list(state, self); return true;
    case ELICIT_KEYWORD_DEFAULT:
        self->default_list = elicit_list_read(state, ELICIT_KEYWORD_DEFAULT, value);
        if (self->default_list != NULL && list_holds(self->default_list, JSON_STRING)) {
            elicit_list_index(state, self->default_list);
        }
        return true;
    default: json_skip(&state->task->json, value); return true;
    }
}

/* False if the keyword does not count as present. */
static NOINLINE bool read_keyword_value(compiler *state, node *self, uint32_t id,
                                        json_token value) {
    job *const task = state->task;
    if (value.kind != keyword_kinds[id] && (keyword_bit(id) & ANY_KIND_KEYWORDS) == 0) {
        refuse_kind(state, self, id, value);
        return false;
    }
    if (value.kind == JSON_ARRAY || id == ELICIT_KEYWORD_CONST) {
        return read_list_value(state, self, id, value);
    }
    json_skip(&task->json, value);
    if (id == ELICIT_KEYWORD_TYPE) {
        self->types = type_of(task->json.text, value);
    } else if (value.kind == JSON_STRING) {
        source_admit(state->from, task, value);
        if (id == ELICIT_KEYWORD_DEFAULT) {
            self->default_points = value.points;
        }
    }
    return true;
}

/* A member whose key is in a class. It may repeat another of its class, but not itself. */
static NOINLINE void read_other_member(compiler *state, node *self, uint32_t id, span key) {
    const span value = elicit_json_whole_value(&state->task->json).at;
    elicit_keys_push(state->task, key);
    if (id < NODE_KEYWORDS && !node_has(self, id)) {
        self->present |= keyword_bit(id);
        self->values[id] = value;
    } else if (id == KEYWORD_BASE) {
        self->rebased = true;
    } else if (id == KEYWORD_APPLICATOR) {
        elicit_node_refuse(self, CAUSE_UNSUPPORTED, ELICIT_KEYWORD_NONE, key);
    } else if (id == KEYWORD_UNKNOWN && self->stranger.length == 0) {
        self->stranger = key;
    } else if (id == KEYWORD_UNKNOWN) {
        elicit_job_note(state->task, CAUSE_UNKNOWN_KEYWORD, key);
    }
}

static HOT_INLINE bool json_is_simple(json_token value) {
    return value.kind >= JSON_STRING && value.kind <= JSON_BOOLEAN;
}

/* Reads on to the end of the object, and gives false. With `stop_at_items`, it gives true as soon
 * as it has opened the object of "items", which the caller reads before it calls again. */
static bool read_members(compiler *state, node *self, bool stop_at_items) {
    json_cursor *const json = &state->task->json;
    json_token key;
    while (json_member(json, &key)) {
        const uint32_t id = keyword_of(json->text, key);
        if (UNLIKELY(keyword_is_class(id))) {
            read_other_member(state, self, id, key.at);
            continue;
        }
        if (UNLIKELY(((self->present | self->refused) & keyword_bit(id)) != 0)) {
            keys_repeated(state->task, key.at);
        }
        json_token value = json_value(json);
        if (LIKELY(value.kind == keyword_kinds[id] && json_is_simple(value) && !value.escaped)) {
            if (id == ELICIT_KEYWORD_TYPE) {
                self->types = type_of(json->text, value);
            }
        } else if (id == ELICIT_KEYWORD_ITEMS && value.kind == JSON_OBJECT && stop_at_items) {
            return true;
        } else if (read_keyword_value(state, self, id, json_unpacked(value))) {
            value.at.length = json->at - value.at.offset;
        } else {
            self->refused |= keyword_bit(id);
            continue;
        }
        self->present |= keyword_bit(id);
        self->values[id] = value.at;
    }
    return false;
}

static void report_stranger(compiler *state, node *self) {
    if (UNLIKELY(self->stranger.length != 0)) {
        elicit_job_note(state->task, CAUSE_UNKNOWN_KEYWORD, self->stranger);
        self->stranger.length = 0;
    }
}

static void read_items(compiler *state, node *self) {
    job *const task = state->task;
    const uint32_t start = task->json.at - 1;
    node *const items = job_keep(task, sizeof *items);
    if (items == NULL) {
        return;
    }
    const key_list others = keys_open(task);
    node_start(items, start);
    items->items = NULL;
    read_members(state, items, false);
    keys_close(task, others);
    report_stranger(state, items);
    self->items = items;
    self->present |= KEYWORD_BIT(ITEMS);
    self->values[ELICIT_KEYWORD_ITEMS] = (span){start, task->json.at - start};
}

span elicit_node_read(compiler *state, node *self) {
    const keyword_set typing = KEYWORD_BIT(TYPE) | OPTION_KEYWORDS | KEYWORD_BIT(REF);
    job *const task = state->task;
    const json_token opening = json_value(&task->json);
    node_start(self, opening.at.offset);
    self->items = NULL;
    if (UNLIKELY(opening.kind != JSON_OBJECT)) {
        elicit_node_refuse(self, CAUSE_FIELD_KIND, ELICIT_KEYWORD_NONE,
                           json_skip(&task->json, opening));
        return opening.at;
    }
    const key_list others = keys_open(task);
    while (read_members(state, self, true)) {
        read_items(state, self);
    }
    keys_close(task, others);
    /* Where nothing gives a type, the unknown key is likely the cause, and is named in that error.
     */
    if (((self->present | self->refused) & typing) != 0) {
        report_stranger(state, self);
    }
    return opening.at;
}

node *elicit_node_read_at(compiler *state, uint32_t offset) {
    json_cursor *const json = &state->task->json;
    const json_place place = json_here(json);
    node *const self = job_keep(state->task, sizeof *self);
    if (self != NULL) {
        json_revisit(json, offset);
        elicit_node_read(state, self);
        report_stranger(state, self);
        elicit_json_seek(json, place);
    }
    return job_halted(state->task) ? NULL : self;
}
