/* What the server needs of its board: a serial line. */
#ifndef SERIAL_H
#define SERIAL_H

#include <stddef.h>

/* Waits for a byte. Returns -1 if the line has closed. */
int serial_read(void);

void serial_write(const char *bytes, size_t count);

#endif
