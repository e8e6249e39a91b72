/* What every target has: its entry point, a way to fail, and memory that lasts for one input. */
#ifndef ELICIT_FUZZ_HARNESS_H
#define ELICIT_FUZZ_HARNESS_H

#include <elicit/elicit.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A property. Unlike assert, it holds in every build type. */
#define REQUIRE(condition) ((condition) ? (void)0 : broken_property(#condition, __FILE__, __LINE__))

_Noreturn void broken_property(const char *condition, const char *file, int line);

/* Has a broken property print this text too, for one that is not in the input as it stands. */
void show_on_failure(const char *name, elicit_text text);

/* A heap block of exactly this size, so that ASan sees a step outside it. */
void *hold(size_t size);
elicit_text hold_text(elicit_text text);

/* Spoils held text, to show that nothing still borrows it. */
void scribble_over(elicit_text text);

/* Frees all that is held. */
void release_all(void);

/* Pseudo-random numbers below `bound`, which is not 0. They depend only on the seed. */
void random_seed(uint64_t seed);
size_t random_below(size_t bound);

uint64_t hash_of(elicit_text text);
bool same_text(elicit_text a, elicit_text b);

/* Text that grows in held memory. All zero is empty. */
typedef struct rope {
    char *bytes;
    size_t length;
    size_t room;
} rope;

void rope_add(rope *self, elicit_text text);
void rope_add_string(rope *self, const char *string);
void rope_add_byte(rope *self, char byte);

/* An exact copy of the text so far. */
elicit_text rope_text(const rope *self);

#endif
