#include "base/base.h"

elicit_text elicit_string(const char *string) {
    /* Volatile, or the compiler turns the loop into strlen, which the library does not import. */
    const volatile char *const bytes = string;
    size_t length = 0;
    while (bytes != NULL && bytes[length] != '\0') {
        length++;
    }
    return (elicit_text){string, length};
}
