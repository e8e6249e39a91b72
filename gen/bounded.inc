/*!re2c
    // Every scanner reads from `at` up to `end`. Past the end it sees NUL, which no grammar accepts,
    // so it needs no sentinel and reads nothing beyond its input.
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:yyfill:enable = 0;
    re2c:indent:string = "    ";
    re2c:define:YYCTYPE    = "unsigned char";
    re2c:define:YYPEEK     = "(LIKELY(at < end) ? (unsigned char)*at : 0)";
    re2c:define:YYSKIP     = "++at;";
    re2c:define:YYBACKUP   = "mark = at;";
    re2c:define:YYRESTORE  = "at = mark;";

    digit  = [0-9];
    alpha  = [A-Za-z];
    hexdig = [0-9A-Fa-f];
*/
