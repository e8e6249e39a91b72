#include "id.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What is left of an id when its type, its case and its last digits are ignored. */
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

/* A JSON number's sign, its digits with no zero at either end, and the power of ten of the last. */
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

size_t cli_id_key(cli_buffer *key, uint64_t channel, const elicit_json_value *id) {
    const elicit_text text = id->kind == ELICIT_JSON_STRING ? id->string : id->json;
    cli_buffer copy = {0};
    cli_buffer_add(&copy, text);
    key->length = 0;
    cli_key_add_number(key, channel);
    add_near_value(key, copy.bytes, copy.length);
    const size_t near_length = key->length;
    cli_key_add_number(key, id->kind);
    if (id->kind == ELICIT_JSON_NUMBER) {
        add_exact_value(key, copy.bytes);
    } else {
        cli_key_add(key, text);
    }
    cli_buffer_free(&copy);
    return near_length;
}

bool cli_same_id(elicit_text a, elicit_text b) {
    const size_t channel = sizeof(uint64_t);
    return a.len > channel && a.len == b.len &&
           memcmp(a.ptr + channel, b.ptr + channel, a.len - channel) == 0;
}
