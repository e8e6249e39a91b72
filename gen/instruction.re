/* The words of a sentence that tells a person to enter something. src/compile/lint/instruction.c
 * explains the tokens. */
/*!include:re2c "bounded.inc" */

/*!re2c
    verb         = ("re" "-"?)? "enter" | "re" "-"? "type" | "paste" | "provide";
    verb_or_noun = "type" | "input" | "supply" | "share" | "submit" | "insert" | "specify";
    before_in    = "type" | "paste" | "key" | "fill" | "put";
    before_me    = "give" | "tell" | "send";
    before_your  = "confirm" | "repeat" | "need" "s"?;
*/

/* Whether the word at `at` starts as one of the verbs does. Setting one bit puts a letter in lower
 * case, and makes no other byte a letter. */
static HOT_INLINE bool lex_verb_start(const char *at, const char *end) {
    const char *mark = at;
    /*!local:re2c
        re2c:define:YYPEEK = "(LIKELY(at < end) ? (unsigned char)(*at | 0x20) : 0)";

        verb | verb_or_noun | before_in | before_me | before_your | "what" { return true; }
        "value"                                                            { return true; }
        *                                                                  { return false; }
    */
}

#define TOKEN_IS(token) return *stop = at, (token)

/* The longest known phrase that starts at `at`, and in `*stop` its end, which may be inside a word.
 * The text is the caller's own terminated copy, in lower case. */
static prose_token lex_prose(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        apostrophe = "'" | "\xE2\x80\x99";
        phrasal    = before_in " in" | before_me (" me" | " us")
                   | (before_your | "what" (" is" | apostrophe "s")) " your";
        negation   = "not" | "never" | "no" | "cannot" | "dont" | "without"
                   | ("do" | "wo" | "ca" | "should" | "must") "n" apostrophe "t";
        determiner = "your" | "the" | "a" | "an" | "its" | "their" | "this" | "any";
        auxiliary  = "is" | "are" | "was" | "were" | "will" | "has" | "have" | "can" | "may" | "must"
                   | "should" | "gets" | "stays";
        link       = "of" | "for" | "to" | "from" | "in" | "into" | "on" | "at" | "by" | "with" | "as"
                   | "about" | "under" | "that" | "which" | "who" | "whose" | "where" | "when" | "why"
                   | "how" | "if" | "whether" | "so" | "because" | "before" | "after" | "instead"
                   | "rather" | "you" | "we" | "it" | "here" | "below" | "again" | "now" | "using"
                   | "used" | "associated" | "linked";

        verb | phrasal                         { TOKEN_IS(PROSE_VERB); }
        verb_or_noun                           { TOKEN_IS(PROSE_VERB_OR_NOUN); }
        negation                               { TOKEN_IS(PROSE_NEGATION); }
        determiner | "content" "s"? " of"      { TOKEN_IS(PROSE_DETERMINER); }
        "the "? "value of"                     { TOKEN_IS(PROSE_VALUE_OF); }
        auxiliary                              { TOKEN_IS(PROSE_AUXILIARY); }
        "and" | "or" | [&/]                    { TOKEN_IS(PROSE_AND); }
        ","                                    { TOKEN_IS(PROSE_COMMA); }
        link | "("                             { TOKEN_IS(PROSE_LINK); }
        "but" | "then" | "please" | [.:;!?)\n] { TOKEN_IS(PROSE_STOP); }
        *                                      { TOKEN_IS(PROSE_SPACE); }
    */
}
