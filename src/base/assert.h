/* Checks that the library makes of itself. A release build has none of them.
 *
 * ASSERT is on under ASan, in fuzzing builds and with ELICIT_CHECKED. Under ASan, POISON makes any
 * access to some bytes an error until UNPOISON. */
#ifndef ELICIT_BASE_ASSERT_H
#define ELICIT_BASE_ASSERT_H

#if defined(__SANITIZE_ADDRESS__)
#define ELICIT_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ELICIT_ASAN
#endif
#endif

#if defined(__GNUC__) && (defined(ELICIT_CHECKED) || defined(ELICIT_ASAN) ||                       \
                          defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION))
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

#ifdef ELICIT_ASAN
#include <sanitizer/asan_interface.h>
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#else
#define POISON(start, size) ((void)(start), (void)(size))
#define UNPOISON(start, size) ((void)(start), (void)(size))
#endif

#endif
