/* Reads answers to the form of booking.json into the struct that `mcp-elicit emit` made of it. */
#include "booking.h"

#include <inttypes.h>
#include <stdio.h>

static void book(const booking *answer) {
    (void)printf("%s: %" PRId64 " guests, %s seat", answer->name.ptr, answer->guests,
                 booking_seat_values[answer->seat].ptr);
    if (answer->extras[BOOKING_EXTRAS_MEAL]) {
        (void)printf(", with a meal");
    }
    int64_t cents = 0;
    if (answer->has_tip && elicit_value_fixed(&cents, &answer->tip, 2) == ELICIT_OK) {
        (void)printf(", tip %" PRId64 " cents", cents);
    }
    (void)printf("\n");
}

static void handle(elicit_text result) {
    char memory[BOOKING_ARENA_SIZE(1024)]; /* For results of up to 1 KiB */
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_diagnostic diagnostics[4];
    elicit_report report = elicit_report_init(diagnostics, 4);
    elicit_action action;
    booking answer;

    if (booking_read(&action, &answer, result, &arena, &report) != ELICIT_OK) {
        for (size_t i = 0; i < report.count; i++) {
            char message[256];
            const elicit_status status =
                elicit_describe(&diagnostics[i], ELICIT_PART_MESSAGE, result, booking_schema,
                                message, sizeof message, NULL);
            (void)printf("%s%s\n", message, status == ELICIT_OK ? "" : "...");
        }
    } else if (action == ELICIT_ACTION_ACCEPT) {
        book(&answer);
    }
}

int main(void) {
    (void)printf("Asking with %s\n", booking_schema.ptr);
    handle(elicit_string("{\"action\":\"accept\",\"content\":"
                         "{\"name\":\"Zo\\u00eb\",\"guests\":9,\"seat\":\"window\"}}"));
    handle(elicit_string("{\"action\":\"accept\",\"content\":{\"name\":\"Zo\\u00eb\",\"guests\":2,"
                         "\"seat\":\"window\",\"extras\":[\"meal\"],\"tip\":2.5}}"));
    return 0;
}
