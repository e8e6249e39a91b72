#include "typed/meant.h"

#include "typed/number.h"

bool elicit_value_is_coherent(const elicit_value *value) {
    if (value->kind == ELICIT_VALUE_ABSENT) {
        return value->integer == 0 && !value->boolean && value->text.len == 0 &&
               value->choice_count == 0 && (value->option == 0 || value->option == ELICIT_NO_INDEX);
    }
    decimal number;
    int64_t integer = 0;
    if (value_decimal(&number, &integer, value) != ELICIT_OK) {
        return true;
    }
    elicit_decimal_int64(&integer, &number);
    /* A number that the caller made has only its text, but one that came out has both. */
    return value->integer == integer || (value->integer == 0 && !value->is_default);
}

/* Equal bytes elsewhere may be the default of another form, whose options have other indexes. */
static bool is_same_view(elicit_text a, elicit_text b) {
    return a.ptr == b.ptr && a.len == b.len;
}

elicit_value elicit_value_meant(const elicit_value *value, const elicit_value *field_default) {
    if (value->kind == ELICIT_VALUE_DEFAULT) {
        return *field_default;
    }
    if (!value->is_default) {
        return *value;
    }
    const struct {
        bool is_edited;
        elicit_value_kind kind;
    } members[] = {
        {!is_same_view(value->text, field_default->text), ELICIT_VALUE_TEXT},
        {value->integer != field_default->integer, ELICIT_VALUE_INTEGER},
        {value->boolean != field_default->boolean, ELICIT_VALUE_BOOLEAN},
        {value->option != field_default->option, ELICIT_VALUE_OPTION},
    };
    elicit_value meant = *value;
    uint32_t edits = 0;
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i].is_edited) {
            meant.kind = members[i].kind;
            edits++;
        }
    }
    if (edits == 0 && value->kind == ELICIT_VALUE_ABSENT) {
        return (elicit_value){0}; /* The default was cleared */
    }
    return edits == 1 && value->kind == field_default->kind ? meant : *value;
}
