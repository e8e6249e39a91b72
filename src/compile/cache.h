/* Compiled forms that are kept between calls, in the caller's memory. */
#ifndef ELICIT_COMPILE_CACHE_H
#define ELICIT_COMPILE_CACHE_H

#include "compile/compile.h"

struct elicit_cache {
    /* Only elicit_cache_init names this function, so a program with no cache does not link it. */
    const elicit_schema *(*read_form)(elicit_cache *cache, call_context *context,
                                      schema_source *source);
    struct cache_node *root;
    unsigned char *free; /* The start of the memory that is not yet in use */
    unsigned char *end;
};

/* As elicit_compile_at, through the cache if there is one. */
static HOT_INLINE const elicit_schema *read_form_at(call_context *context, schema_source *source,
                                                    elicit_cache *cache) {
    return WITH_FAST_PATHS && cache != NULL ? cache->read_form(cache, context, source)
                                            : elicit_compile_at(context, source);
}

/* The cache of a call. The options may be NULL. */
static inline elicit_cache *options_cache(const elicit_options *options) {
    return options != NULL ? options->cache : NULL;
}

#endif
