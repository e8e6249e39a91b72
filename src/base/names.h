/* A set of names, such as fields or options, that finds a name's index.
 *
 * It is a hash table that probes a bounded number of slots. The hash has no secret, so a server can
 * choose names that collide; the set then becomes a sorted array, and stays n log n. */
#ifndef ELICIT_BASE_NAMES_H
#define ELICIT_BASE_NAMES_H

#include "base/base.h"

enum {
    NAMES_MAX_PROBES = 64
};

typedef struct name_set {
    const char *base;
    const span *names; /* Into `base` */
    /* Hashed: 0, or the high bits of the hash above the name's index plus 1. Sorted: indexes. */
    uint32_t *slots;
    uint32_t count;
    uint32_t mask; /* The number of slots, less 1 */
    bool sorted;
} name_set;

/* Two to four times as many slots as names. A short list gets twice that, since memory is no matter
 * there and each collision is a mispredicted branch. */
static inline uint32_t names_slot_count(uint32_t count) {
    return count > 1 ? (count <= 64 ? UINT32_C(8) : 4) << highest_bit(count - 1) : 2;
}

static inline size_t names_slot_bytes(uint32_t count) {
    return sizeof(uint32_t) * names_slot_count(count);
}

/* Indexes `set->count` names in `set->slots`, which holds names_slot_bytes of them. Gives the index
 * of the first name that repeats an earlier one, or ELICIT_NO_INDEX. */
uint32_t elicit_names_index(name_set *set);

static HOT_INLINE uint32_t name_hash(elicit_text name) {
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    const unsigned char *const bytes = (const unsigned char *)name.ptr;
    uint64_t hash = multiplier + name.len;
    if (LIKELY(bytes_are_short(name.len))) {
        const size_t step = name.len / 8 * 4;
        const size_t last = name.len - 4;
        hash += load32(name.ptr) * UINT64_C(0x6659FD93) +
                load32(name.ptr + step) * UINT64_C(0x2545F491) +
                load32(name.ptr + last - step) * UINT64_C(0x4F6CDD1D) +
                load32(name.ptr + last) * UINT64_C(0x1B873593);
    } else if (name.len > 16) {
        for (size_t i = 0; i + 8 < name.len; i += 8) {
            hash = (hash ^ load64(name.ptr + i)) * multiplier;
            hash ^= hash >> 32;
        }
        hash = (hash ^ load64(name.ptr + name.len - 8)) * multiplier;
    } else if (name.len != 0) {
        hash ^= (uint64_t)bytes[0] << 8 | (uint64_t)bytes[name.len / 2] << 16 |
                (uint64_t)bytes[name.len - 1] << 24;
    }
    return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

static HOT_INLINE bool names_match(const name_set *set, uint32_t index, elicit_text name) {
    const span known = set->names[index];
    return known.length == name.len && bytes_equal(set->base + known.offset, name.ptr, name.len);
}

static HOT_INLINE bool names_slot_holds(const name_set *set, uint32_t slot, elicit_text name,
                                        uint32_t hash) {
    return slot != 0 && (slot ^ hash) <= set->mask &&
           names_match(set, (slot & set->mask) - 1, name);
}

/* The index of the first name that equals `name`, or ELICIT_NO_INDEX. */
uint32_t elicit_names_find(const name_set *set, elicit_text name);

/* The same, for code that runs once a token. Most names are in the first slot that is tried. */
static HOT_INLINE uint32_t names_find(const name_set *set, elicit_text name) {
#ifndef __OPTIMIZE_SIZE__
    if (LIKELY(!set->sorted)) {
        const uint32_t hash = name_hash(name);
        const uint32_t slot = set->slots[hash & set->mask];
        if (LIKELY(names_slot_holds(set, slot, name, hash))) {
            return (slot & set->mask) - 1;
        }
    }
#endif
    return elicit_names_find(set, name);
}

/* The same in a set with no repeats, for names that mostly come in the set's order. */
static HOT_INLINE uint32_t names_find_from(const name_set *set, elicit_text name, uint32_t next) {
    return WITH_FAST_PATHS && LIKELY(next < set->count && names_match(set, next, name))
               ? next
               : elicit_names_find(set, name);
}

#endif
