// A part of <elicit/elicit.hpp>: fields, as they are written and as they are read back.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_FIELD_HPP
#define ELICIT_CPP_FIELD_HPP

#include <elicit/cpp/result.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <type_traits>

namespace elicit {

class form;

namespace detail {

template <class T>
constexpr bool is_text =
    std::is_convertible_v<const T &, std::string_view> && !std::is_null_pointer_v<T>;

// A `char` is neither text nor a number here.
template <class T>
constexpr bool is_integer = std::is_integral_v<T> && sizeof(T) <= sizeof(std::int64_t) &&
                            !std::is_same_v<T, bool> && !std::is_same_v<T, char>;

} // namespace detail

// One option of a choice: a value such as "eu", or a value and its label such as {"eu", "Europe"}.
class option {
  public:
    template <class Text, std::enable_if_t<detail::is_text<Text>, int> = 0>
    option(const Text &value) : option(value, value) {
    }

    option(std::string_view value, std::string_view label) : value_(value), label_(label) {
    }

    [[nodiscard]] std::string value() const {
        return value_;
    }

    // Its title, or else the value.
    [[nodiscard]] std::string label() const {
        return label_;
    }

  private:
    friend class field_spec;
    std::string value_;
    std::string label_;
};

// A value going in, as a bound, a default or a host's answer: a bool, an integer, a double, text,
// or the values of a multiple choice. Text is what a person would type, so "0.10" is a number too.
class field_value {
  public:
    template <class T, std::enable_if_t<std::is_same_v<T, bool> || detail::is_integer<T> ||
                                            std::is_floating_point_v<T> || detail::is_text<T>,
                                        int> = 0>
    field_value(const T &value) {
        if constexpr (std::is_same_v<T, bool>) {
            kind_ = ELICIT_VALUE_BOOLEAN;
            text_ = value ? "true" : "false";
        } else if constexpr (detail::is_text<T>) {
            kind_ = ELICIT_VALUE_TEXT;
            text_ = std::string_view(value);
        } else { // The shortest spelling that reads back as the same number, in any locale
            char digits[64];
            kind_ = ELICIT_VALUE_NUMBER;
            text_.assign(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
        }
    }

    field_value(std::vector<std::string> choices) : choices_(std::move(choices)) {
    }

    field_value(std::initializer_list<std::string> choices) : choices_(choices) {
    }

  private:
    friend class field_spec;
    friend class form;

    [[nodiscard]] bool suits(elicit_field_kind kind) const {
        switch (kind_) {
        case ELICIT_VALUE_BOOLEAN: return kind == ELICIT_FIELD_BOOLEAN;
        case ELICIT_VALUE_NUMBER:
            return kind == ELICIT_FIELD_NUMBER || kind == ELICIT_FIELD_INTEGER;
        default: return (kind_ == ELICIT_VALUE_CHOICES) == (kind == ELICIT_FIELD_MULTIPLE_CHOICE);
        }
    }

    // The C value borrows this one and `indexes`. A choice that is no option is ELICIT_NO_INDEX.
    elicit_value to_c(const std::vector<option> &options,
                      std::vector<std::uint32_t> &indexes) const {
        std::map<std::string, std::uint32_t> index_of;
        for (std::uint32_t i = 0; !choices_.empty() && i < options.size(); i++) {
            index_of.emplace(options[i].value(), i);
        }
        for (const std::string &choice : choices_) {
            const auto found = index_of.find(choice);
            indexes.push_back(found != index_of.end() ? found->second : ELICIT_NO_INDEX);
        }
        elicit_value value{};
        value.kind = kind_;
        value.boolean = text_ == "true";
        value.text = detail::to_text(text_);
        value.choices = indexes.data();
        value.choice_count = static_cast<std::uint32_t>(choices_.size());
        return value;
    }

    elicit_value_kind kind_ = ELICIT_VALUE_CHOICES;
    std::string text_;
    std::vector<std::string> choices_;
};

// A field to write, from string_field() or one of its kin below. It never changes: each member
// gives a new spec. form::build() refuses a constraint that the kind of field does not take.
class [[nodiscard]] field_spec {
  public:
    field_spec title(std::string_view text) const {
        return with(&field_spec::title_, text);
    }
    field_spec description(std::string_view text) const {
        return with(&field_spec::description_, text);
    }
    field_spec required(bool is_required = true) const {
        return with(&field_spec::required_, is_required);
    }
    field_spec default_value(const field_value &value) const {
        return with(&field_spec::default_, value);
    }
    field_spec minimum(const field_value &number) const {
        return with(&field_spec::minimum_, number).with(&field_spec::exclusive_minimum_, false);
    }
    field_spec maximum(const field_value &number) const {
        return with(&field_spec::maximum_, number).with(&field_spec::exclusive_maximum_, false);
    }
    field_spec format(elicit_format name) const {
        return with(&field_spec::format_, name);
    }
    // Lengths count code points. An upper bound of 0 is a bound.
    field_spec min_length(std::uint64_t count) const {
        return with(&field_spec::min_length_, count);
    }
    field_spec max_length(std::uint64_t count) const {
        return with(&field_spec::max_length_, count);
    }
    field_spec min_items(std::uint64_t count) const {
        return with(&field_spec::min_items_, count);
    }
    field_spec max_items(std::uint64_t count) const {
        return with(&field_spec::max_items_, count);
    }
    // Clients may not show these, so each gives the warning `extra-constraint`. A number has one
    // bound at each end, which is the last that was given.
    field_spec exclusive_minimum(const field_value &number) const {
        return minimum(number).with(&field_spec::exclusive_minimum_, true);
    }
    field_spec exclusive_maximum(const field_value &number) const {
        return maximum(number).with(&field_spec::exclusive_maximum_, true);
    }
    field_spec unique_items(bool are_unique = true) const {
        return with(&field_spec::unique_items_, are_unique);
    }
    field_spec multiple_of(const field_value &number) const {
        return with(&field_spec::multiple_of_, number);
    }
    field_spec pattern(std::string_view regex) const {
        return with(&field_spec::pattern_, regex);
    }

  private:
    friend detail::access;
    friend class form;

    field_spec(elicit_field_kind kind, std::string_view name, std::vector<option> options = {})
        : kind_(kind), name_(name),
          options_(std::make_shared<std::vector<option>>(std::move(options))) {
    }

    template <class Member, class Value>
    field_spec with(Member field_spec::*member, const Value &value) const {
        field_spec changed = *this;
        changed.*member = value;
        return changed;
    }

    // The arrays that an elicit_field_spec points to.
    struct arrays {
        std::vector<elicit_option> options;
        std::vector<std::uint32_t> choices;
    };

    // Gives what is wrong with the spec if the C builder would not say it, and otherwise NULL.
    const char *to_c(elicit_field_spec &out, arrays &kept) const {
        if (!options_) {
            return " was moved from";
        }
        for (const option &each : *options_) {
            kept.options.push_back(
                {detail::to_text(each.value_), detail::to_text(each.label_), {}});
        }
        for (const auto *number : {&minimum_, &maximum_, &multiple_of_}) {
            if (*number && (*number)->kind_ == ELICIT_VALUE_CHOICES) {
                return " has a list where a number belongs";
            }
        }
        if (std::max({min_length_, max_length_, min_items_, max_items_}) > ELICIT_UNBOUNDED) {
            return " has a length or a count that is negative or too large";
        }
        const bool is_string = kind_ == ELICIT_FIELD_STRING;
        const bool is_list = kind_ == ELICIT_FIELD_MULTIPLE_CHOICE;
        if ((is_string || is_list) && (minimum_ || maximum_)) {
            return " is no number, so it takes no minimum or maximum";
        }
        if ((max_length_ == 0 && !is_string) || (max_items_ == 0 && !is_list)) {
            return " has a maximum length or count, which its kind does not take";
        }
        const auto value = [&](const std::optional<field_value> &given) {
            return given ? given->to_c(*options_, kept.choices) : elicit_value{};
        };
        out.name = detail::to_text(name_);
        out.title = detail::to_optional_text(title_);
        out.description = detail::to_optional_text(description_);
        out.pattern = detail::to_optional_text(pattern_);
        out.kind = kind_;
        out.required = required_;
        out.format = format_;
        out.options = kept.options.empty() ? nullptr : kept.options.data();
        out.option_count = kept.options.size();
        out.minimum = value(minimum_);
        // Only this member can say that a length or a count is at most 0.
        out.maximum = max_length_ == 0 || max_items_ == 0 ? elicit_integer(0) : value(maximum_);
        out.exclusive_minimum = exclusive_minimum_;
        out.exclusive_maximum = exclusive_maximum_;
        out.unique_items = unique_items_;
        out.multiple_of = value(multiple_of_);
        out.default_value = value(default_);
        out.min_length = static_cast<std::uint32_t>(min_length_);
        out.max_length = static_cast<std::uint32_t>(max_length_);
        out.min_items = static_cast<std::uint32_t>(min_items_);
        out.max_items = static_cast<std::uint32_t>(max_items_);
        const bool is_offered =
            std::count(kept.choices.begin(), kept.choices.end(), ELICIT_NO_INDEX) == 0;
        return is_offered ? nullptr : " has a default that is not among its options";
    }

    elicit_field_kind kind_;
    elicit_format format_ = ELICIT_FORMAT_NONE;
    bool required_ = false;
    bool exclusive_minimum_ = false, exclusive_maximum_ = false, unique_items_ = false;
    std::string name_;
    std::shared_ptr<const std::vector<option>> options_;
    std::optional<std::string> title_, description_, pattern_;
    std::optional<field_value> default_, minimum_, maximum_, multiple_of_;
    std::uint64_t min_length_ = 0, max_length_ = ELICIT_UNBOUNDED;
    std::uint64_t min_items_ = 0, max_items_ = ELICIT_UNBOUNDED;
};

inline field_spec string_field(std::string_view name) {
    return detail::access::make<field_spec>(ELICIT_FIELD_STRING, name);
}

inline field_spec integer_field(std::string_view name) {
    return detail::access::make<field_spec>(ELICIT_FIELD_INTEGER, name);
}

inline field_spec number_field(std::string_view name) {
    return detail::access::make<field_spec>(ELICIT_FIELD_NUMBER, name);
}

inline field_spec boolean_field(std::string_view name) {
    return detail::access::make<field_spec>(ELICIT_FIELD_BOOLEAN, name);
}

// `options` is a list in braces, or any range of strings or of elicit::option.
template <class Range = std::initializer_list<option>>
field_spec choice_field(std::string_view name, const Range &options) {
    return detail::access::make<field_spec>(
        ELICIT_FIELD_CHOICE, name, std::vector<option>(std::begin(options), std::end(options)));
}

template <class Range = std::initializer_list<option>>
field_spec multiple_choice_field(std::string_view name, const Range &options) {
    return detail::access::make<field_spec>(
        ELICIT_FIELD_MULTIPLE_CHOICE, name,
        std::vector<option>(std::begin(options), std::end(options)));
}

// A field of a compiled form, with the members of elicit_field. A server wrote this text: show it
// through display().
struct field {
    std::string name;
    std::optional<std::string> title, description;
    elicit_field_kind kind{};
    elicit_format format{};
    bool required{}, unique_items{}, exclusive_minimum{}, exclusive_maximum{};
    std::vector<option> options;
    std::uint32_t min_length{}, max_length{}, min_items{}, max_items{}; // Or ELICIT_UNBOUNDED
    std::optional<std::string> minimum, maximum, multiple_of;           // Exact JSON numbers
    std::optional<std::string> pattern;
    std::optional<std::string> default_text;                 // As a person would type it
    std::optional<std::vector<std::string>> default_choices; // Of a multiple choice
};

} // namespace elicit

#endif
