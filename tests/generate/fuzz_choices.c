/* A fuzz target that has room for each option of "extras" in docs/examples/booking.json once, so a
 * repeated choice overflows it. */
#include <elicit/json.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char memory[1 << 16];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_json_reader *reader = NULL;
    elicit_json_value value;
    const elicit_text content = {(const char *)data, size};
    volatile char chosen[2];
    size_t count = 0;
    if (elicit_json_open(&reader, content, NULL, &arena, NULL) == ELICIT_OK &&
        elicit_json_find(&value, reader, elicit_string("extras")) &&
        elicit_json_open(&reader, value.json, NULL, &arena, NULL) == ELICIT_OK) {
        /* It takes only what may be an option. */
        while (elicit_json_next(&value, reader) && value.string.len == 4 &&
               (value.string.ptr[3] == 'l' || value.string.ptr[3] == 'e')) {
            chosen[count++] = value.string.ptr[0];
        }
    }
    return count != 0 && chosen[0] == '\0' ? -1 : 0;
}
