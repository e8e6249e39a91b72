#include "option_index.h"

#include <stdlib.h>
#include <string.h>

typedef struct option_name {
    elicit_text text; /* First, so that an option_order_fn can compare names */
    uint32_t option;
} option_name;

static int order_bytes(const void *a, const void *b) {
    const elicit_text *const first = a;
    const elicit_text *const second = b;
    if (first->len != second->len) {
        return first->len < second->len ? -1 : 1;
    }
    return first->len == 0 ? 0 : memcmp(first->ptr, second->ptr, first->len);
}

static option_index sorted_names(const elicit_schema *schema, uint32_t field, bool has_labels,
                                 option_order_fn *order) {
    elicit_field model = {0};
    (void)elicit_field_get(&model, schema, field);
    const size_t most = (size_t)model.option_count * (has_labels ? 2 : 1);
    option_index index = {calloc(most + 1, sizeof(option_name)), 0, order};
    if (index.names == NULL) {
        return index;
    }
    for (uint32_t i = 0; i < model.option_count; i++) {
        elicit_option option = {0};
        (void)elicit_option_get(&option, schema, field, i);
        index.names[index.count++] = (option_name){option.value, i};
        if (has_labels) {
            index.names[index.count++] = (option_name){option.label, i};
        }
    }
    qsort(index.names, index.count, sizeof(option_name), order);
    return index;
}

option_index option_index_of_values(const elicit_schema *schema, uint32_t field) {
    return sorted_names(schema, field, false, order_bytes);
}

option_index option_index_of_words(const elicit_schema *schema, uint32_t field,
                                   option_order_fn *order) {
    option_index index = sorted_names(schema, field, true, order);
    size_t distinct = 0;
    for (size_t i = 0; i < index.count; i++) {
        const option_name word = index.names[i];
        if (distinct == 0 || order(&index.names[distinct - 1], &word) != 0) {
            index.names[distinct++] = word;
        } else if (index.names[distinct - 1].option != word.option) {
            index.names[distinct - 1].option = ELICIT_NO_INDEX;
        }
    }
    index.count = distinct;
    return index;
}

uint32_t option_index_find(const option_index *index, elicit_text text) {
    const option_name *const found =
        bsearch(&text, index->names, index->count, sizeof(option_name), index->order);
    return found != NULL ? found->option : ELICIT_NO_INDEX;
}

void option_index_free(option_index *index) {
    free(index->names);
    *index = (option_index){0};
}
