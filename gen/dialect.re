/* The URIs of the published drafts of JSON Schema. Draft 5 has none of its own. */
/*!include:re2c "bounded.inc" */

static bool lex_dialect(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        draft = "draft-0" [0-467] | "draft/" ("2019-09" | "2020-12");

        "http" "s"? "://json-schema.org/" draft "/schema" "#"? { return at == end; }
        *                                                      { return false; }
    */
}
