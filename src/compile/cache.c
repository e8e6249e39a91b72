/* The cache of forms.
 *
 * A form that is not in the cache is compiled as it would be with none, and if it is valid, a copy
 * of it is kept with its warnings and with what it used of the call's limits. A hit repeats those
 * effects. Where it cannot, as when the form would pass a limit, the form is compiled again.
 *
 * Where a form starts, its length is not yet known, so it cannot be hashed. The forms are the
 * leaves of a crit-bit tree: each branch tests the first bit in which the forms below it differ. A
 * walk thus finds the only form that the text can start with, and one comparison decides. No JSON
 * object starts with another, so any two forms do differ in a bit. */
#include "compile/cache.h"

#include "form/clone.h"
#include "report/report.h"
#include "json/direct.h"

enum {
    /* The most branches and entries that one search visits. A server can send forms that make the
     * tree deep; those that lie deeper than this are compiled each time. */
    MOST_STEPS = 64
};

/* A branch, or with no `bit` the start of a cache_entry. */
typedef struct cache_node {
    uint32_t offset; /* Of the byte to test */
    uint32_t bit;    /* As a mask */
    /* A branch has the forms without the bit, then those with it. An entry has the next entry for
     * the same text under other settings. */
    struct cache_node *next[2];
} cache_node;

typedef struct cache_entry {
    cache_node node;
    elicit_schema schema; /* Its source is the cache's copy of the form's text */
    bool has_advice;      /* It was compiled with a report */
    bool calls_engine;
    /* The fewest levels within which it has been read. Its depth is not known, so it is compiled
     * once more when it first lies deeper in a message. */
    uint32_t levels;
    call_usage cost;         /* What it adds to a call's usage */
    engine_work work_before; /* The engine's counts before and after it was compiled */
    engine_work work_after;
    uint32_t start;                    /* Of the form, in the document that `warnings` point into */
    const elicit_diagnostic *warnings; /* All of them, whatever the caller's report ignored */
    size_t warning_count;
} cache_entry;

/* ---- Searching ---- */

typedef struct cache_search {
    elicit_text text;     /* From the start of the form to the end of the document */
    cache_entry *nearest; /* The first entry for the only form that can match, or NULL */
    bool has_text;        /* That form does match */
    bool gave_up;
} cache_search;

/* The hint keeps this a jump, which a processor predicts when a form comes again. With an index,
 * each step would wait for the text. */
static HOT_INLINE cache_node **branch_for(cache_node *branch, elicit_text text) {
    if (LIKELY(branch->offset >= text.len ||
               ((unsigned char)text.ptr[branch->offset] & branch->bit) == 0)) {
        return &branch->next[0];
    }
    return &branch->next[1];
}

static HOT_INLINE bool same_settings(const call_settings *a, const call_settings *b) {
    return a->flags == b->flags && a->revision == b->revision && a->max_bytes == b->max_bytes &&
           a->max_depth == b->max_depth && a->max_fields == b->max_fields &&
           a->max_options == b->max_options && a->match == b->match &&
           a->match_context == b->match_context;
}

/* Returns the entry for this text under the call's settings, or NULL. */
static HOT_INLINE cache_entry *find_entry(cache_search *search, const elicit_cache *cache,
                                          const call_context *context) {
    cache_node *node = cache->root;
    uint32_t steps = 0;
    for (; node != NULL && node->bit != 0 && steps < MOST_STEPS; steps++) {
        node = *branch_for(node, search->text);
    }
    if (node != NULL && node->bit == 0) {
        const schema_source *const kept = &((cache_entry *)(void *)node)->schema.source;
        search->nearest = (void *)node;
        search->has_text = kept->length <= search->text.len &&
                           memcmp(kept->text, search->text.ptr, kept->length) == 0;
    }
    for (; search->has_text && node != NULL && steps < MOST_STEPS; node = node->next[0], steps++) {
        cache_entry *const entry = (void *)node;
        if (entry->has_advice == wants_advice(context) &&
            same_settings(&entry->schema.settings, context->settings)) {
            return entry;
        }
    }
    search->gave_up = steps == MOST_STEPS;
    return NULL;
}

/* ---- A hit ---- */

/* Adds the form's usage to the call's. False, with no change, if compiling it here might pass a
 * limit, or might find the pattern engine's budget in another state. */
static HOT_INLINE bool charge_entry(call_context *context, const cache_entry *entry) {
    const call_settings *const settings = context->settings;
    const call_usage used = {context->used.fields + entry->cost.fields,
                             context->used.options + entry->cost.options,
                             context->used.referenced_bytes + entry->cost.referenced_bytes};
    if (used.fields > settings->max_fields || used.options > settings->max_options ||
        used.referenced_bytes > settings->max_bytes - context->cursor.length ||
        entry->levels > context->cursor.levels_left) {
        return false;
    }
    if (UNLIKELY(entry->calls_engine)) {
        if (context->work.match != entry->work_before.match ||
            context->work.probe != entry->work_before.probe) {
            return false;
        }
        context->work = entry->work_after;
    }
    context->used = used;
    return true;
}

static NOINLINE void repeat_warnings(call_context *context, const cache_entry *entry,
                                     uint32_t start) {
    const uint32_t shift = start - entry->start;
    for (size_t i = 0; i < entry->warning_count; i++) {
        elicit_diagnostic warning = entry->warnings[i];
        warning.offset += shift;
        warning.limit_offset += warning.limit_offset != 0 ? shift : 0;
        warning.detail[DETAIL_NAME] += warning.detail[DETAIL_NAME] != 0 ? shift : 0;
        warning.detail[DETAIL_SCHEMA] = start;
        warning.request = context->request_index;
        elicit_report_add(context->report, &warning);
    }
}

/* The call keeps only the schema's head, which says where the form stands in this document. */
static HOT_INLINE const elicit_schema *use_entry(call_context *context, const cache_entry *entry,
                                                 uint32_t start) {
    json_cursor *const cursor = &context->cursor;
    elicit_schema *const schema = context_keep(context, sizeof *schema);
    if (schema == NULL) {
        return NULL;
    }
    *schema = entry->schema;
    schema->source.text = cursor->text + start;
    schema->place = (schema_place){start, cursor->length};
    json_pass(cursor, start + entry->schema.source.length);
    if (entry->warning_count != 0) {
        repeat_warnings(context, entry, start);
    }
    return schema;
}

/* ---- A miss ---- */

/* The branch that parts a new form from the one that is nearest to it. */
static cache_node branch_between(const char *form, const char *other, uint32_t shorter) {
    uint32_t at = 0;
    while (shorter - at >= 8 && load64(form + at) == load64(other + at)) {
        at += 8;
    }
    while (form[at] == other[at]) {
        at++;
    }
    const uint32_t differing = (unsigned char)(form[at] ^ other[at]);
    return (cache_node){at, differing & (0 - differing), {NULL, NULL}};
}

static bool tests_earlier(const cache_node *node, const cache_node *branch) {
    return node->bit != 0 && (node->offset != branch->offset ? node->offset < branch->offset
                                                             : node->bit < branch->bit);
}

static void link_entry(elicit_cache *cache, const cache_search *search, cache_entry *entry,
                       cache_node *branch) {
    if (search->nearest == NULL) {
        cache->root = &entry->node;
    } else if (search->has_text) {
        entry->node.next[0] = search->nearest->node.next[0];
        search->nearest->node.next[0] = &entry->node;
    } else {
        const schema_source *const form = &entry->schema.source;
        const schema_source *const other = &search->nearest->schema.source;
        const elicit_text text = {form->text, form->length};
        *branch = branch_between(form->text, other->text,
                                 form->length < other->length ? form->length : other->length);
        cache_node **place = &cache->root;
        while (tests_earlier(*place, branch)) {
            place = branch_for(*place, text);
        }
        branch->next[0] = branch->next[1] = *place;
        *branch_for(branch, text) = &entry->node;
        *place = branch;
    }
}

static bool calls_engine(const elicit_schema *schema) {
    for (uint32_t i = 0; schema->settings.match != NULL && i < schema->names.count; i++) {
        if (field_has(schema->fields[i], ELICIT_KEYWORD_PATTERN)) {
            return true;
        }
    }
    return false;
}

/* The log gets every diagnostic that is offered to the call's report, which may drop some. */
static const elicit_schema *compile_with_log(call_context *context, schema_source *source,
                                             elicit_report *log) {
    elicit_report *const report = context->report;
    if (report == NULL) {
        return elicit_compile_at(context, source);
    }
    elicit_report both[2] = {*report, *log};
    context->report = both;
    context->has_log = true;
    const elicit_schema *const schema = elicit_compile_at(context, source);
    context->has_log = false;
    context->report = report;
    *report = both[0];
    *log = both[1];
    return schema;
}

/* Compiles the form, and keeps it if it is valid and there is room. Its warnings are collected at
 * the start of the free memory, where they stay. */
static NOINLINE const elicit_schema *compile_and_keep(elicit_cache *cache, cache_search search,
                                                      call_context *context,
                                                      schema_source *source) {
    const size_t room = (size_t)(cache->end - cache->free);
    const call_usage before = context->used;
    const engine_work work_before = context->work;
    const uint32_t start = (uint32_t)(search.text.ptr - context->cursor.text);
    const uint32_t levels = context->cursor.levels_left;
    elicit_report log = elicit_report_init((void *)cache->free, room / sizeof(elicit_diagnostic));
    const elicit_schema *const schema = compile_with_log(context, source, &log);
    const span form = {start, context->cursor.at - start};
    const size_t head = log.count * sizeof(elicit_diagnostic) +
                        workspace_round(sizeof(cache_entry)) + workspace_round(sizeof(cache_node));
    /* The last test spares a full cache the walk that measures the form. */
    if (schema == NULL || log.total > log.count || head + form.length > room ||
        elicit_clone_size(schema, form) > room - head) {
        return schema;
    }
    cache->free += log.count * sizeof(elicit_diagnostic);
    cache_entry *const entry = clone_take(&cache->free, sizeof *entry);
    cache_node *const branch = clone_take(&cache->free, sizeof *branch);
    entry->node = (cache_node){0};
    entry->has_advice = wants_advice(context);
    entry->calls_engine = calls_engine(schema);
    entry->levels = levels;
    entry->cost =
        (call_usage){context->used.fields - before.fields, context->used.options - before.options,
                     context->used.referenced_bytes - before.referenced_bytes};
    entry->work_before = work_before;
    entry->work_after = context->work;
    entry->start = start;
    entry->warnings = log.diagnostics;
    entry->warning_count = log.count;
    elicit_clone(&entry->schema, &cache->free, schema, form);
    link_entry(cache, &search, entry, branch);
    return schema;
}

static const elicit_schema *read_form(elicit_cache *cache, call_context *context,
                                      schema_source *source) {
    const json_cursor *const cursor = &context->cursor;
    const uint32_t start = json_ahead(cursor);
    const uint32_t levels = cursor->levels_left;
    cache_search search = {.text = {cursor->text + start, cursor->length - start}};
    cache_entry *const entry = find_entry(&search, cache, context);
    if (LIKELY(entry != NULL && charge_entry(context, entry))) {
        return use_entry(context, entry, start);
    }
    if (entry == NULL && !search.gave_up) {
        return compile_and_keep(cache, search, context, source);
    }
    const elicit_schema *const schema = elicit_compile_at(context, source);
    if (entry != NULL && schema != NULL && levels < entry->levels) {
        entry->levels = levels;
    }
    return schema;
}

elicit_cache *elicit_cache_init(void *memory, size_t size) {
    const size_t padding = (0 - (uintptr_t)memory) % WORKSPACE_ALIGN;
    if (memory == NULL || size < padding + workspace_round(sizeof(elicit_cache))) {
        return NULL;
    }
    unsigned char *free = (unsigned char *)memory + padding;
    elicit_cache *const cache = clone_take(&free, sizeof *cache);
    *cache = (elicit_cache){WITH_FAST_PATHS ? read_form : NULL, NULL, free,
                            (unsigned char *)memory + size};
    return cache;
}
