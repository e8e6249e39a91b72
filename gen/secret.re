/* The words that ask for a secret, and their neighbours. src/compile/lint/secret.c explains the roles. */
/*!include:re2c "bounded.inc" */

/* A text asks for a secret only if it has one of these words. */
/*!re2c
    secret  = ("pass" ("word" | "phrase" | "code" | "key") | "secret" | "cred" "ential"?) "s"?
            | "passw" ("d" | "rd")? | "psw" "d"? | "pw" ("d" | "ord")? | "psk" | "mnemonic"
            | "jwt" | "bearer" | "t"? "otp" | "cvv" | "cvc" | "ccv" | "csc"
            | "ccn" ("o" | "um" "ber"?)? | "phpsessid" | "jsessionid";
    proof   = "m"? "fa" | "authorization";
    key     = "key" "s"?;
    cookie  = "cookie" "s"?;
    token   = "token" | "pat";
    pin     = "pin";
    pass    = "pass";
    code    = "code" "s"?;
    phrase  = "phrase" | "word" "s"?;
    card    = "card" | "cc";

    // A part of each phrase in translated_secret.c that has none of the words above.
    translated = "kart" | "cart" | "tarjeta" | "senha" | "contrase" | "kennw" | "sandi" | "haslo"
               | "sifre" | "parola" | "codi" | "kod" | [\x80-\xFF];
*/

/* Whether one of them is anywhere in the text, even inside a word. Most texts end here. Setting one
 * bit puts a letter in lower case, and makes no other byte a letter. */
static bool lex_has_secret_word(const char *at, const char *end) {
    const char *mark = at;
    while (at < end) {
        /*!local:re2c
            re2c:define:YYPEEK = "(LIKELY(at < end) ? (unsigned char)(*at | 0x20) : 0)";

            secret | proof | key | token | pin | pass | code | phrase | card { return true; }
            cookie | translated                                              { return true; }
            *                                                                { continue; }
        */
    }
    return false;
}

#define WORD_IS(role) return *stop = at, (role)

/* The role of the longest known word that starts at `at`, and in `*stop` its end. The text is the
 * caller's own terminated copy, in lower case and with no digits, which leaves "fa" of "2fa". */
static word_role lex_word(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        guard   = "api" | "access" | "priv" "ate"? | "refresh" | "o"? "auth" | "signing" | "ssh"
                | ("en" | "de") "cryption" | "master" | "license" | "gpg" | "pgp" | [cx] "srf";
        issuer  = "session" | "personal" | "app" | "bot" | "wallet" | "github" | "gh" | "gitlab"
                | "slack" | "discord" | "npm" | "hf" | "aws" | "openai" | "anthropic" | "stripe";
        factor  = "factor" | "verification" | "recovery" | "backup" | "authentication" | "security"
                | "sms";
        account = "user" | "db" | "admin" | "root" | "sudo" | "login" | "smtp" | "wifi" | "mysql";
        about   = "name" "space"? | "hint" | "length" | "min" | "max" | "count" | "limit" | "policy"
                | "label" | "description" | "type" | "path" | "file" | "url" | "ttl" | "lifetime"
                | "version" | "arn" | "ref" | "scope" "s"? | "env" | "issuer" | "audience"
                | "algorithm" | "provider" | "method" | "message";
        filler  = "your" | "the" | "a" | "v" | "please" | "enter" | "paste" | "here" | "new" | "value"
                | "optional" | "required";

        secret                               { WORD_IS(WORD_SECRET); }
        guard                                { WORD_IS(WORD_GUARD); }
        issuer                               { WORD_IS(WORD_ISSUER); }
        factor                               { WORD_IS(WORD_FACTOR); }
        account                              { WORD_IS(WORD_ACCOUNT); }
        about                                { WORD_IS(WORD_ABOUT); }
        filler                               { WORD_IS(WORD_FILLER); }
        proof                                { WORD_IS(WORD_PROOF); }
        "id"                                 { WORD_IS(WORD_ID); }
        "of" | "on"                          { WORD_IS(WORD_OF); }
        key                                  { WORD_IS(WORD_KEY); }
        cookie                               { WORD_IS(WORD_COOKIE); }
        "browser"                            { WORD_IS(WORD_BROWSER); }
        token                                { WORD_IS(WORD_TOKEN); }
        "tokens"                             { WORD_IS(WORD_TOKENS); }
        pin                                  { WORD_IS(WORD_PIN); }
        "gpio" | "led" | "map" | "to"        { WORD_IS(WORD_PINNED); }
        pass                                 { WORD_IS(WORD_PASS); }
        code                                 { WORD_IS(WORD_CODE); }
        phrase                               { WORD_IS(WORD_PHRASE); }
        "seed"                               { WORD_IS(WORD_SEED); }
        "credit" | "debit" | "payment"       { WORD_IS(WORD_PAYMENT); }
        card                                 { WORD_IS(WORD_CARD); }
        "number" | "num" | "no"              { WORD_IS(WORD_NUMBER); }
        "exp" ("iry" | "iration")?           { WORD_IS(WORD_EXPIRY); }
        *                                    { return WORD_PLAIN; }
    */
}
