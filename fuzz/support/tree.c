#include "support/tree.h"

#include "support/unicode.h"

#include <stdlib.h>
#include <string.h>

/* ---- Reading ---- */

typedef struct reader {
    elicit_text text;
    size_t at;
} reader;

static bool take_one(reader *in, const char *bytes) {
    for (; in->at < in->text.len && *bytes != '\0'; bytes++) {
        if (*bytes == in->text.ptr[in->at]) {
            in->at++;
            return true;
        }
    }
    return false;
}

static bool take_many(reader *in, const char *bytes) {
    bool any = false;
    while (take_one(in, bytes)) {
        any = true;
    }
    return any;
}

static size_t skip_space(reader *in) {
    take_many(in, " \t\r\n");
    return in->at;
}

static bool take_word(reader *in, const char *word) {
    const size_t length = strlen(word);
    const bool found =
        in->text.len - in->at >= length && memcmp(in->text.ptr + in->at, word, length) == 0;
    in->at += found ? length : 0;
    return found;
}

static bool take_rest_of_string(reader *in) {
    while (!take_one(in, "\"")) {
        if (in->at == in->text.len || next_in_string(in->text, &in->at) == NO_POINT) {
            return false;
        }
    }
    return true;
}

static bool take_number(reader *in) {
    static const char digits[] = "0123456789";
    take_one(in, "-");
    if ((!take_one(in, "0") && !take_many(in, digits)) ||
        (take_one(in, ".") && !take_many(in, digits))) {
        return false;
    }
    if (!take_one(in, "eE")) {
        return true;
    }
    take_one(in, "+-");
    return take_many(in, digits);
}

static elicit_text text_since(const reader *in, size_t start) {
    return (elicit_text){in->text.ptr + start, in->at - start};
}

/* Reads the key if one is due, and then a scalar or an opening bracket. */
static bool take_item(reader *in, tree_node *node) {
    if (node_is(node->parent, '{')) {
        const size_t start = skip_space(in);
        if (!take_one(in, "\"") || !take_rest_of_string(in)) {
            return false;
        }
        node->key = text_since(in, start);
        skip_space(in);
        if (!take_one(in, ":")) {
            return false;
        }
    }
    const size_t start = skip_space(in);
    const bool valid = take_one(in, "\"")
                           ? take_rest_of_string(in)
                           : take_one(in, "[{") || take_word(in, "true") ||
                                 take_word(in, "false") || take_word(in, "null") || take_number(in);
    node->text = text_since(in, start);
    return valid;
}

static bool is_container(const tree_node *node) {
    return node_is(node, '{') || node_is(node, '[');
}

static const char *closing_of(const tree_node *container) {
    return node_is(container, '{') ? "}" : "]";
}

tree tree_read(elicit_text text) {
    if (text.len == 0) {
        return (tree){0};
    }
    reader in = {text, 0};
    tree self = {allocate((text.len + 1) * sizeof(tree_node)), 0, 0};
    tree_node *open = NULL;
    tree_node **link = &open;
    size_t depth = 0;
    do {
        tree_node *const node = &self.nodes[self.count++];
        *node = (tree_node){.parent = open};
        if (!take_item(&in, node)) {
            return (tree){0};
        }
        if (open != NULL) {
            *link = node;
        }
        link = is_container(node) ? &node->first : &node->next;
        if (is_container(node)) {
            open = node;
            self.depth = ++depth > self.depth ? depth : self.depth;
        }
        for (skip_space(&in); open != NULL && take_one(&in, closing_of(open)); skip_space(&in)) {
            open->text = text_since(&in, (size_t)(open->text.ptr - text.ptr));
            link = &open->next;
            open = open->parent;
            depth--;
        }
    } while (open != NULL && (open->first == NULL || take_one(&in, ",")));
    return open == NULL && in.at == text.len ? self : (tree){0};
}

/* ---- Looking things up ---- */

const tree_node *node_member(const tree_node *object, elicit_text name) {
    const tree_node *member = node_is(object, '{') ? object->first : NULL;
    while (member != NULL && !same_text(decoded(member->key), name)) {
        member = member->next;
    }
    return member;
}

static int compare_names(const void *a, const void *b) {
    const elicit_text *const first = a;
    const elicit_text *const second = b;
    if (first->len != second->len) {
        return first->len < second->len ? -1 : 1;
    }
    return memcmp(first->ptr, second->ptr, first->len);
}

bool node_repeats_name(const tree_node *object) {
    size_t count = 0;
    if (!node_is(object, '{')) {
        return false;
    }
    elicit_text *const names = allocate(object->text.len / 4 * sizeof *names);
    for (const tree_node *member = object->first; member != NULL; member = member->next) {
        names[count++] = decoded(member->key);
    }
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 1; i < count; i++) {
        if (same_text(names[i - 1], names[i])) {
            return true;
        }
    }
    return false;
}

bool tree_repeats_name(const tree *self) {
    for (size_t i = 0; i < self->count; i++) {
        if (node_repeats_name(&self->nodes[i])) {
            return true;
        }
    }
    return false;
}

static const tree_node *node_element(const tree_node *array, elicit_text digits) {
    size_t index = 0;
    for (size_t i = 0; i < digits.len; i++) {
        index = index * 10 + (size_t)(digits.ptr[i] - '0');
    }
    const tree_node *element = digits.len != 0 ? array->first : NULL;
    for (; element != NULL && index != 0; index--) {
        element = element->next;
    }
    return element;
}

bool tree_has_pointer(const tree *self, elicit_text pointer) {
    reader in = {pointer, 0};
    const tree_node *node = self->nodes;
    while (node != NULL && take_one(&in, "/")) {
        text_builder step = {0};
        while (in.at < pointer.len && pointer.ptr[in.at] != '/') {
            if (take_word(&in, "~1")) {
                builder_add_byte(&step, '/');
            } else if (take_word(&in, "~0")) {
                builder_add_byte(&step, '~');
            } else if (pointer.ptr[in.at] != '~') {
                builder_add_byte(&step, pointer.ptr[in.at++]);
            } else {
                return false;
            }
        }
        node = (node_is(node, '[') ? node_element : node_member)(node, builder_text(&step));
    }
    return node != NULL && in.at == pointer.len;
}

/* ---- Reformatting ---- */

/* Moves each member in turn to the front, or behind the front. */
static void reorder_members(tree_node *object) {
    tree_node *rest = object->first;
    object->first = NULL;
    while (rest != NULL) {
        tree_node *const member = rest;
        tree_node **const link =
            object->first != NULL && random_below(3) == 0 ? &object->first->next : &object->first;
        rest = member->next;
        member->next = *link;
        *link = member;
    }
}

static void add_spaced(text_builder *out, elicit_text text) {
    builder_add(out, text);
    while (random_below(4) == 0) {
        builder_add_byte(out, "  \t\r\n"[random_below(5)]);
    }
}

static void add_item(text_builder *out, tree_node *node) {
    if (node->key.len != 0) {
        builder_add_quoted(out, decoded(node->key));
        add_spaced(out, elicit_string(""));
        add_spaced(out, elicit_string(":"));
    }
    if (node_is(node, '"')) {
        builder_add_quoted(out, decoded(node->text));
        add_spaced(out, elicit_string(""));
    } else {
        add_spaced(out, (elicit_text){node->text.ptr, is_container(node) ? 1 : node->text.len});
    }
    if (node_is(node, '{')) {
        reorder_members(node);
    }
}

elicit_text tree_reformatted(const tree *self) {
    text_builder out = {0};
    add_spaced(&out, elicit_string(""));
    for (tree_node *node = tree_read(self->nodes->text).nodes; node != NULL;) {
        add_item(&out, node);
        if (node->first != NULL) {
            node = node->first;
            continue;
        }
        for (;; node = node->parent) {
            add_spaced(&out, elicit_string(is_container(node) ? closing_of(node) : ""));
            if (node->next != NULL || node->parent == NULL) {
                break;
            }
        }
        node = node->next;
        add_spaced(&out, elicit_string(node != NULL ? "," : ""));
    }
    return builder_text(&out);
}
