/* Lets a script call the PCRE2 adapter. The input is a run of records, each a line with two lengths
 * and then that many bytes of pattern and of subject; the output has y, n or ? for each. */
#include <elicit/pcre2.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static char bytes[1 << 20];
    char line[64];
    while (fgets(line, sizeof line, stdin) != NULL) {
        char *rest = NULL;
        const elicit_text pattern = {bytes, strtoul(line, &rest, 10)};
        const size_t subject_length = strtoul(rest, NULL, 10);
        const size_t length = pattern.len + subject_length;
        if (length > sizeof bytes || fread(bytes, 1, length, stdin) != length) {
            return EXIT_FAILURE;
        }
        const elicit_text subject = {bytes + pattern.len, subject_length};
        uint64_t work = 0;
        (void)putchar("?yn"[elicit_pcre2_match(NULL, pattern, subject, &work)]);
    }
    return EXIT_SUCCESS;
}
