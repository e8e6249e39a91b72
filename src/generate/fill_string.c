/* Strings, typed in or chosen. */
#include "generate/fill.h"

#include "form/format.h"
#include "json/utf8.h"

enum {
    STRING_ATTEMPTS = 4,
    STRING_PATTERN_ATTEMPTS = 64,
    STRING_LONGEST = 1 << 20, /* In code points, unless the field demands more */
    STRING_POINT_BYTES = 12   /* The most that one takes: two escapes */
};

/* Each rule but the list of options and the format. `text.ptr` is NULL if it is not at hand. */
static breaches string_breaches(filling *f, elicit_text text, uint32_t points) {
    const call_settings *const options = &f->d->options;
    elicit_match match = ELICIT_MATCH_YES;
    if (f->field.pattern.ptr != NULL && text.ptr == NULL) {
        return breach_if(true, ELICIT_CODE_LIMIT);
    }
    if (f->field.pattern.ptr != NULL) {
        match = options->match != NULL
                    ? options->match(options->match_context, f->field.pattern, text, &f->work)
                    : ELICIT_MATCH_UNKNOWN;
    }
    return breach_if(points < f->field.min_length, ELICIT_CODE_MIN_LENGTH) |
           breach_if(points > f->field.max_length, ELICIT_CODE_MAX_LENGTH) |
           breach_if(match != ELICIT_MATCH_YES, match == ELICIT_MATCH_NO
                                                    ? ELICIT_CODE_PATTERN
                                                    : ELICIT_CODE_PATTERN_UNCHECKED);
}

/* The same with the format, for text that was not made to have it or to lack it. */
static breaches found_string_breaches(filling *f, elicit_text text) {
    uint32_t points = 0;
    for (size_t i = 0; i < text.len; i++) {
        points += !utf8_is_tail(text.ptr[i]);
    }
    return string_breaches(f, text, points) |
           breach_if(!elicit_has_format(text, f->field.format), ELICIT_CODE_FORMAT);
}

static bool string_is_unlisted(const filling *f, const phrase *text) {
    for (uint32_t i = 0; i < f->field.option_count; i++) {
        const elicit_text option = fill_option(f, i).value;
        /* Text that is not all at hand might be any long option. */
        if (text->run_count != 0 ? option.len > text->length
                                 : text_equal(option, phrase_text(text))) {
            return false;
        }
    }
    return f->field.option_count != 0;
}

static elicit_status string_from_options(filling *f, elicit_code code) {
    elicit_status outcome = ELICIT_INVALID;
    tour order = elicit_draw_tour(f->d, f->field.option_count);
    for (uint32_t i = 0; i < order.count; i++) {
        const elicit_text option = fill_option(f, tour_next(&order)).value;
        const breaches found = found_string_breaches(f, option);
        if (breaches_are(found, code)) {
            elicit_draft_text(f->d, option);
            return ELICIT_OK;
        }
        outcome = breaches_are(found, ELICIT_CODE_PATTERN_UNCHECKED) ? ELICIT_UNCHECKED : outcome;
    }
    return outcome;
}

/* What a careless client sends for an option: its label, or its value a little changed. */
static bool string_near_option(filling *f, phrase *text) {
    static const char *const suffixes[] = {" ", "\\u0000", "x"};
    const elicit_option option = fill_option(f, elicit_draw(f->d, f->field.option_count));
    const uint32_t choice = elicit_draw(f->d, 3);
    if (choice == 2) {
        return elicit_phrase_near(text, option.label, false, "");
    }
    return elicit_phrase_near(text, option.value, choice == 0, DRAW_FROM(f->d, suffixes));
}

/* A length that breaks `code` and no other rule. */
static elicit_status string_draw_length(filling *f, elicit_code code, uint32_t *points) {
    static const uint16_t reaches[] = {8, 8, 8, 16, 16, 24, 24, 24, 40, 64, 255, 256, 1024, 4096};
    const size_t used = f->d->out.length;
    const size_t room = f->d->options.max_bytes > used ? f->d->options.max_bytes - used : 0;
    const size_t share = room / 2 / STRING_POINT_BYTES;
    uint32_t low = f->field.min_length;
    uint32_t high = f->field.max_length;
    if (code == ELICIT_CODE_MIN_LENGTH) {
        high = low - 1;
        low = draw_one_in(f->d, 2) ? 0 : high;
    } else if (code == ELICIT_CODE_MAX_LENGTH) {
        low = high + 1;
        high = draw_one_in(f->d, 4) ? ELICIT_UNBOUNDED : low;
    }
    uint32_t reach = high;
    if (high > STRING_LONGEST || high > share) {
        const uint32_t more = DRAW_FROM(f->d, reaches);
        reach = more < share && more < high - low ? low + more : low;
    }
    *points = elicit_draw_between(f->d, low, reach);
    if (!elicit_phrase_fit(
            points, code == ELICIT_CODE_FORMAT ? ELICIT_FORMAT_NONE : f->field.format, low, high)) {
        return ELICIT_INVALID;
    }
    return *points > (code == ELICIT_CODE_NONE ? room : share) ? ELICIT_LIMIT : ELICIT_OK;
}

/* Makes text that has the format or, for that code, lacks it. Only the first attempt may ignore the
 * length, for the sake of more varied samples. */
static breaches string_make(filling *f, elicit_code code, phrase *text, uint32_t points,
                            bool any_length) {
    const elicit_format format = f->field.format;
    if (format == ELICIT_FORMAT_NONE) {
        elicit_phrase_any(f->d, text, points);
    } else if (code != ELICIT_CODE_FORMAT) {
        elicit_phrase_in_format(f->d, text, format, any_length ? 0 : points);
    } else if (any_length) {
        elicit_phrase_off_format(f->d, text, format);
    } else {
        phrase_clear(text);
        elicit_phrase_pad(text, 'a', points);
    }
    const elicit_text whole = {text->run_count == 0 ? text->bytes : NULL, text->length};
    return string_breaches(f, whole, text->points) |
           breach_if(code == ELICIT_CODE_FORMAT, ELICIT_CODE_FORMAT);
}

static void string_guess(filling *f, elicit_code code, phrase *text, uint32_t points) {
    elicit_phrase_for_pattern(f->d, text, f->field.pattern, points);
    const uint32_t choice = elicit_draw(f->d, 4);
    if (code == ELICIT_CODE_PATTERN) {
        elicit_phrase_add(text, (unsigned char)"\n !a"[choice]);
    }
    /* A pattern with no anchor leaves the length free. */
    for (bool fits = choice == 3; fits && text->points < points;) {
        fits = elicit_phrase_add(text, 'a');
    }
}

/* Fills `text` with one candidate, and gives what it breaks, the list of options aside. */
static breaches string_attempt(filling *f, elicit_code code, phrase *text, uint32_t points,
                               uint32_t attempt) {
    if (f->field.pattern.ptr != NULL && attempt % 4 != 1) {
        string_guess(f, code, text, points);
    } else if (f->field.option_count == 0 || attempt != 0 || !string_near_option(f, text)) {
        return string_make(f, code, text, points, attempt == 0 && !draw_one_in(f->d, 4));
    }
    return found_string_breaches(f, phrase_text(text));
}

elicit_status elicit_fill_string(filling *f, elicit_code code) {
    const elicit_field *const field = &f->field;
    const bool has_pattern = field->pattern.ptr != NULL;
    if (field->option_count != 0 && code != ELICIT_CODE_ENUM) {
        return string_from_options(f, code);
    }
    breaches found = 0;
    /* An engine that is absent or has given up will not change its mind. */
    const breaches hopeless = breach_if(true, ELICIT_CODE_PATTERN_UNCHECKED);
    const uint32_t attempts = has_pattern ? STRING_PATTERN_ATTEMPTS : STRING_ATTEMPTS;
    for (uint32_t i = 0; i < attempts && (found & hopeless) == 0; i++) {
        phrase text;
        uint32_t points = 0;
        const elicit_status status = string_draw_length(f, code, &points);
        if (status != ELICIT_OK) {
            return status;
        }
        found = string_attempt(f, code, &text, points, i);
        if (breaches_are(found | breach_if(string_is_unlisted(f, &text), ELICIT_CODE_ENUM), code)) {
            elicit_draft_phrase(f->d, &text);
            return ELICIT_OK;
        }
    }
    /* The author of a hard pattern may have left a match at hand. */
    const elicit_value *const fallback = &field->default_value;
    if (code == ELICIT_CODE_NONE && fallback->kind == ELICIT_VALUE_TEXT &&
        found_string_breaches(f, fallback->text) == 0) {
        elicit_draft_text(f->d, fallback->text);
        return ELICIT_OK;
    }
    return has_pattern ? ELICIT_UNCHECKED : ELICIT_INVALID;
}
