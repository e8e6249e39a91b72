#include "write/spec_field.h"

#include "typed/meant.h"
#include "write/builder.h"
#include "write/field.h"
#include "json/decimal.h"

static const char *const format_names[] = {
#define FORMAT(enumerator, name, cause, reason) [ELICIT_FORMAT_##enumerator] = (name),
#include "report/formats.def"
#undef FORMAT
};

elicit_value elicit_integer(int64_t integer) {
    return (elicit_value){.kind = ELICIT_VALUE_INTEGER, .integer = integer};
}

/* ---- Misuse ---- */

static bool spec_value_is_usable(const elicit_field_spec *spec, const elicit_value *value) {
    bool usable = true;
    switch (value->kind) {
    case ELICIT_VALUE_ABSENT: return elicit_value_is_coherent(value);
    case ELICIT_VALUE_BOOLEAN:
    case ELICIT_VALUE_INTEGER: return true;
    case ELICIT_VALUE_TEXT:
    case ELICIT_VALUE_NUMBER: return text_is_usable(value->text) && elicit_value_is_coherent(value);
    case ELICIT_VALUE_OPTION: return value->option < spec->option_count;
    case ELICIT_VALUE_CHOICES:
        for (uint32_t i = 0; usable && i < value->choice_count; i++) {
            usable = value->choices != NULL && value->choices[i] < spec->option_count;
        }
        return usable;
    default: return false;
    }
}

static bool spec_options_are_usable(const elicit_field_spec *spec) {
    /* Were options to make a string a choice, an empty list would make it free text again. */
    if (spec->options == NULL || spec->kind <= ELICIT_FIELD_STRING) {
        return spec->options == NULL && spec->option_count == 0;
    }
    bool usable = true;
    for (size_t i = 0; usable && i < spec->option_count; i++) {
        const elicit_option *const option = &spec->options[i];
        usable = text_is_usable(option->value) && text_is_usable(option->label) &&
                 reserved_is_zero(option->reserved, COUNT_OF(option->reserved));
    }
    return usable;
}

/* Whether `minimum` and `maximum` bound a length or a count. A spec with no kind is left out: with
 * a bound, it is more likely a number whose kind was forgotten. */
static bool spec_bounds_size(const elicit_field_spec *spec) {
    return spec->kind == ELICIT_FIELD_STRING || spec->kind == ELICIT_FIELD_MULTIPLE_CHOICE;
}

static bool is_count_bound(uint32_t count) {
    return count != 0 && count != ELICIT_UNBOUNDED;
}

static bool spec_has_bound_twice(const elicit_field_spec *spec) {
    const bool has_least = spec->min_length != 0 || spec->min_items != 0;
    const bool has_most = is_count_bound(spec->max_length) || is_count_bound(spec->max_items);
    return spec_bounds_size(spec) && ((has_least && spec->minimum.kind != ELICIT_VALUE_ABSENT) ||
                                      (has_most && spec->maximum.kind != ELICIT_VALUE_ABSENT));
}

bool elicit_field_spec_is_usable(const elicit_field_spec *spec) {
    return (uint32_t)spec->kind < KIND_COUNT && (size_t)spec->format < COUNT_OF(format_names) &&
           spec->name.ptr != NULL && text_is_usable(spec->title) &&
           text_is_usable(spec->description) && text_is_usable(spec->pattern) &&
           spec_options_are_usable(spec) && spec_value_is_usable(spec, &spec->default_value) &&
           spec_value_is_usable(spec, &spec->minimum) &&
           spec_value_is_usable(spec, &spec->maximum) &&
           spec_value_is_usable(spec, &spec->multiple_of) && !spec_has_bound_twice(spec) &&
           reserved_is_zero(spec->reserved, COUNT_OF(spec->reserved));
}

/* ---- Values ---- */

typedef struct spec_writer {
    field_writer field;
    const elicit_field_spec *spec;
} spec_writer;

static const elicit_field_spec *spec_of(const field_writer *field) {
    return ((const spec_writer *)(const void *)field)->spec;
}

/* Text that is no value of its kind is written as a string, which lint then refuses. */
static void write_text_as(writer *out, elicit_field_kind kind, elicit_text text) {
    const bool is_literal =
        kind == ELICIT_FIELD_BOOLEAN
            ? text_equal(text, TEXT_OF("true")) || text_equal(text, TEXT_OF("false"))
            : (kind == ELICIT_FIELD_NUMBER || kind == ELICIT_FIELD_INTEGER) &&
                  elicit_decimal_is_number(text);
    if (is_literal) {
        elicit_write_text(out, text);
    } else {
        elicit_write_string(out, text);
    }
}

static void write_spec_option(const field_writer *field, option_part part, uint32_t index) {
    const elicit_option *const option = &spec_of(field)->options[index];
    if (part == OPTION_VALUE) {
        write_text_as(field->out, field->kind, option->value);
    } else if (part == OPTION_LABEL) {
        elicit_write_string(field->out, option->label.ptr != NULL ? option->label : option->value);
    }
}

static void write_spec_value(const field_writer *field, elicit_field_kind kind,
                             const elicit_value *value) {
    writer *const out = field->out;
    switch (value->kind) {
    case ELICIT_VALUE_TEXT: write_text_as(out, kind, value->text); break;
    case ELICIT_VALUE_NUMBER: write_text_as(out, ELICIT_FIELD_NUMBER, value->text); break;
    case ELICIT_VALUE_INTEGER: elicit_write_integer(out, value->integer); break;
    case ELICIT_VALUE_BOOLEAN: elicit_write_raw(out, value->boolean ? "true" : "false"); break;
    case ELICIT_VALUE_OPTION: write_spec_option(field, OPTION_VALUE, value->option); break;
    default:
        elicit_write_byte(out, '[');
        for (uint32_t i = 0; i < value->choice_count; i++) {
            elicit_write_comma(out);
            write_spec_option(field, OPTION_VALUE, value->choices[i]);
        }
        elicit_write_byte(out, ']');
    }
}

/* ---- Keywords ---- */

static elicit_value spec_text(elicit_text text) {
    return (elicit_value){.kind = text.ptr != NULL ? ELICIT_VALUE_TEXT : ELICIT_VALUE_ABSENT,
                          .text = text};
}

static elicit_value spec_value_if(bool wanted, elicit_value value) {
    return wanted ? value : (elicit_value){0};
}

static elicit_value spec_least(uint32_t count) {
    return spec_value_if(count != 0, elicit_integer(count));
}

static elicit_value spec_most(uint32_t count) {
    return spec_value_if(is_count_bound(count), elicit_integer(count));
}

ASSERT_KNOWS_UP_TO(DEFAULT, CONSTRAINT_KEYWORDS | ANNOTATION_KEYWORDS,
                   "write it from elicit_field_spec, and set it in cpp/field.hpp");

/* The keyword that a spec's `minimum` or `maximum` is written as. */
static elicit_keyword spec_bound_keyword(const elicit_field_spec *spec, bool is_upper) {
    if (is_upper ? spec->exclusive_maximum : spec->exclusive_minimum) {
        return is_upper ? ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM : ELICIT_KEYWORD_EXCLUSIVE_MINIMUM;
    }
    if (!spec_bounds_size(spec)) {
        return is_upper ? ELICIT_KEYWORD_MAXIMUM : ELICIT_KEYWORD_MINIMUM;
    }
    if (spec->kind == ELICIT_FIELD_STRING) {
        return is_upper ? ELICIT_KEYWORD_MAX_LENGTH : ELICIT_KEYWORD_MIN_LENGTH;
    }
    return is_upper ? ELICIT_KEYWORD_MAX_ITEMS : ELICIT_KEYWORD_MIN_ITEMS;
}

/* Absent if the spec leaves the keyword out. */
static elicit_value spec_keyword(const elicit_field_spec *spec, elicit_keyword keyword) {
    if (spec->minimum.kind != ELICIT_VALUE_ABSENT && keyword == spec_bound_keyword(spec, false)) {
        return spec->minimum;
    }
    if (spec->maximum.kind != ELICIT_VALUE_ABSENT && keyword == spec_bound_keyword(spec, true)) {
        return spec->maximum;
    }
    switch (keyword) {
    case ELICIT_KEYWORD_TITLE: return spec_text(spec->title);
    case ELICIT_KEYWORD_DESCRIPTION: return spec_text(spec->description);
    case ELICIT_KEYWORD_DEFAULT: return spec->default_value;
    case ELICIT_KEYWORD_PATTERN: return spec_text(spec->pattern);
    case ELICIT_KEYWORD_FORMAT:
        return spec_value_if(spec->format != ELICIT_FORMAT_NONE,
                             spec_text(elicit_string(format_names[spec->format])));
    case ELICIT_KEYWORD_MIN_LENGTH: return spec_least(spec->min_length);
    case ELICIT_KEYWORD_MAX_LENGTH: return spec_most(spec->max_length);
    case ELICIT_KEYWORD_MIN_ITEMS: return spec_least(spec->min_items);
    case ELICIT_KEYWORD_MAX_ITEMS: return spec_most(spec->max_items);
    case ELICIT_KEYWORD_MULTIPLE_OF: return spec->multiple_of;
    case ELICIT_KEYWORD_UNIQUE_ITEMS:
        return spec_value_if(spec->unique_items,
                             (elicit_value){.kind = ELICIT_VALUE_BOOLEAN, .boolean = true});
    default: return (elicit_value){0};
    }
}

/* The kind of value that a keyword's text stands for. */
static elicit_field_kind keyword_field_kind(const field_writer *field, elicit_keyword keyword) {
    if (keyword == ELICIT_KEYWORD_DEFAULT) {
        return field->kind;
    }
    return (keyword_bit(keyword) & NUMBER_KEYWORDS) != 0 ? ELICIT_FIELD_NUMBER
                                                         : ELICIT_FIELD_STRING;
}

static void write_spec_keywords(const field_writer *field, field_level level,
                                keyword_set keywords) {
    for (keyword_set rest = level == LEVEL_FIELD ? keywords : 0; rest != 0; rest &= rest - 1) {
        const elicit_keyword keyword = first_keyword(rest);
        const elicit_value value = spec_keyword(spec_of(field), keyword);
        if (value.kind != ELICIT_VALUE_ABSENT) {
            elicit_write_key(field->out, elicit_keyword_name(keyword));
            write_spec_value(field, keyword_field_kind(field, keyword), &value);
        }
    }
}

/* ---- The field ---- */

static bool spec_has_labels(const elicit_field_spec *spec) {
    for (size_t i = 0; i < spec->option_count; i++) {
        const elicit_option *const option = &spec->options[i];
        if (option->label.ptr != NULL && !text_equal(option->label, option->value)) {
            return true;
        }
    }
    return false;
}

void elicit_write_field_spec(writer *out, const elicit_field_spec *spec,
                             const call_settings *settings) {
    const elicit_field_kind kind = spec->kind != 0 ? spec->kind : ELICIT_FIELD_STRING;
    const bool is_listed = spec->options != NULL;
    const bool needs_list = kind == ELICIT_FIELD_CHOICE || kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const spec_writer source = {{.out = out,
                                 .kind = kind,
                                 .has_list = needs_list || is_listed,
                                 .has_labels = is_listed && spec_has_labels(spec),
                                 .option_count = (uint32_t)spec->option_count,
                                 .keywords = write_spec_keywords,
                                 .option = write_spec_option},
                                spec};
    elicit_write_comma(out);
    elicit_write_string(out, spec->name);
    elicit_write_byte(out, ':');
    elicit_write_field(&source.field, settings);
}
