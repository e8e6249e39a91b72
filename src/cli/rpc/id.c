#include "rpc.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Adds what is left of an id when its type, its case and its last digits are ignored. */
static void add_near_value(cli_buffer *key, char *text, size_t length) {
    char *end = NULL;
    const double number = strtod(text, &end) + 0.0; /* The sum makes -0 into 0. */
    if (length > 0 && end == text + length) {
        cli_key_add(key, (elicit_text){(const char *)&number, sizeof number});
        return;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)tolower((unsigned char)text[i]);
    }
    cli_key_add(key, (elicit_text){text, length});
}

/* Adds a JSON number's sign, its digits with no zero at either end, and the last one's power of
 * ten. */
static void add_exact_value(cli_buffer *key, char *number) {
    const bool is_negative = number[0] == '-';
    const size_t length = strcspn(number, "eE");
    uint64_t power = number[length] != '\0' ? (uint64_t)strtoll(number + length + 1, NULL, 10) : 0;
    size_t count = 0;
    bool is_fraction = false;
    for (size_t i = is_negative ? 1 : 0; i < length; i++) {
        if (number[i] == '.') {
            is_fraction = true;
            continue;
        }
        power -= is_fraction ? 1 : 0;
        if (count > 0 || number[i] != '0') {
            number[count++] = number[i];
        }
    }
    for (; count > 0 && number[count - 1] == '0'; count--) {
        power++;
    }
    cli_key_add(key, (elicit_text){number, count});
    cli_key_add_number(key, count > 0 && is_negative);
    cli_key_add_number(key, count > 0 ? power : 0);
}

cli_id cli_id_of(const elicit_json_value *id) {
    cli_id out = {0};
    if (id->kind != ELICIT_JSON_STRING && id->kind != ELICIT_JSON_NUMBER) {
        return out;
    }
    cli_buffer copy = {0};
    cli_buffer_add(&copy, id->kind == ELICIT_JSON_STRING ? id->string : id->json);
    add_near_value(&out.key, copy.bytes, copy.length);
    out.near_length = out.key.length;
    cli_key_add_number(&out.key, id->kind);
    if (id->kind == ELICIT_JSON_NUMBER) {
        add_exact_value(&out.key, copy.bytes);
    } else {
        cli_key_add(&out.key, id->string);
    }
    cli_buffer_free(&copy);
    return out;
}

cli_id cli_id_of_number(uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    return cli_id_of(
        &(elicit_json_value){.kind = ELICIT_JSON_NUMBER, .json = elicit_string(digits)});
}

bool cli_same_id(const cli_id *a, const cli_id *b) {
    return a->key.length > 0 && cli_same_text(cli_buffer_text(&a->key), cli_buffer_text(&b->key));
}

bool cli_near_id(const cli_id *a, const cli_id *b) {
    return a->key.length > 0 && a->near_length == b->near_length &&
           memcmp(a->key.bytes, b->key.bytes, a->near_length) == 0;
}
