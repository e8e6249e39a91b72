/* The four string formats. What a grammar says badly, such as the days of a month or the digits and
 * numbers of an IP address, is counted by the caller. */
/*!include:re2c "bounded.inc" */

/* ---- IP addresses: RFC 3986 section 3.2.2 and RFC 5321 section 4.1.3 ---- */

/* The end of the piece of an address that starts at `at`, and in `*piece` its kind. */
static const char *lex_ip_piece(const char *at, const char *end, ip_piece *piece) {
    /*!local:re2c
        re2c:bit-vectors = 0; // Addresses are rare, and a table takes 256 bytes

        hexdig+                   { *piece = IP_GROUP; return at; }
        ":"                       { *piece = IP_COLON; return at; }
        "::"                      { *piece = IP_GAP; return at; }
        digit+ "." (digit | ".")* { *piece = IP_V4; return at; }
        *                         { *piece = IP_OTHER; return end; }
    */
}

/* ---- Mailbox: RFC 5321 section 4.1.2 ---- */

/* The kind of host that a mailbox has. */
static inline mail_host lex_mailbox(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        atext         = alpha | digit | [!#$%&'*+/=?^_`{|}~-];
        dot_string    = atext+ ("." atext+)*;
        qtext         = [\x20\x21\x23-\x5B\x5D-\x7E];
        quoted_pair   = "\\" [\x20-\x7E];
        quoted_string = ["] (qtext | quoted_pair)* ["];
        local_part    = dot_string | quoted_string;
        let_dig       = alpha | digit;
        sub_domain    = let_dig ((let_dig | "-")* let_dig)?;

        local_part "@" sub_domain ("." sub_domain)*  { return at == end ? MAIL_DOMAIN : MAIL_NO_HOST; }
        local_part "@[" (digit | ".")+ "]"           { return at == end ? MAIL_IPV4 : MAIL_NO_HOST; }
        local_part "@[" 'IPv6:' (hexdig | [:.])+ "]" { return at == end ? MAIL_IPV6 : MAIL_NO_HOST; }
        *                                            { RARE_PATH; return MAIL_NO_HOST; }
    */
}

/* ---- URI: RFC 3986 section 3 ---- */

/*!re2c
    unreserved  = alpha | digit | [._~-];
    sub_delims  = [!$&'()*+,;=];
    pct_encoded = "%" hexdig{2};
    pchar       = unreserved | pct_encoded | sub_delims | [:@];
*/

/* The scheme and the authority, if one follows; `*stop` gets their end. */
static inline uri_head lex_uri_head(const char *at, const char *end, const char **stop) {
    const char *mark = at;
    /*!re2c
        scheme    = alpha (alpha | digit | [+.-])*;
        userinfo  = (unreserved | pct_encoded | sub_delims | ":")* "@";
        ipv6      = "[" (hexdig | [:.])+ "]";
        ipvfuture = "[" 'v' hexdig+ "." (unreserved | sub_delims | ":")+ "]";
        reg_name  = (unreserved | pct_encoded | sub_delims)*;
        port      = ":" digit*;

        scheme "://" userinfo? (reg_name | ipvfuture) port? { *stop = at; return URI_AUTHORITY; }
        scheme "://" userinfo? ipv6 port?                   { *stop = at; return URI_IPV6; }
        scheme ":"                                          { *stop = at; return URI_SCHEME; }
        *                                                   { RARE_PATH; return URI_NONE; }
    */
}

/* The path, query and fragment, which all have the same characters. */
static inline bool lex_uri_tail(const char *at, const char *end) {
    const char *mark = at;
    uint32_t fragments = 0;
    while (at < end) {
        /*!re2c
            (pchar | [/?])+ { continue; }
            "#"             { fragments++; continue; }
            *               { RARE_PATH; return false; }
        */
    }
    return fragments <= 1;
}

/* ---- Date and time: RFC 3339 section 5.6 ---- */

/* Whether the 10 bytes at `at` are a full-date. */
static inline bool lex_full_date(const char *at) {
    const char *mark = at;
    /*!local:re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        digit{4} "-" digit{2} "-" digit{2} { return true; }
        *                                  { RARE_PATH; return false; }
    */
}

/* What follows the full-date of a date-time. */
static inline time_zone lex_time(const char *at, const char *end) {
    const char *mark = at;
    /*!local:re2c
        re2c:bit-vectors = 0; // A digit is told as quickly without a table of 256 bytes

        partial_time = 'T' digit{2} ":" digit{2} ":" digit{2} ("." digit+)?;
        numoffset    = [+-] digit{2} ":" digit{2};

        partial_time 'Z'       { return at == end ? TIME_UTC : TIME_NONE; }
        partial_time numoffset { return at == end ? TIME_OFFSET : TIME_NONE; }
        partial_time           { return at == end ? TIME_LOCAL : TIME_NONE; }
        *                      { RARE_PATH; return TIME_NONE; }
    */
}
