/* The serial line of a build for Linux: standard input and output. */
#include "serial.h"

#include <stdio.h>

int serial_read(void) {
    return fflush(stdout) == 0 ? getchar() : -1;
}

void serial_write(const char *bytes, size_t count) {
    (void)fwrite(bytes, 1, count, stdout);
}
