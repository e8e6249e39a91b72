/* The words that ask for a secret. */
/*!include:re2c "bounded.inc" */

#define WORD_IS(role) return *stop = at, (role)

/* The role of the longest known word that starts at `at`, and in `*stop` its end. The text is the
 * caller's own terminated copy, in lower case and with no digits, which leaves "fa" of "2fa". */
static word_role lex_word(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        secret = ("password" | "passphrase" | "passcode" | "secret" | "credential" | "cred") "s"?
               | "passwd" | "pwd" | "pw" | "psk" | "mnemonic" | "jwt" | "bearer"
               | "otp" | "totp" | "cvv" | "cvc" | "ccv" | "csc" | "ccn";
        guard  = "api" | "access" | "private" | "priv" | "refresh" | "auth" | "oauth" | "signing"
               | "ssh" | "encryption" | "master" | "license" | "app";
        issuer = "session" | "personal" | "bot" | "github" | "gitlab" | "slack" | "security";
        factor = "fa" | "mfa" | "verification" | "recovery" | "backup" | "authentication"
               | "authorization";
        about  = "name" | "id" | "hint" | "length" | "count" | "limit" | "policy" | "label" | "type"
               | "path" | "file" | "url" | "ttl";
        filler = "your" | "the" | "a" | "enter" | "new" | "value";

        secret                               { WORD_IS(WORD_SECRET); }
        guard                                { WORD_IS(WORD_GUARD); }
        issuer                               { WORD_IS(WORD_ISSUER); }
        factor                               { WORD_IS(WORD_FACTOR); }
        about                                { WORD_IS(WORD_ABOUT); }
        filler                               { WORD_IS(WORD_FILLER); }
        "key" "s"?                           { WORD_IS(WORD_KEY); }
        "token"                              { WORD_IS(WORD_TOKEN); }
        "pin"                                { WORD_IS(WORD_PIN); }
        "pass"                               { WORD_IS(WORD_PASS); }
        "code" "s"?                          { WORD_IS(WORD_CODE); }
        "phrase" | "word" "s"?               { WORD_IS(WORD_PHRASE); }
        "seed"                               { WORD_IS(WORD_SEED); }
        "user" | "db" | "admin" | "smtp"     { WORD_IS(WORD_ACCOUNT); }
        "credit" | "debit" | "payment"       { WORD_IS(WORD_PAYMENT); }
        "card" | "cc"                        { WORD_IS(WORD_CARD); }
        "number" | "num" | "no" | "exp" ("iry" | "iration")? { WORD_IS(WORD_NUMBER); }
        *                                    { return WORD_PLAIN; }
    */
}
