/* The start of a link in running text. */
/*!include:re2c "bounded.inc" */

/* Each rule below has one of these marks, after at most so many bytes and before at least one. */
enum {
    LINK_BEFORE_MARK = 6,
    LINK_SHORTEST = 5
};

static inline bool is_link_mark(char byte) {
    return byte == '.' || byte == '/' || byte == ':';
}

/* Whether a link starts at `at`. */
static bool lex_link(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        host = alpha | digit | [[/\x80-\xFF];

        alpha "://" host           { return true; }
        ('www.' | 'mailto:') host  { return true; }
        "](//" host                { return true; } // Markdown, with no scheme
        *                          { return false; }
    */
}
