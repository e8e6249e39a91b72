/* RFC 8259 section 7, in the UTF-8 of RFC 3629 section 4, with no lone surrogate. */
/*!include:re2c "bounded.inc" */

/* Scans from just after an opening quote. `*stop` gets the closing quote, or the byte at fault. */
static json_error lex_string(const char *at, const char *end, const char **stop, string_facts *facts) {
    const char *mark = at;
    while (at < end) {
        const char *const piece = *stop = at;
        /*!re2c
            unescaped = [\x20-\x7F] \ ["\\];
            tail      = [\x80-\xBF];
            utf8_2    = [\xC2-\xDF] tail;
            utf8_3    = "\xE0" [\xA0-\xBF] tail | [\xE1-\xEC\xEE\xEF] tail{2} | "\xED" [\x80-\x9F] tail;
            utf8_4    = "\xF0" [\x90-\xBF] tail{2} | [\xF1-\xF3] tail{3} | "\xF4" [\x80-\x8F] tail{2};
            high      = "\\u" [Dd] [89ABab] hexdig{2};
            low       = "\\u" [Dd] [C-Fc-f] hexdig{2};
            escape    = "\\" ["\\/bfnrt] | "\\u" hexdig{4};

            ["]                      { return JSON_OK; }
            unescaped+               { facts->points += (uint32_t)(at - piece); continue; }
            utf8_2 | utf8_3 | utf8_4 { facts->points++; continue; }
            high | low               { return JSON_LONE_SURROGATE; }
            high low | escape        { facts->points++; facts->escaped = true; continue; }
            "\\"                     { return JSON_BAD_ESCAPE; }
            [\x00-\x1F]              { return JSON_RAW_CONTROL; }
            *                        { return JSON_BAD_UTF8; }
        */
    }
    return JSON_OPEN_STRING;
}
