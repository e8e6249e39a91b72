/* A mutator for libFuzzer that edits whole values and members, since few changes of bytes leave a
 * document JSON. It copies values from the input itself, so an answer gets its schema's names and
 * bounds. */
#include "support/input.h"
#include "support/tree.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);

/* Keywords with values that suit them. A member gives its key, its value or both. */
static const char dictionary[] =
    "[{\"type\":\"string\",\"type\":\"number\",\"type\":\"integer\",\"type\":\"boolean\","
    "\"type\":\"array\",\"type\":\"object\",\"type\":\"null\",\"type\":[\"string\",\"null\"],"
    "\"type\":[\"integer\"],\"enum\":[\"a\",\"b\"],\"enum\":[1,2.0,null],\"enum\":[true],"
    "\"enumNames\":[\"A\",\"B\"],\"const\":\"a\",\"const\":2,\"title\":\"API key\","
    "\"description\":\"See https://a.example \\u202e\",\"default\":\"a\",\"default\":null,"
    "\"default\":[\"a\",\"a\"],\"default\":1e0,\"default\":false,\"minLength\":1,\"maxLength\":3,"
    "\"format\":\"email\",\"format\":\"uri\",\"format\":\"date\",\"format\":\"date-time\","
    "\"format\":\"password\",\"pattern\":\"^a\",\"minimum\":-0.5,\"maximum\":9007199254740993,"
    "\"exclusiveMinimum\":0,\"exclusiveMaximum\":1e-7,\"multipleOf\":0.25,\"minItems\":1,"
    "\"maxItems\":2,\"uniqueItems\":true,\"items\":{\"enum\":[\"a\",\"b\"]},"
    "\"oneOf\":[{\"const\":\"a\",\"title\":\"A\"},{\"const\":\"b\"}],"
    "\"anyOf\":[{\"type\":\"string\"},{\"type\":\"null\"}],\"$ref\":\"#/$defs/a\","
    "\"$ref\":\"#/definitions/a\",\"$defs\":{\"a\":{\"enum\":[\"a\",\"b\"]}},\"definitions\":{},"
    "\"properties\":{},\"required\":[\"a\"],\"additionalProperties\":false,\"allOf\":[],"
    "\"contains\":{},\"minProperties\":1,\"$schema\":\"\",\"examples\":[],\"x-a\":{},"
    "\"maxlength\":1e1000000000000000000,\"a\\u0000\":\"\\ud83d\\ude00\",\"A\":\"a@b.example\"},"
    "{\"action\":\"accept\",\"action\":\"decline\",\"action\":\"cancel\",\"content\":{},"
    "\"jsonrpc\":\"2.0\",\"id\":1,\"params\":{},\"result\":{},\"_meta\":{},\"task\":{},"
    "\"error\":{\"code\":-32042,\"message\":\"\"},\"mode\":\"url\",\"mode\":\"form\","
    "\"url\":\"http://u@0x7f.1/?token=1\",\"elicitationId\":\"1\",\"requestState\":\"s\","
    "\"method\":\"elicitation/create\",\"method\":\"sampling/createMessage\","
    "\"method\":\"tools/call\",\"arguments\":{\"a\":10},\"id\":\"a\",\"content\":null,"
    "\"method\":\"roots/list\",\"resultType\":\"input_required\",\"tools\":[]}]";

static const tree_node *any_node(const tree *parsed) {
    return &parsed->nodes[random_below(parsed->count)];
}

static tree any_document(const fuzz_input *input) {
    return tree_read(input->documents[random_below(input->count)]);
}

static void add_item(text_builder *out, const tree_node *parent, const tree *donor_tree) {
    const tree_node *const donor = any_node(donor_tree);
    if (node_is(parent, '{')) {
        const elicit_text key = random_below(4) != 0 ? donor->key : any_node(donor_tree)->key;
        builder_add(out, key.len != 0 ? key : elicit_string("\"a\""));
        builder_add_byte(out, ':');
    }
    builder_add(out, donor->key.len != 0 && random_below(16) == 0 ? donor->key : donor->text);
}

static const char *start_of(const tree_node *node) {
    return node->key.len != 0 ? node->key.ptr : node->text.ptr;
}

/* Gives the bytes to replace, and writes their replacement to `out`. */
static elicit_text edit(text_builder *out, const tree_node *node, const tree *donor_tree) {
    const char *const end = node->text.ptr + node->text.len;
    const size_t choice = random_below(8);
    if (choice < 4 && (node_is(node, '{') || node_is(node, '['))) {
        add_item(out, node, donor_tree);
        builder_add_string(out, node->first != NULL ? "," : "");
        return (elicit_text){node->text.ptr + 1, 0};
    }
    if (choice < 2 && node->parent != NULL) {
        builder_add_byte(out, ',');
        add_item(out, node->parent, donor_tree);
        return (elicit_text){end, 0};
    }
    if (choice < 5 && !node_is(node, '{') && !node_is(node, '[')) {
        const size_t quotes = node_is(node, '"');
        const elicit_text inside = {node->text.ptr + quotes, node->text.len - 2 * quotes};
        uint8_t *const bytes = memcpy(allocate(inside.len + 32), inside.ptr, inside.len);
        const size_t length = LLVMFuzzerMutate(bytes, inside.len, inside.len + 32);
        builder_add(out, (elicit_text){(const char *)bytes, length});
        return inside;
    }
    if (choice == 5 && node->next != NULL) {
        return (elicit_text){start_of(node), (size_t)(start_of(node->next) - start_of(node))};
    }
    builder_add(out, any_node(donor_tree)->text);
    return node->text;
}

static elicit_text with_an_edit(const fuzz_input *input, elicit_text header) {
    const tree parsed = any_document(input);
    tree donor_tree = random_below(2) == 0 ? any_document(input) : (tree){0};
    text_builder change = {0};
    text_builder out = {0};
    if (parsed.nodes == NULL) {
        return builder_text(&out);
    }
    donor_tree = donor_tree.nodes != NULL ? donor_tree : tree_read(elicit_string(dictionary));
    const elicit_text old = edit(&change, any_node(&parsed), &donor_tree);
    const size_t before = (size_t)(old.ptr - input->body.ptr);
    builder_add(&out, header);
    builder_add(&out, (elicit_text){input->body.ptr, before});
    builder_add(&out, builder_text(&change));
    builder_add(&out, (elicit_text){old.ptr + old.len, input->body.len - before - old.len});
    return builder_text(&out);
}

static elicit_text with_other_options(const fuzz_input *input) {
    text_builder out = {0};
    builder_add_byte(&out, '#');
    for (size_t count = random_below(5); count != 0; count--) {
        builder_add_byte(&out, "tttcnyppl65"[random_below(11)]);
    }
    builder_add_byte(&out, '\n');
    builder_add(&out, input->body);
    return builder_text(&out);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) {
    const fuzz_input input = input_read(data, size);
    elicit_text mutant = {NULL, 0};
    random_seed(seed);
    const size_t choice = random_below(20);
    if (choice == 0) {
        mutant = with_other_options(&input);
    } else if (choice < 16) {
        mutant = with_an_edit(&input, (elicit_text){(const char *)data, size - input.body.len});
    }
    const bool fits = mutant.len != 0 && mutant.len <= max_size;
    if (fits) {
        memcpy(data, mutant.ptr, mutant.len);
    }
    free_allocations();
    return fits ? mutant.len : LLVMFuzzerMutate(data, size, max_size);
}
