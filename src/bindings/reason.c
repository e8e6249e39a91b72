#include "reason.h"

/* The type Reason of each package lists these names, which a test checks. */
static const char *reason_name(elicit_reason reason) {
    switch (reason) {
    case ELICIT_REASON_REQUIRED: return "required";
    case ELICIT_REASON_NOT_UTF8: return "not-utf8";
    case ELICIT_REASON_NOT_NUMBER: return "not-number";
    case ELICIT_REASON_DECIMAL_COMMA: return "decimal-comma";
    case ELICIT_REASON_NOT_INTEGER: return "not-integer";
    case ELICIT_REASON_NOT_BOOLEAN: return "not-boolean";
    case ELICIT_REASON_NOT_OPTION: return "not-option";
    case ELICIT_REASON_NOT_CONST: return "not-const";
    case ELICIT_REASON_TOO_SHORT: return "too-short";
    case ELICIT_REASON_TOO_LONG: return "too-long";
    case ELICIT_REASON_NOT_EMAIL: return "not-email";
    case ELICIT_REASON_NOT_URI: return "not-uri";
    case ELICIT_REASON_NOT_DATE: return "not-date";
    case ELICIT_REASON_NOT_DATE_TIME: return "not-date-time";
    case ELICIT_REASON_NO_OFFSET: return "no-offset";
    case ELICIT_REASON_NO_MATCH: return "no-match";
    case ELICIT_REASON_TOO_SMALL: return "too-small";
    case ELICIT_REASON_NOT_ABOVE: return "not-above";
    case ELICIT_REASON_TOO_LARGE: return "too-large";
    case ELICIT_REASON_NOT_BELOW: return "not-below";
    case ELICIT_REASON_NOT_MULTIPLE: return "not-multiple";
    case ELICIT_REASON_TOO_FEW: return "too-few";
    case ELICIT_REASON_TOO_MANY: return "too-many";
    case ELICIT_REASON_CHOSEN_TWICE: return "chosen-twice";
    case ELICIT_REASON_PAST_LIMIT: return "past-limit";
    case ELICIT_REASON_UNCHECKED: return "unchecked";
    case ELICIT_REASON_AMBIGUOUS_POINT: return "ambiguous-point";
    case ELICIT_REASON_INVISIBLE: return "invisible";
    case ELICIT_REASON_NOT_ASCII: return "not-ascii";
    case ELICIT_REASON_DATE_SHAPE: return "date-shape";
    case ELICIT_REASON_BAD_MONTH: return "bad-month";
    case ELICIT_REASON_BAD_DAY: return "bad-day";
    case ELICIT_REASON_AFTER_DATE: return "after-date";
    case ELICIT_REASON_NO_TIME: return "no-time";
    case ELICIT_REASON_NO_SEPARATOR: return "no-separator";
    case ELICIT_REASON_TIME_SHAPE: return "time-shape";
    case ELICIT_REASON_BAD_TIME: return "bad-time";
    case ELICIT_REASON_NO_SECONDS: return "no-seconds";
    case ELICIT_REASON_NO_SECONDS_OR_OFFSET: return "no-seconds-or-offset";
    case ELICIT_REASON_BAD_FRACTION: return "bad-fraction";
    case ELICIT_REASON_BAD_OFFSET: return "bad-offset";
    case ELICIT_REASON_URL_PLAIN_HTTP: return "url-plain-http";
    case ELICIT_REASON_URL_USER_INFO: return "url-user-info";
    case ELICIT_REASON_URL_PUNYCODE: return "url-punycode";
    case ELICIT_REASON_URL_IP_HOST: return "url-ip-host";
    case ELICIT_REASON_URL_CREDENTIAL: return "url-credential";
    case ELICIT_REASON_URL_EMAIL: return "url-email";
    case ELICIT_REASON_ROOT_BACKSLASH: return "root-backslash";
    case ELICIT_REASON_ROOT_PATH_AS_HOST: return "root-path-as-host";
    case ELICIT_REASON_NONE: break;
    }
    return NULL;
}

void reason_put_members(json_builder *json, const elicit_problem *problem) {
    char message[1024]; /* It quotes at most 64 characters of a limit */
    (void)elicit_problem_describe(problem, message, sizeof message, NULL);
    json_add_word(json, "reason", reason_name(problem->reason));
    json_add_word(json, "message", message);
    if (problem->cause != ELICIT_REASON_NONE) {
        json_add_word(json, "cause", reason_name(problem->cause));
    }
}
