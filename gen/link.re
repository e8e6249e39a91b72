/* The start of a link in running text. */
/*!include:re2c "bounded.inc" */

/* Whether a link starts at `at`. */
static bool lex_link(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        visible = [\x21-\x7E\x80-\xFF];

        alpha "://" visible | 'www.' (alpha | digit) | 'mailto:' visible { return true; }
        *                                                              { return false; }
    */
}
