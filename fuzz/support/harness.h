/* What every target has: its entry point, a way to fail, and memory that lasts for one input. */
#ifndef ELICIT_FUZZ_HARNESS_H
#define ELICIT_FUZZ_HARNESS_H

#include <elicit/elicit.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A property. Unlike assert, it holds in every build type. */
#define REQUIRE(condition) ((condition) ? (void)0 : broken_property(#condition, __FILE__, __LINE__))

_Noreturn void broken_property(const char *condition, const char *file, int line);

/* If a property breaks, this text is printed too. For text that is derived from the input. */
void show_on_failure(const char *name, elicit_text text);

/* A heap block of exactly this size, so that ASan sees a step outside it. */
void *allocate(size_t size);
elicit_text copy_text(elicit_text text);

/* Overwrites a result of copy_text, to test that nothing still borrows it. */
void overwrite_copy(elicit_text text);

/* Frees every block that `allocate` gave. */
void free_allocations(void);

/* Pseudo-random numbers below `bound`, which is not 0. They depend only on the seed. */
void random_seed(uint64_t seed);
size_t random_below(size_t bound);

uint64_t hash_of(elicit_text text);
bool same_text(elicit_text a, elicit_text b);

/* Text that grows in memory from `allocate`. All zero is empty. */
typedef struct text_builder {
    char *bytes;
    size_t length;
    size_t capacity;
} text_builder;

void builder_add(text_builder *self, elicit_text text);
void builder_add_string(text_builder *self, const char *string);
void builder_add_byte(text_builder *self, char byte);

/* An exact copy of the text so far. */
elicit_text builder_text(const text_builder *self);

#endif
