/* An arena that grows. The size that always suffices is far more than real messages take.
 *
 *     do {
 *         status = elicit_...(..., &memory->arena, ...);
 *     } while (cli_memory_retry(memory, status)); */
#ifndef CLI_CONVERSATION_MEMORY_H
#define CLI_CONVERSATION_MEMORY_H

#include <elicit/elicit.h>

/* All zero is empty. */
typedef struct cli_memory {
    elicit_arena arena;
    struct cli_block *blocks; /* The arena's first; the others hold what earlier calls kept */
    size_t next_size;
} cli_memory;

cli_memory cli_memory_init(size_t first_size);

/* Gives true, and a larger arena, if the call lacked memory and the system has more. */
bool cli_memory_retry(cli_memory *memory, elicit_status status);

void cli_memory_free(cli_memory *memory);

#endif
