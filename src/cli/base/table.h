/* Entries on the heap, in the order of their keys and in the order of their age. The owner keeps a
 * table small, since adding and removing move the pointers of later keys. */
#ifndef CLI_BASE_TABLE_H
#define CLI_BASE_TABLE_H

#include "buffer.h"

/* The first member of whatever a table holds. */
typedef struct cli_entry {
    elicit_text key;
    struct cli_entry *older;
    struct cli_entry *newer;
} cli_entry;

/* All zero is empty. */
typedef struct cli_table {
    cli_buffer sorted; /* Pointers to the entries */
    size_t count;
    cli_entry *oldest;
    cli_entry *newest;
} cli_table;

/* Entries in the order of their keys. It lasts until the table changes. */
typedef struct cli_range {
    void *const *entries;
    size_t count;
} cli_range;

/* Text that is absent differs from text that is empty. */
bool cli_same_text(elicit_text a, elicit_text b);

static inline bool cli_is_word(elicit_text text, const char *word) {
    return cli_same_text(text, elicit_string(word));
}

/* Whether the text has only the white space of JSON. */
bool cli_is_blank(elicit_text text);

/* The length to which text is cut to have at most `most` bytes, and no part of a character. */
size_t cli_cut_length(elicit_text text, size_t most);

bool cli_contains(elicit_text text, const char *word);

/* FNV-1a: for a short key to long text, where a collision does no harm. */
uint64_t cli_hash(elicit_text text);

/* Each appends one part to a key. A key of fewer parts is a prefix of those that go on from it. */
void cli_key_add(cli_buffer *key, elicit_text part);
void cli_key_add_number(cli_buffer *key, uint64_t part);

/* Copies `text` to `*room`, which it advances, and gives the copy. Absent text stays absent. */
elicit_text cli_copy_text(char **room, elicit_text text);

/* Adds an entry of `size` bytes, all zero after its cli_entry. The key is copied, and must be new.
 */
void *cli_table_add(cli_table *table, elicit_text key, size_t size);

/* The same for a cache. The entry replaces any that has the key, or the oldest of `most`. */
void *cli_table_put(cli_table *table, elicit_text key, size_t size, size_t most);

/* Makes an entry the newest, so that the oldest is the one that was used least recently. */
void cli_table_touch(cli_table *table, cli_entry *entry);

/* A loop from the oldest entry to the newest, which must not remove the one that it is at. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are a declaration */
#define CLI_EACH(type, item, table)                                                                \
    for (type *item = (void *)(table)->oldest; item != NULL; item = (void *)item->entry.newer)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The entry with this key, or NULL. */
void *cli_table_find(const cli_table *table, elicit_text key);

/* The entries whose keys start with `prefix`. */
cli_range cli_table_range(const cli_table *table, elicit_text prefix);

/* Both free what they remove. */
void cli_table_remove(cli_table *table, cli_entry *entry);
void cli_table_free(cli_table *table);

#endif
