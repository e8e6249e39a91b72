/* Pipes. Each function gives false with errno set if it fails. */
#ifndef CLI_BASE_PIPE_H
#define CLI_BASE_PIPE_H

#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

enum {
    CLI_READ_END,
    CLI_WRITE_END
};

/* A program that the process runs inherits neither end. */
static inline bool cli_open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[CLI_READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[CLI_WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

static inline bool cli_never_block(int descriptor) {
    return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

#endif
