#include "generate/answer_string.h"

#include "form/format.h"
#include "generate/draw.h"
#include "generate/quote.h"
#include "generate/sample_format.h"
#include "generate/sample_pattern.h"
#include "generate/sample_splice.h"
#include "generate/traits.h"
#include "json/utf8.h"

enum {
    STRING_ATTEMPTS = 12,
    STRING_CANDIDATES = 64,
    STRING_WALK_CANDIDATES = 2048, /* A walk cannot go on without its required fields */
    STRING_LONGEST = 1 << 20,      /* In code points, unless the field demands more */
    STRING_POINT_BYTES = 12        /* The most that a code point takes: two escapes */
};

/* Checks every rule but the options and the format. `text.ptr` is NULL for a sample that is too
 * long to be stored whole. */
static broken_rules string_broken_rules(answer_generator *answer, elicit_text text,
                                        uint32_t points) {
    const call_settings *const settings = &answer->g->settings;
    broken_rules broken = {0};
    if (answer->field.pattern.ptr != NULL && text.ptr == NULL) {
        broken_rules_add_if(&broken, true, ELICIT_CODE_LIMIT);
        return broken;
    }
    if (answer->field.pattern.ptr != NULL) {
        const elicit_match match = settings->match != NULL
                                       ? settings->match(settings->match_context,
                                                         answer->field.pattern, text, &answer->work)
                                       : ELICIT_MATCH_UNKNOWN;
        broken_rules_add_if(&broken, match != ELICIT_MATCH_YES,
                            match == ELICIT_MATCH_NO ? ELICIT_CODE_PATTERN
                                                     : ELICIT_CODE_PATTERN_UNCHECKED);
    }
    broken_rules_add_if(&broken, points < answer->field.min_length, ELICIT_CODE_MIN_LENGTH);
    broken_rules_add_if(&broken, points > answer->field.max_length, ELICIT_CODE_MAX_LENGTH);
    return broken;
}

/* Checks the format too, for text that was not generated to have the format or to lack it. */
static broken_rules string_broken_rules_with_format(answer_generator *answer, elicit_text text) {
    uint32_t points = 0;
    for (size_t i = 0; i < text.len; i++) {
        points += !utf8_is_tail(text.ptr[i]);
    }
    broken_rules broken = string_broken_rules(answer, text, points);
    broken_rules_add_if(&broken, !elicit_has_format(text, answer->field.format),
                        ELICIT_CODE_FORMAT);
    return broken;
}

static bool string_is_unlisted(const answer_generator *answer, const string_sample *sample) {
    for (uint32_t i = 0; i < answer->field.option_count; i++) {
        const elicit_text option = answer_option(answer, i).value;
        /* A sample that is not stored whole might equal any long option. */
        if (sample->run_count != 0 ? option.len > sample->length
                                   : text_equal(option, sample_text(sample))) {
            return false;
        }
    }
    return answer->field.option_count != 0;
}

static elicit_status string_from_options(answer_generator *answer, elicit_code code) {
    elicit_status status = ELICIT_INVALID;
    permutation order = elicit_draw_options(answer->g, answer->field.option_count);
    for (uint32_t i = 0; i < order.count; i++) {
        const elicit_text option = answer_option(answer, permutation_next(&order)).value;
        const broken_rules broken = string_broken_rules_with_format(answer, option);
        if (breaks_only(broken, code)) {
            elicit_quote_text(answer->g, option);
            return ELICIT_OK;
        }
        status = breaks_only(broken, ELICIT_CODE_PATTERN_UNCHECKED) ? ELICIT_UNCHECKED : status;
    }
    return status;
}

/* What a careless client sends for an option: its label, or its value a little changed. */
static bool string_near_option(answer_generator *answer, string_sample *sample) {
    static const char *const suffixes[] = {"x", " ", "\\u0000"};
    const elicit_option option =
        answer_option(answer, elicit_draw(answer->g, answer->field.option_count));
    const uint32_t choice = elicit_draw_variant(answer->g, 3);
    if (choice == 2) {
        return elicit_sample_near(sample, option.label, false, "");
    }
    return elicit_sample_near(sample, option.value, choice == 0, DRAW_FROM(answer->g, suffixes));
}

/* A length that breaks `code` and no other rule. */
static elicit_status string_draw_length(answer_generator *answer, elicit_code code,
                                        uint32_t *points) {
    static const uint16_t extra_lengths[] = {8,  8,  8,  16,  16,  24,   24,
                                             24, 40, 64, 255, 256, 1024, 4096};
    const size_t used = answer->g->out.length;
    const size_t bytes_left =
        answer->g->settings.max_bytes > used ? answer->g->settings.max_bytes - used : 0;
    const size_t most_points = bytes_left / 2 / STRING_POINT_BYTES;
    uint32_t low = answer->field.min_length;
    uint32_t high = answer->field.max_length;
    if (code == ELICIT_CODE_MIN_LENGTH) {
        high = low - 1;
        low = draw_one_in(answer->g, 2) ? 0 : high;
    } else if (code == ELICIT_CODE_MAX_LENGTH) {
        low = high + 1;
        high = draw_one_in(answer->g, 4) ? ELICIT_UNBOUNDED : low;
    }
    uint32_t longest = high;
    if (high > STRING_LONGEST || high > most_points) {
        const uint32_t extra = DRAW_FROM(answer->g, extra_lengths);
        longest = extra < most_points && extra < high - low ? low + extra : low;
    }
    *points = answer_is_ordinary(answer) ? low + (low < longest)
                                         : elicit_draw_end(answer->g, low, longest);
    if (!elicit_sample_fit_length(
            answer->g, points,
            code == ELICIT_CODE_FORMAT ? ELICIT_FORMAT_NONE : answer->field.format, low, high)) {
        return ELICIT_INVALID;
    }
    return *points > (code == ELICIT_CODE_NONE ? bytes_left : most_points) ? ELICIT_LIMIT
                                                                           : ELICIT_OK;
}

/* One attempt at a string. */
typedef struct string_candidate {
    string_sample sample;
    broken_rules broken;
    uint32_t traits;
} string_candidate;

/* Makes text that has the format or, for ELICIT_CODE_FORMAT, lacks it. With `any_length` it ignores
 * `points`, for the sake of more varied samples. */
static void string_make(answer_generator *answer, elicit_code code, string_candidate *candidate,
                        uint32_t points, bool any_length) {
    const elicit_format format = answer->field.format;
    string_sample *const sample = &candidate->sample;
    if (format == ELICIT_FORMAT_NONE) {
        elicit_sample_any(answer->g, sample, points);
    } else if (code != ELICIT_CODE_FORMAT) {
        elicit_sample_in_format(answer->g, sample, format, any_length ? 0 : points);
        candidate->traits = elicit_traits_of_format(sample_text(sample), format);
    } else if (any_length) {
        candidate->traits = elicit_sample_not_in_format(answer->g, sample, format);
    } else {
        sample_clear(sample);
        elicit_sample_pad(sample, 'a', points);
    }
    const elicit_text whole = {sample->run_count == 0 ? sample->bytes : NULL, sample->length};
    candidate->broken = string_broken_rules(answer, whole, sample->points);
    if (code == ELICIT_CODE_FORMAT && breaks_only(candidate->broken, ELICIT_CODE_PATTERN) &&
        generator_has_flag(answer->g, ELICIT_GENERATE_MANY_ERRORS)) {
        candidate->broken = (broken_rules){0};
    }
    broken_rules_add_if(&candidate->broken, code == ELICIT_CODE_FORMAT, ELICIT_CODE_FORMAT);
}

static void string_from_pattern(answer_generator *answer, elicit_code code, string_sample *sample,
                                uint32_t points) {
    elicit_sample_for_pattern(answer->g, sample, answer->field.pattern, points);
    if (code == ELICIT_CODE_PATTERN) {
        elicit_sample_add_point(sample, (unsigned char)"!a \n"[elicit_draw_variant(answer->g, 4)]);
    }
    /* A pattern with no anchor leaves the length free. */
    for (bool fits = draw_one_in(answer->g, 4); fits && sample->points < points;) {
        fits = elicit_sample_add_point(sample, 'a');
    }
}

static bool string_draw_any_length(answer_generator *answer, elicit_code code, uint32_t attempt) {
    const elicit_field *const field = &answer->field;
    if (field->format == ELICIT_FORMAT_NONE || code == ELICIT_CODE_MIN_LENGTH ||
        code == ELICIT_CODE_MAX_LENGTH) {
        return false;
    }
    if (field->min_length == 0 && field->max_length == ELICIT_UNBOUNDED) {
        return !draw_one_in(answer->g, 8);
    }
    return attempt % STRING_ATTEMPTS < STRING_ATTEMPTS / 2 &&
           elicit_draw_variant(answer->g, 2) == 0;
}

/* Makes one candidate, and finds the rules that it breaks, other than `enum`. */
static void string_attempt(answer_generator *answer, elicit_code code, string_candidate *candidate,
                           uint32_t points, uint32_t attempt) {
    const elicit_field *const field = &answer->field;
    const bool has_pattern = field->pattern.ptr != NULL;
    const bool has_format = field->format != ELICIT_FORMAT_NONE;
    string_sample *const sample = &candidate->sample;
    /* Samples of the format come first, since their domains are reserved for examples. */
    const bool follows_pattern =
        has_pattern && (has_format ? attempt >= STRING_ATTEMPTS : attempt % 4 != 1);
    if (follows_pattern && has_format && attempt % 4 != 0) {
        elicit_sample_splice(answer->g, sample, field->format, field->pattern);
    } else if (follows_pattern) {
        string_from_pattern(answer, code, sample, points);
    } else if (field->option_count == 0 || attempt != 0 || !string_near_option(answer, sample)) {
        string_make(answer, code, candidate, points, string_draw_any_length(answer, code, attempt));
        return;
    }
    const elicit_text text = sample_text(sample);
    candidate->broken = string_broken_rules_with_format(answer, text);
    candidate->traits = elicit_has_format(text, field->format)
                            ? elicit_traits_of_format(text, field->format)
                            : (uint32_t)ELICIT_TRAIT_LOOSE_FORMAT;
}

static uint32_t string_traits(const elicit_field *field, const string_candidate *candidate) {
    const string_sample *const sample = &candidate->sample;
    /* Engines differ on what `\w` and `\d` mean outside ASCII. */
    const bool is_ascii = sample->points - sample->run_count == sample->length;
    return candidate->traits | elicit_traits_of_text(sample_text(sample)) |
           trait_if(field->pattern.ptr != NULL && !is_ascii, ELICIT_TRAIT_AWKWARD_TEXT) |
           trait_if(field->format == ELICIT_FORMAT_URI && sample->points > LONGEST_PLAIN_URI,
                    ELICIT_TRAIT_UNUSUAL_URI) |
           trait_if(field->max_length == ELICIT_UNBOUNDED && sample->points > LONGEST_PLAIN_TEXT,
                    ELICIT_TRAIT_LONG_TEXT);
}

/* Writes the candidate of this attempt if it suits. `*final` says that another attempt is of no
 * use. */
static elicit_status string_try(answer_generator *answer, elicit_code code, uint32_t attempt,
                                bool *final) {
    string_candidate candidate;
    uint32_t points = 0;
    const elicit_status status = string_draw_length(answer, code, &points);
    *final = status != ELICIT_OK;
    if (*final) {
        return status;
    }
    candidate.traits = 0;
    string_attempt(answer, code, &candidate, points, attempt);
    broken_rules_add_if(&candidate.broken, string_is_unlisted(answer, &candidate.sample),
                        ELICIT_CODE_ENUM);
    /* An engine that is absent or has given up cannot check a later attempt either. */
    *final = candidate.broken.pattern_unchecked;
    if (breaks_only(candidate.broken, code)) {
        if (answer_take_traits(answer, string_traits(&answer->field, &candidate))) {
            elicit_quote_sample(answer->g, &candidate.sample);
            return ELICIT_OK;
        }
        /* A walk leaves out a variant that it avoids, and does not look for one in its place. */
        *final = answer->g->varying && answer->g->variant != 0;
    }
    return answer->field.pattern.ptr != NULL ? ELICIT_UNCHECKED : ELICIT_INVALID;
}

/* A walk makes the simplest choices first, and needs random ones if those fail. Any other source
 * ends with the simplest, which are the likeliest to have no trait. */
static elicit_status string_search(answer_generator *answer, elicit_code code) {
    generator *const g = answer->g;
    const uint32_t candidates =
        answer_is_ordinary(answer) ? STRING_WALK_CANDIDATES : STRING_CANDIDATES;
    const uint32_t attempts = answer->field.pattern.ptr != NULL ? candidates : STRING_ATTEMPTS;
    const uint32_t radix = g->radix;
    const bool walking = generator_is_walking(g);
    elicit_status status = ELICIT_INVALID;
    bool final = false;
    if (walking) {
        /* So a field has the same ordinary value in every case. */
        g->source.state = g->varying ? g->variant : 0;
    }
    for (uint32_t i = 0; i < attempts && status != ELICIT_OK && !final; i++) {
        g->radix = radix;
        g->source.seeded |= walking && i != 0;
        status = string_try(answer, code, i, &final);
        g->source.seeded &= !walking;
    }
    if (status != ELICIT_OK && !final && !walking) {
        const elicit_source before = elicit_draw_simplest(g);
        status = string_try(answer, code, attempts, &final);
        g->source = before;
    }
    return status;
}

elicit_status elicit_generator_string(answer_generator *answer, elicit_code code) {
    const elicit_field *const field = &answer->field;
    if (field->option_count != 0 && code != ELICIT_CODE_ENUM) {
        return string_from_options(answer, code);
    }
    const elicit_status status = string_search(answer, code);
    /* The default may match a pattern that no candidate did. */
    const elicit_value *const default_value = &field->default_value;
    if (status == ELICIT_UNCHECKED && code == ELICIT_CODE_NONE &&
        default_value->kind == ELICIT_VALUE_TEXT &&
        breaks_only(string_broken_rules_with_format(answer, default_value->text),
                    ELICIT_CODE_NONE)) {
        elicit_quote_text(answer->g, default_value->text);
        return ELICIT_OK;
    }
    return status;
}
