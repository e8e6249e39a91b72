#include "table.h"

#include <stdlib.h>
#include <string.h>

bool cli_same_text(elicit_text a, elicit_text b) {
    if (a.ptr == NULL || b.ptr == NULL) {
        return a.ptr == b.ptr;
    }
    return a.len == b.len && memcmp(a.ptr, b.ptr, a.len) == 0;
}

bool cli_is_blank(elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\0' || strchr(" \t\r\n", text.ptr[i]) == NULL) {
            return false;
        }
    }
    return true;
}

size_t cli_cut_length(elicit_text text, size_t most) {
    size_t length = text.len < most ? text.len : most;
    while (length < text.len && length + 3 > most && (text.ptr[length] & 0xC0) == 0x80) {
        length--;
    }
    return length;
}

bool cli_contains(elicit_text text, const char *word) {
    const size_t length = strlen(word);
    for (const char *at;
         text.len >= length && (at = memchr(text.ptr, word[0], text.len - length + 1)) != NULL;) {
        if (memcmp(at, word, length) == 0) {
            return true;
        }
        text = (elicit_text){at + 1, text.len - (size_t)(at + 1 - text.ptr)};
    }
    return false;
}

uint64_t cli_hash(elicit_text text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.len; i++) {
        hash = (hash ^ (unsigned char)text.ptr[i]) * 0x100000001B3U;
    }
    return hash;
}

void cli_key_add_number(cli_buffer *key, uint64_t part) {
    cli_buffer_add(key, (elicit_text){(const char *)&part, sizeof part});
}

void cli_key_add(cli_buffer *key, elicit_text part) {
    cli_key_add_number(key, part.ptr != NULL ? part.len : UINT64_MAX);
    cli_buffer_add(key, part);
}

elicit_text cli_copy_text(char **room, elicit_text text) {
    if (text.ptr != NULL) {
        text.ptr = memcpy(*room, text.ptr, text.len);
        *room += text.len;
    }
    return text;
}

static void **entries_of(const cli_table *table) {
    return (void **)(void *)table->sorted.bytes;
}

/* 0 if the key starts with the prefix. */
static int compare_start(elicit_text key, elicit_text prefix) {
    const int order = memcmp(key.ptr, prefix.ptr, key.len < prefix.len ? key.len : prefix.len);
    return order == 0 && key.len < prefix.len ? -1 : order;
}

/* How many keys come before those that start with the prefix; or, with those. */
static size_t count_before(const cli_table *table, elicit_text prefix, bool with_those) {
    size_t low = 0;
    for (size_t high = table->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const cli_entry *const entry = entries_of(table)[middle];
        const int order = compare_start(entry->key, prefix);
        if (order < 0 || (order == 0 && with_those)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void link_as_newest(cli_table *table, cli_entry *entry) {
    *entry = (cli_entry){.key = entry->key, .older = table->newest};
    *(table->newest != NULL ? &table->newest->newer : &table->oldest) = entry;
    table->newest = entry;
}

static void unlink_entry(cli_table *table, const cli_entry *entry) {
    *(entry == table->newest ? &table->newest : &entry->newer->older) = entry->older;
    *(entry == table->oldest ? &table->oldest : &entry->older->newer) = entry->newer;
}

void cli_table_touch(cli_table *table, cli_entry *entry) {
    unlink_entry(table, entry);
    link_as_newest(table, entry);
}

void *cli_table_put(cli_table *table, elicit_text key, size_t size, size_t most) {
    cli_entry *const earlier = cli_table_find(table, key);
    if (earlier != NULL || table->count == most) {
        cli_table_remove(table, earlier != NULL ? earlier : table->oldest);
    }
    return cli_table_add(table, key, size);
}

void *cli_table_add(cli_table *table, elicit_text key, size_t size) {
    cli_entry *const entry = cli_allocate(1, size + key.len);
    char *room = (char *)entry + size;
    entry->key = cli_copy_text(&room, key);
    link_as_newest(table, entry);

    const size_t index = count_before(table, key, false);
    (void)cli_buffer_room(&table->sorted, sizeof(void *));
    void **const place = entries_of(table) + index;
    memmove(place + 1, place, (table->count - index) * sizeof(void *));
    *place = entry;
    table->sorted.length = ++table->count * sizeof(void *);
    return entry;
}

void *cli_table_find(const cli_table *table, elicit_text key) {
    const size_t index = count_before(table, key, false);
    cli_entry *const entry = index < table->count ? entries_of(table)[index] : NULL;
    return entry != NULL && cli_same_text(entry->key, key) ? entry : NULL;
}

cli_range cli_table_range(const cli_table *table, elicit_text prefix) {
    const size_t first = count_before(table, prefix, false);
    const size_t count = count_before(table, prefix, true) - first;
    return (cli_range){count > 0 ? entries_of(table) + first : NULL, count};
}

void cli_table_remove(cli_table *table, cli_entry *entry) {
    const size_t index = count_before(table, entry->key, false);
    void **const place = entries_of(table) + index;
    table->sorted.length = --table->count * sizeof(void *);
    memmove(place, place + 1, (table->count - index) * sizeof(void *));
    unlink_entry(table, entry);
    free(entry);
}

void cli_table_free(cli_table *table) {
    for (size_t i = 0; i < table->count; i++) {
        free(entries_of(table)[i]);
    }
    cli_buffer_free(&table->sorted);
    *table = (cli_table){0};
}
