#include "memory.h"

#include <stdlib.h>

enum {
    GROWTH = 4,
    LEAST_BLOCK_BYTES = 1024
};

typedef struct cli_block {
    struct cli_block *next;
} cli_block;

static void drop_block(cli_memory *memory) {
    cli_block *const block = memory->blocks;
    memory->blocks = block->next;
    memory->arena = elicit_arena_init(NULL, 0);
    free(block);
}

static bool add_block(cli_memory *memory) {
    const size_t size = memory->next_size > 0 ? memory->next_size : LEAST_BLOCK_BYTES;
    cli_block *const block = size < SIZE_MAX / GROWTH ? malloc(sizeof *block + size) : NULL;
    if (block != NULL) {
        block->next = memory->blocks;
        *memory = (cli_memory){elicit_arena_init(block + 1, size), block, size * GROWTH};
    }
    return block != NULL;
}

cli_memory cli_memory_init(size_t first_size) {
    cli_memory memory = {.arena = elicit_arena_init(NULL, 0), .next_size = first_size};
    (void)add_block(&memory);
    return memory;
}

bool cli_memory_retry(cli_memory *memory, elicit_status status) {
    return status == ELICIT_NO_MEMORY && add_block(memory);
}

void cli_memory_free(cli_memory *memory) {
    while (memory->blocks != NULL) {
        drop_block(memory);
    }
}
