/* Written by `mcp-elicit emit`. Change the form, not this file.
 * Compile it with re2c 3 or later: re2c sample.re -o sample.c */
#include "sample.h"

/*!re2c
    // An automaton reads a JSON string from after its opening quote. The closing quote ends
    // every rule, so none needs a bound, and none is the start of another.
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:yyfill:enable = 0;
    re2c:sentinel = 255; // Not NUL, which a rule may hold
    re2c:indent:string = "    ";
    re2c:define:YYCTYPE   = "unsigned char";
    re2c:define:YYPEEK    = "*at";
    re2c:define:YYSKIP    = "++at;";
    re2c:define:YYBACKUP  = "";
    re2c:define:YYRESTORE = "";

    end = ["];
*/

/* The library may guess a result from a hash before it asks an automaton. A build for size
 * leaves out the tables for that. */
#ifdef __OPTIMIZE_SIZE__
#define SAMPLE_FOR_SPEED(table) (0 ? (table) : NULL)
#else
#define SAMPLE_FOR_SPEED(table) (table)
#endif

/* ---- The names of fields ---- */

static uint32_t sample_names_automaton(const unsigned char *at) {
    /*!re2c
        "name" end                           { return 0; }
        "seat" end                           { return 1; }
        "mail" end                           { return 2; }
        "site" end                           { return 3; }
        "day" end                            { return 4; }
        "when" end                           { return 5; }
        "code" end                           { return 6; }
        "guests" end                         { return 7; }
        "id" end                             { return 8; }
        "floor" end                          { return 9; }
        "price" end                          { return 10; }
        "step" end                           { return 11; }
        "paid" end                           { return 12; }
        "agreed" end                         { return 13; }
        "start" end                          { return 14; }
        "extras" end                         { return 15; }
        "tags" end                           { return 16; }
        "K\xC3\xB6ln\\\"A" end               { return 17; }
        *                                    { return ELICIT_NO_INDEX; }
    */
}

static const elicit_text sample_names_values[18] = {
    {"name", 4},
    {"seat", 4},
    {"mail", 4},
    {"site", 4},
    {"day", 3},
    {"when", 4},
    {"code", 4},
    {"guests", 6},
    {"id", 2},
    {"floor", 5},
    {"price", 5},
    {"step", 4},
    {"paid", 4},
    {"agreed", 6},
    {"start", 5},
    {"extras", 6},
    {"tags", 4},
    {"K\303\266ln\"A", 7},
};

static const uint16_t sample_names_guesses[] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 12, 5, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0,
    0, 0, 0, 0, 0, 15, 6, 0, 0, 1, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 11, 0, 13, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 2, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 3,
    0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 7, 4, 17, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10, 0, 0,
    0, 0, 14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const elicit_emitted_words sample_names_words = {
    sample_names_automaton, sample_names_values,
    SAMPLE_FOR_SPEED(sample_names_guesses), 4, 7
};

/* ---- The options of seat ---- */

static uint32_t sample_seat_automaton(const unsigned char *at) {
    /*!re2c
        "window" end                         { return SAMPLE_SEAT_WINDOW; }
        "aisle" end                          { return SAMPLE_SEAT_AISLE; }
        "a\\\"b\\\\" end                     { return SAMPLE_SEAT_A_B; }
        "" end                               { return SAMPLE_SEAT_EMPTY; }
        "K\xC3\xB6ln" end                    { return SAMPLE_SEAT_KOLN; }
        *                                    { return ELICIT_NO_INDEX; }
    */
}

const elicit_text sample_seat_values[6] = {
    {"", 0},
    {"window", 6},
    {"aisle", 5},
    {"a\"b\\", 4},
    {"", 0},
    {"K\303\266ln", 5},
};

static const uint16_t sample_seat_guesses[] = {
    4, 5, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1,
};

static const elicit_emitted_words sample_seat_words = {
    sample_seat_automaton, SAMPLE_FOR_SPEED(sample_seat_values),
    SAMPLE_FOR_SPEED(sample_seat_guesses), 2, 4
};

/* ---- The options of start ---- */

static uint32_t sample_start_automaton(const unsigned char *at) {
    /*!re2c
        "2031-02-28" end                     { return SAMPLE_START_2031_02_28; }
        "2031-02-29" end                     { return SAMPLE_START_2031_02_29; }
        *                                    { return ELICIT_NO_INDEX; }
    */
}

const elicit_text sample_start_values[3] = {
    {"", 0},
    {"2031-02-28", 10},
    {"2031-02-29", 10},
};

static const uint16_t sample_start_guesses[] = {
    1, 1, 2, 1,
};

static const elicit_emitted_words sample_start_words = {
    sample_start_automaton, SAMPLE_FOR_SPEED(sample_start_values),
    SAMPLE_FOR_SPEED(sample_start_guesses), 0, 2
};

/* ---- The options of extras ---- */

static uint32_t sample_extras_automaton(const unsigned char *at) {
    /*!re2c
        "wifi" end                           { return SAMPLE_EXTRAS_WIFI; }
        "meal" end                           { return SAMPLE_EXTRAS_MEAL; }
        "bike" end                           { return SAMPLE_EXTRAS_BIKE; }
        *                                    { return ELICIT_NO_INDEX; }
    */
}

const elicit_text sample_extras_values[3] = {
    {"wifi", 4},
    {"meal", 4},
    {"bike", 4},
};

static const uint16_t sample_extras_guesses[] = {
    0, 0, 0, 0, 2, 0, 1, 0,
};

static const elicit_emitted_words sample_extras_words = {
    sample_extras_automaton, SAMPLE_FOR_SPEED(sample_extras_values),
    SAMPLE_FOR_SPEED(sample_extras_guesses), 0, 3
};

/* ---- The options of tags ---- */

static uint32_t sample_tags_automaton(const unsigned char *at) {
    /*!re2c
        "a" end                              { return SAMPLE_TAGS_A; }
        "b" end                              { return SAMPLE_TAGS_B; }
        *                                    { return ELICIT_NO_INDEX; }
    */
}

const elicit_text sample_tags_values[2] = {
    {"a", 1},
    {"b", 1},
};

static const uint16_t sample_tags_guesses[] = {
    0, 0, 0, 1,
};

static const elicit_emitted_words sample_tags_words = {
    sample_tags_automaton, SAMPLE_FOR_SPEED(sample_tags_values),
    SAMPLE_FOR_SPEED(sample_tags_guesses), 0, 2
};

/* ---- Keywords: the offset and length of each in sample_schema, and its value ---- */

static const elicit_emitted_keyword sample_name_keywords[] = {
    {ELICIT_KEYWORD_MIN_LENGTH, 67, 1, {NULL, 0}},
    {ELICIT_KEYWORD_MAX_LENGTH, 81, 2, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 46, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_seat_keywords[] = {
    {ELICIT_KEYWORD_ENUM, 116, 38, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 100, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_mail_keywords[] = {
    {ELICIT_KEYWORD_FORMAT, 189, 7, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 171, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_site_keywords[] = {
    {ELICIT_KEYWORD_FORMAT, 231, 5, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 213, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_day_keywords[] = {
    {ELICIT_KEYWORD_FORMAT, 270, 6, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 252, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_when_keywords[] = {
    {ELICIT_KEYWORD_FORMAT, 311, 11, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 293, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_code_keywords[] = {
    {ELICIT_KEYWORD_PATTERN, 358, 10, {"^[A-Z]+$", 8}},
    {ELICIT_KEYWORD_TYPE, 339, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_guests_keywords[] = {
    {ELICIT_KEYWORD_MINIMUM, 407, 2, {"-1", 2}},
    {ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM, 429, 1, {"9", 1}},
    {ELICIT_KEYWORD_TYPE, 387, 9, {NULL, 0}},
};

static const elicit_emitted_keyword sample_id_keywords[] = {
    {ELICIT_KEYWORD_TYPE, 445, 9, {NULL, 0}},
};

static const elicit_emitted_keyword sample_floor_keywords[] = {
    {ELICIT_KEYWORD_ENUM, 489, 8, {"1", 1}},
    {ELICIT_KEYWORD_ENUM, 489, 8, {"2", 1}},
    {ELICIT_KEYWORD_ENUM, 489, 8, {"10", 2}},
    {ELICIT_KEYWORD_TYPE, 472, 9, {NULL, 0}},
};

static const elicit_emitted_keyword sample_price_keywords[] = {
    {ELICIT_KEYWORD_EXCLUSIVE_MINIMUM, 543, 1, {"0", 1}},
    {ELICIT_KEYWORD_MAXIMUM, 555, 4, {"99.5", 4}},
    {ELICIT_KEYWORD_TYPE, 515, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_step_keywords[] = {
    {ELICIT_KEYWORD_MULTIPLE_OF, 598, 4, {"0.25", 4}},
    {ELICIT_KEYWORD_TYPE, 576, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_paid_keywords[] = {
    {ELICIT_KEYWORD_TYPE, 619, 9, {NULL, 0}},
};

static const elicit_emitted_keyword sample_agreed_keywords[] = {
    {ELICIT_KEYWORD_CONST, 665, 4, {"true", 4}},
    {ELICIT_KEYWORD_TYPE, 647, 9, {NULL, 0}},
};

static const elicit_emitted_keyword sample_start_keywords[] = {
    {ELICIT_KEYWORD_ONE_OF, 720, 80, {NULL, 0}},
    {ELICIT_KEYWORD_FORMAT, 705, 6, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 687, 8, {NULL, 0}},
};

static const elicit_emitted_keyword sample_extras_keywords[] = {
    {ELICIT_KEYWORD_ENUM, 885, 22, {NULL, 0}},
    {ELICIT_KEYWORD_MIN_ITEMS, 838, 1, {NULL, 0}},
    {ELICIT_KEYWORD_MAX_ITEMS, 851, 1, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 819, 7, {NULL, 0}},
};

static const elicit_emitted_keyword sample_tags_keywords[] = {
    {ELICIT_KEYWORD_ANY_OF, 969, 53, {NULL, 0}},
    {ELICIT_KEYWORD_UNIQUE_ITEMS, 947, 4, {NULL, 0}},
    {ELICIT_KEYWORD_TYPE, 925, 7, {NULL, 0}},
};

static const elicit_emitted_keyword sample_koln_a_keywords[] = {
    {ELICIT_KEYWORD_TYPE, 1044, 8, {NULL, 0}},
};

/* ---- Fields ---- */

/* The lines of a field are its kind, its member, its functions, and its keywords and
 * bounds: of a length, of a count, of an integer, or of a number in millionths. */
static const elicit_emitted_field sample_fields[] = {
    {31, ELICIT_FIELD_STRING, ELICIT_FORMAT_NONE,
     sizeof(elicit_text), offsetof(sample, name), ELICIT_NO_INDEX,
     elicit_emitted_string, NULL, NULL, NULL,
     sample_name_keywords, 2, 12},
    {85, ELICIT_FIELD_CHOICE, ELICIT_FORMAT_NONE,
     sizeof(sample_seat), offsetof(sample, seat), ELICIT_NO_INDEX,
     elicit_emitted_choice, &sample_seat_words, NULL, NULL,
     sample_seat_keywords, 0, ELICIT_UNBOUNDED},
    {156, ELICIT_FIELD_STRING, ELICIT_FORMAT_EMAIL,
     sizeof(elicit_text), offsetof(sample, mail), offsetof(sample, has_mail),
     elicit_emitted_string, NULL, elicit_emitted_email, NULL,
     sample_mail_keywords, 0, ELICIT_UNBOUNDED},
    {198, ELICIT_FIELD_STRING, ELICIT_FORMAT_URI,
     sizeof(elicit_text), offsetof(sample, site), offsetof(sample, has_site),
     elicit_emitted_string, NULL, elicit_emitted_uri, NULL,
     sample_site_keywords, 0, ELICIT_UNBOUNDED},
    {238, ELICIT_FIELD_STRING, ELICIT_FORMAT_DATE,
     sizeof(elicit_text), offsetof(sample, day), offsetof(sample, has_day),
     elicit_emitted_string, NULL, elicit_emitted_date, NULL,
     sample_day_keywords, 0, ELICIT_UNBOUNDED},
    {278, ELICIT_FIELD_STRING, ELICIT_FORMAT_DATE_TIME,
     sizeof(elicit_text), offsetof(sample, when), offsetof(sample, has_when),
     elicit_emitted_string, NULL, elicit_emitted_date_time, NULL,
     sample_when_keywords, 0, ELICIT_UNBOUNDED},
    {324, ELICIT_FIELD_STRING, ELICIT_FORMAT_NONE,
     sizeof(elicit_text), offsetof(sample, code), offsetof(sample, has_code),
     elicit_emitted_string, NULL, NULL, elicit_emitted_pattern,
     sample_code_keywords, 0, ELICIT_UNBOUNDED},
    {370, ELICIT_FIELD_INTEGER, ELICIT_FORMAT_NONE,
     sizeof(int64_t), offsetof(sample, guests), offsetof(sample, has_guests),
     elicit_emitted_integer, NULL, NULL, NULL,
     sample_guests_keywords, -1, 8},
    {432, ELICIT_FIELD_INTEGER, ELICIT_FORMAT_NONE,
     sizeof(int64_t), offsetof(sample, id), offsetof(sample, has_id),
     elicit_emitted_integer, NULL, NULL, NULL,
     sample_id_keywords, INT64_MIN, INT64_MAX},
    {456, ELICIT_FIELD_INTEGER, ELICIT_FORMAT_NONE,
     sizeof(int64_t), offsetof(sample, floor), offsetof(sample, has_floor),
     elicit_emitted_integer, NULL, NULL, NULL,
     sample_floor_keywords, 1, 0},
    {499, ELICIT_FIELD_NUMBER, ELICIT_FORMAT_NONE,
     sizeof(elicit_value), offsetof(sample, price), offsetof(sample, has_price),
     elicit_emitted_number, NULL, NULL, NULL,
     sample_price_keywords, 1, 99500000},
    {561, ELICIT_FIELD_NUMBER, ELICIT_FORMAT_NONE,
     sizeof(elicit_value), offsetof(sample, step), offsetof(sample, has_step),
     elicit_emitted_number, NULL, NULL, elicit_emitted_multiple_of,
     sample_step_keywords, 1, 0},
    {604, ELICIT_FIELD_BOOLEAN, ELICIT_FORMAT_NONE,
     sizeof(bool), offsetof(sample, paid), offsetof(sample, has_paid),
     elicit_emitted_boolean, NULL, NULL, NULL,
     sample_paid_keywords, 0, 1},
    {630, ELICIT_FIELD_BOOLEAN, ELICIT_FORMAT_NONE,
     sizeof(bool), offsetof(sample, agreed), offsetof(sample, has_agreed),
     elicit_emitted_boolean, NULL, NULL, NULL,
     sample_agreed_keywords, 1, 0},
    {671, ELICIT_FIELD_CHOICE, ELICIT_FORMAT_DATE,
     sizeof(sample_start), offsetof(sample, start), offsetof(sample, has_start),
     elicit_emitted_string, &sample_start_words, elicit_emitted_date, NULL,
     sample_start_keywords, 0, ELICIT_UNBOUNDED},
    {802, ELICIT_FIELD_MULTIPLE_CHOICE, ELICIT_FORMAT_NONE,
     sizeof(bool), offsetof(sample, extras), offsetof(sample, has_extras),
     elicit_emitted_multiple_choice, &sample_extras_words, NULL, NULL,
     sample_extras_keywords, 1, 2},
    {910, ELICIT_FIELD_MULTIPLE_CHOICE, ELICIT_FORMAT_NONE,
     sizeof(bool), offsetof(sample, tags), offsetof(sample, has_tags),
     elicit_emitted_multiple_choice, &sample_tags_words, NULL, NULL,
     sample_tags_keywords, 0, ELICIT_UNBOUNDED},
    {1025, ELICIT_FIELD_STRING, ELICIT_FORMAT_NONE,
     sizeof(elicit_text), offsetof(sample, koln_a), offsetof(sample, has_koln_a),
     elicit_emitted_string, NULL, NULL, NULL,
     sample_koln_a_keywords, 0, ELICIT_UNBOUNDED},
};

static const elicit_emitted_form sample_form = {
    1, /* The version of these tables */
    sizeof(sample), &sample_names_words, sample_fields,
    18, 2, /* All the fields, and the required ones */
    1066, 15, /* Where "required" is */
    false /* Whether other fields are refused */
};

/* ---- Reading ---- */

elicit_status sample_read(
    elicit_action *action, sample *out, elicit_text result,
    elicit_arena *arena, elicit_report *report) {
    return elicit_emitted_result(action, out, result, arena, report, &sample_form);
}

elicit_status sample_read_content(
    sample *out, elicit_text content,
    elicit_arena *arena, elicit_report *report) {
    return elicit_emitted_content(out, content, arena, report, &sample_form);
}

elicit_status sample_read_with(
    elicit_action *action, sample *out, elicit_text result,
    const elicit_options *options, elicit_arena *arena, elicit_report *report) {
    return elicit_emitted_result_with(
        action, out, result, options, arena, report, &sample_form);
}

elicit_status sample_read_content_with(
    sample *out, elicit_text content,
    const elicit_options *options, elicit_arena *arena, elicit_report *report) {
    return elicit_emitted_content_with(out, content, options, arena, report, &sample_form);
}

static const char sample_schema_bytes[] =
    "{\"type\":\"object\",\"properties\":{\"name\":{\"type\":\"string\",\"minLength\":2,\"max"
    "Length\":12},\"seat\":{\"type\":\"string\",\"enum\":[\"window\",\"aisle\",\"a\\\"b\\\\\""
    ",\"\",\"K\303\266ln\"]},\"mail\":{\"type\":\"string\",\"format\":\"email\"},\"site\":{\""
    "type\":\"string\",\"format\":\"uri\"},\"day\":{\"type\":\"string\",\"format\":\"date\"},"
    "\"when\":{\"type\":\"string\",\"format\":\"date-time\"},\"code\":{\"type\":\"string\",\""
    "pattern\":\"^[A-Z]+$\"},\"guests\":{\"type\":\"integer\",\"minimum\":-1,\"exclusiveMaxim"
    "um\":9},\"id\":{\"type\":\"integer\"},\"floor\":{\"type\":\"integer\",\"enum\":[1,2,10]}"
    ",\"price\":{\"type\":\"number\",\"exclusiveMinimum\":0,\"maximum\":99.5},\"step\":{\"typ"
    "e\":\"number\",\"multipleOf\":0.25},\"paid\":{\"type\":\"boolean\"},\"agreed\":{\"type\""
    ":\"boolean\",\"const\":true},\"start\":{\"type\":\"string\",\"format\":\"date\",\"oneOf\""
    ":[{\"const\":\"2031-02-28\",\"title\":\"Friday\"},{\"const\":\"2031-02-29\",\"title\":\""
    "Never\"}]},\"extras\":{\"type\":\"array\",\"minItems\":1,\"maxItems\":2,\"items\":{\"typ"
    "e\":\"string\",\"enum\":[\"wifi\",\"meal\",\"bike\"]}},\"tags\":{\"type\":\"array\",\"un"
    "iqueItems\":true,\"items\":{\"anyOf\":[{\"const\":\"a\",\"title\":\"A\"},{\"const\":\"b\""
    ",\"title\":\"B\"}]}},\"K\303\266ln\\\"A\":{\"type\":\"string\"}},\"required\":[\"name\","
    "\"seat\"]}";
const elicit_text sample_schema = {sample_schema_bytes, 1082};
