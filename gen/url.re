/* The parts of a URL that decide how far to trust it. */
/*!include:re2c "bounded.inc" */

/* The scheme, if an authority or a file's path follows it; `*stop` gets the start of that. */
static inline url_scheme lex_url_scheme(const char *at, const char *end, const char **stop) {
    const char *mark = at;
    /*!re2c
        'https://' { *stop = at; return SCHEME_HTTPS; }
        'http://'  { *stop = at; return SCHEME_HTTP; }
        'file://'  { *stop = at; return SCHEME_FILE; }
        'file:/'   { *stop = at - 1; return SCHEME_FILE_PATH; }
        *          { return SCHEME_OTHER; }
    */
}

/* The path, query and fragment, as a browser writes them: each may hold what its percent-encode set
 * in the URL Standard leaves out, which is more than RFC 3986 allows. A backslash in a path is read
 * as a slash, so it is never written. */
static inline bool lex_url_tail(const char *at, const char *end) {
    /*!re2c
        visible  = [!-~] \ ["<>];
        path     = (visible \ [?#`{}\\])*;
        query    = "?" (visible \ [#])*;
        fragment = "#" (visible \ [`])*;

        ("/" path)? query fragment? | ("/" path)? fragment | "/" path { return at == end; }
        *                                                             { return false; }
    */
}

/* Whether the host of a file URI is more likely the start of a path that lost a slash. */
static inline bool lex_url_top_folder(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        relative = "." | ".." | "~";
        folder   = "home" | "Users" | "Volumes" | "private" | "root" | "usr" | "var" | "etc" | "opt"
                 | "mnt" | "tmp" | "workspace" "s"?;

        relative | folder { return at == end; }
        *                 { return false; }
    */
}

/* Loopback counts only in its usual spellings, since the others serve to disguise. */
static inline bool lex_url_loopback_address(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        octet = digit | [1-9] digit | "1" digit{2} | "2" [0-4] digit | "25" [0-5];

        "127" ("." octet){3} | "[::1]" { return at == end; }
        *                              { return false; }
    */
}

/* What a host is, if this is its last label. Browsers read one that ends in a number as an IPv4
 * address: see the URL Standard's host parser. */
static inline url_host lex_url_label(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        'xn--'                { return HOST_PUNYCODE; }
        'localhost'           { return at == end ? HOST_LOOPBACK : HOST_NAME; }
        digit+ | '0x' hexdig* { return at == end ? HOST_ADDRESS : HOST_NAME; }
        *                     { return HOST_NAME; }
    */
}

/* Whether this end of a parameter's name, in lower-case letters, names a credential. Some words do
 * only as the whole name: "token", but not "page_token". */
static inline bool lex_url_credential(const char *at, const char *end, bool whole_name) {
    const char *mark = at;
    /*!re2c
        secret = "pass" ("word" | "wd" | "phrase" | "code") | "secret" | "credential" "s"?
               | "signature" | "jwt";
        guard  = "api" | "access" | "private" | "secret" | "refresh" | "auth" | "session" | "bearer"
               | "security" | "login";
        alone  = "id"? "token" | "key" | "pwd" | "pass" | "auth" "orization"? | "sig" | "otp";

        secret | guard ("key" | "token") { return at == end; }
        alone                            { return at == end && whole_name; }
        *                                { return false; }
    */
}

/* Whether a word starts as a JSON Web Token with a signature does: RFC 7515 section 7.1. Its header
 * starts with `{"`, which is "eyJ" in Base64. */
static bool lex_url_signed_token(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        base64 = [A-Za-z0-9_-];

        "eyJ" base64+ "." base64* "." base64 { return true; }
        *                                    { return false; }
    */
}

/* Whether a word is an email address. A URL inside another has its "@" encoded twice. The name of an
 * image, such as "logo@2x.png", is no address, nor is a package's version. */
static bool lex_url_mailbox(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        local = ([A-Za-z0-9._+-] | "%" "25"? '2b')+ ("@" | "%" "25"? "40");
        label = [A-Za-z0-9-]+ ".";

        local (digit "x." | "v"? digit+ "." digit+ ".") [A-Za-z0-9.-]* { return false; }
        local label+ [A-Za-z]{2,}                                      { return at == end; }
        *                                                              { return false; }
    */
}
