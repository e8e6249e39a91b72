#include "base/names.h"

#include "base/heap.h"

/* Length comes first, so that a comparison never costs more than the shorter name. */
static int names_compare(const name_set *set, uint32_t index, elicit_text name) {
    const span known = set->names[index];
    if (known.length != name.len) {
        return known.length < name.len ? -1 : 1;
    }
    return name.len != 0 ? memcmp(set->base + known.offset, name.ptr, name.len) : 0;
}

static bool name_precedes(const void *a, const void *b, const void *closure) {
    const name_set *const set = closure;
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    const int order = names_compare(set, first, span_text(set->base, set->names[second]));
    return order != 0 ? order < 0 : first < second;
}

static COLD uint32_t names_sort(name_set *set) {
    uint32_t repeat = ELICIT_NO_INDEX;
    set->sorted = true;
    for (uint32_t i = 0; i < set->count; i++) {
        set->slots[i] = i;
    }
    elicit_heap_sort(&(heap){set->slots, set->count, sizeof(uint32_t), name_precedes, set});
    for (uint32_t i = 1; i < set->count; i++) {
        const uint32_t index = set->slots[i];
        if (index < repeat &&
            names_compare(set, set->slots[i - 1], span_text(set->base, set->names[index])) == 0) {
            repeat = index;
        }
    }
    return repeat;
}

/* The slot that holds `name`, or the empty one where it belongs; NULL if probing gave up. */
static HOT_INLINE uint32_t *names_probe(const name_set *set, elicit_text name, uint32_t hash) {
    for (uint32_t probe = 0; probe < NAMES_MAX_PROBES; probe++) {
        uint32_t *const slot = &set->slots[(hash + probe) & set->mask];
        if (*slot == 0 || names_slot_holds(set, *slot, name, hash)) {
            return slot;
        }
    }
    return NULL;
}

static NOINLINE uint32_t *names_probe_on(const name_set *set, uint32_t index, uint32_t hash) {
    return names_probe(set, span_text(set->base, set->names[index]), hash);
}

uint32_t elicit_names_index(name_set *set) {
    if (!WITH_FAST_PATHS) {
        return names_sort(set);
    }
    const uint32_t mask = set->mask = names_slot_count(set->count) - 1;
    const char *const base = set->base;
    const span *const names = set->names;
    uint32_t *const slots = memset(set->slots, 0, names_slot_bytes(set->count));
    uint32_t repeat = ELICIT_NO_INDEX;
    set->sorted = false;
    for (uint32_t i = 0, count = set->count; i < count; i++) {
        const uint32_t hash = name_hash(span_text(base, names[i]));
        uint32_t *slot = &slots[hash & mask];
        if (*slot != 0) {
            slot = names_probe_on(set, i, hash);
            if (UNLIKELY(slot == NULL)) {
                return names_sort(set);
            }
            if (UNLIKELY(*slot != 0)) {
                repeat = repeat < i ? repeat : i;
                continue;
            }
        }
        *slot = (hash & ~mask) | (i + 1);
    }
    return repeat;
}

static NOINLINE uint32_t names_search(const name_set *set, elicit_text name) {
    uint32_t low = 0;
    uint32_t high = set->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (names_compare(set, set->slots[middle], name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool found = low < set->count && names_compare(set, set->slots[low], name) == 0;
    return found ? set->slots[low] : ELICIT_NO_INDEX;
}

uint32_t elicit_names_find(const name_set *set, elicit_text name) {
    if (!WITH_FAST_PATHS || UNLIKELY(set->sorted)) {
        return names_search(set, name);
    }
    const uint32_t *const slot = names_probe(set, name, name_hash(name));
    /* An empty slot gives 0 - 1, which is ELICIT_NO_INDEX. */
    return slot != NULL ? (*slot & set->mask) - 1 : ELICIT_NO_INDEX;
}
