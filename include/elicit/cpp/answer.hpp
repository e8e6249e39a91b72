// A part of <elicit/elicit.hpp>: a response, and the typed values of an accepted one.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_ANSWER_HPP
#define ELICIT_CPP_ANSWER_HPP

#include <elicit/cpp/call.hpp>
#include <elicit/cpp/field.hpp>

#include <tuple>

namespace elicit {

// A number times ten to the power of `Decimals`, exactly: as fixed<2>, 21.5 is 2150.
template <std::uint32_t Decimals> struct fixed { std::int64_t units; };

namespace detail {

inline std::vector<std::string> choice_values(const elicit_schema *schema, std::uint32_t field,
                                              const elicit_value &value) {
    std::vector<std::string> values;
    elicit_option option{};
    for (std::uint32_t i = 0; i < value.choice_count; i++) {
        if (elicit_option_get(&option, schema, field, value.choices[i]) == ELICIT_OK) {
            values.push_back(to_string(option.value));
        }
    }
    return values;
}

template <class T> inline constexpr bool is_optional = false;
template <class T> inline constexpr bool is_optional<std::optional<T>> = true;

template <class T> inline constexpr bool is_fixed = false;
template <std::uint32_t Decimals> inline constexpr bool is_fixed<fixed<Decimals>> = true;

template <class T> constexpr bool can_read(elicit_field_kind kind) {
    if constexpr (is_optional<T>) {
        return can_read<typename T::value_type>(kind);
    } else if constexpr (std::is_same_v<T, bool>) {
        return kind == ELICIT_FIELD_BOOLEAN;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return kind != ELICIT_FIELD_MULTIPLE_CHOICE;
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
        return kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    } else {
        static_assert(is_integer<T> || std::is_same_v<T, double> || is_fixed<T>,
                      "get<T> reads bool, an integer type, double, elicit::fixed, std::string, "
                      "std::vector<std::string>, or a std::optional of one of them");
        return kind == ELICIT_FIELD_NUMBER || kind == ELICIT_FIELD_INTEGER;
    }
}

template <std::uint32_t Decimals>
elicit_status read_number(fixed<Decimals> &out, const elicit_value &value) {
    return elicit_value_fixed(&out.units, &value, Decimals);
}

inline elicit_status read_number(double &out, const elicit_value &value) {
    return elicit_value_double(&out, &value);
}

template <class Integer> elicit_status read_number(Integer &out, const elicit_value &value) {
    std::int64_t wide = 0;
    const elicit_status status = elicit_value_int64(&wide, &value);
    out = static_cast<Integer>(wide);
    const bool fits =
        static_cast<std::int64_t>(out) == wide && (std::is_signed_v<Integer> || wide >= 0);
    return fits ? status : ELICIT_LIMIT;
}

template <class> using name_for = std::string_view;

} // namespace detail

// The validated content of an accepted form. There is none for a decline or a cancel.
class answer {
  public:
    // Reads a field as `T`, which is one of:
    //   bool                       a boolean
    //   an integer type            a number with no fraction that fits both `T` and int64_t
    //   fixed<N>                   a number with at most N decimals; it never rounds
    //   double                     the nearest to a number
    //   std::string                a string or a choice, or any other single value as it is written
    //   std::vector<std::string>   a multiple choice, in the answer's order
    //   std::optional of those     the same, or nullopt if the person left the field out
    //
    // It fails with ELICIT_BAD_ARGUMENT if the form has no such field, or one of another kind; with
    // ELICIT_LIMIT if the number is out of range; and with ELICIT_INVALID if it has too many
    // decimals, or if the field was left out and `T` is no std::optional.
    template <class T> result<T> get(std::string_view name) const {
        T value{};
        return detail::result_of(read(value, name), [&] { return std::move(value); });
    }

    // Reads several fields, for a structured binding. It fails as the first that fails does.
    template <class A, class B, class... Rest>
    result<std::tuple<A, B, Rest...>> get(std::string_view a, std::string_view b,
                                          detail::name_for<Rest>... rest) const {
        std::tuple<A, B, Rest...> values{};
        const std::string_view names[] = {a, b, rest...};
        const std::string_view *name = names;
        outcome last = detail::outcome_of(ELICIT_OK);
        const auto read_next = [&](auto &value) {
            if (last.ok()) {
                last = read(value, *name++);
            }
        };
        std::apply([&](auto &...value) { (read_next(value), ...); }, values);
        return detail::result_of(last, [&] { return std::move(values); });
    }

    // The same answer, where a field that was left out reads as its default, if it has one.
    [[nodiscard]] answer with_defaults() const {
        answer filled = *this;
        filled.has_defaults_ = true;
        return filled;
    }

    // For the C functions. It lives as long as this answer or a copy.
    [[nodiscard]] const elicit_answer *c_ptr() const noexcept {
        return answer_.get();
    }

  private:
    friend detail::access;
    answer(const elicit_schema *schema, std::shared_ptr<const elicit_answer> kept)
        : schema_(schema), answer_(std::move(kept)) {
    }

    template <class T> outcome read(T &out, std::string_view name) const {
        const auto get_value = has_defaults_ ? elicit_answer_get_or_default : elicit_answer_get;
        const std::uint32_t index =
            answer_ ? elicit_field_find(schema_, detail::to_text(name)) : ELICIT_NO_INDEX;
        elicit_value value{};
        elicit_field model{};
        if (get_value(&value, c_ptr(), index) != ELICIT_OK ||
            elicit_field_get(&model, schema_, index) != ELICIT_OK) {
            return detail::field_failure(ELICIT_BAD_ARGUMENT, name, " is not in the form");
        }
        if (!detail::can_read<T>(model.kind)) {
            return detail::field_failure(ELICIT_BAD_ARGUMENT, name,
                                         " is of another kind than the type that it is read as");
        }
        if (value.kind == ELICIT_VALUE_ABSENT) {
            return detail::is_optional<T>
                       ? detail::outcome_of(ELICIT_OK)
                       : detail::field_failure(ELICIT_INVALID, name, " was left out");
        }
        const elicit_status status = convert(out, index, value);
        if (status != ELICIT_OK) {
            return detail::field_failure(status, name,
                                         status == ELICIT_LIMIT ? " is too large or too small"
                                                                : " has too many decimals");
        }
        return detail::outcome_of(ELICIT_OK);
    }

    template <class T>
    elicit_status convert(T &out, [[maybe_unused]] std::uint32_t index,
                          const elicit_value &value) const {
        if constexpr (detail::is_optional<T>) {
            return convert(out.emplace(), index, value);
        } else if constexpr (std::is_same_v<T, bool>) {
            return elicit_value_boolean(&out, &value);
        } else if constexpr (std::is_same_v<T, std::string>) {
            out = detail::to_string(value.text);
            return ELICIT_OK;
        } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
            out = detail::choice_values(schema_, index, value);
            return ELICIT_OK;
        } else {
            return detail::read_number(out, value);
        }
    }

    const elicit_schema *schema_; // `answer_` keeps it alive
    std::shared_ptr<const elicit_answer> answer_;
    bool has_defaults_ = false;
};

// A well-formed response, which need not be consent: a decline and a JSON-RPC error are too.
struct response {
    elicit_response_kind kind{};
    elicit_action action{};                // Of an elicitation's result
    std::optional<elicit::answer> answer;  // Only if a form was accepted
    std::string json;                      // The result or the error
    std::vector<std::string> roots;        // The URIs in the result of roots/list
    std::vector<std::string> root_names{}; // Since 1.2.0. One for each, which may be empty
};

namespace detail {

inline std::vector<elicit_root> to_roots(const std::vector<std::string> &uris) {
    std::vector<elicit_root> borrowed(uris.size());
    for (std::size_t i = 0; i < uris.size(); i++) {
        borrowed[i].uri = to_text(uris[i]);
    }
    return borrowed;
}

inline response to_response(const elicit_response &read, const elicit_schema *schema,
                            const call &memory) {
    response out{read.kind, read.action, std::nullopt, to_string(read.json), {}, {}};
    for (std::size_t i = 0; i < read.root_count; i++) {
        out.roots.push_back(to_string(read.roots[i].uri));
        out.root_names.push_back(to_string(read.roots[i].name));
    }
    if (read.answer != nullptr) {
        out.answer = access::make<answer>(schema, memory.share(read.answer));
    }
    return out;
}

} // namespace detail

// Whether a file URI names one of the roots or something below it: see elicit_in_roots.
[[nodiscard]] inline bool in_roots(const std::vector<std::string> &roots, std::string_view uri) {
    return elicit_in_roots(detail::to_roots(roots).data(), roots.size(), detail::to_text(uri));
}

// Since 1.2.0. The same for an absolute path, as std::filesystem::canonical gives it: see
// elicit_path_in_roots.
[[nodiscard]] inline bool path_in_roots(const std::vector<std::string> &roots,
                                        std::string_view path) {
    return elicit_path_in_roots(detail::to_roots(roots).data(), roots.size(),
                                detail::to_text(path));
}

} // namespace elicit

#endif
