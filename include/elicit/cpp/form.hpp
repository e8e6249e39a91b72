// A part of <elicit/elicit.hpp>: a compiled form.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_FORM_HPP
#define ELICIT_CPP_FORM_HPP

#include <elicit/cpp/answer.hpp>
#include <elicit/json.h>

namespace elicit {

// Options with these elicit_flag values, or'ed; set any other member on what this gives.
// ELICIT_COPY is always in effect. A `match_context` or a C `cache` must outlive each form that was
// read with it; an elicit::cache need not.
[[nodiscard]] inline elicit_options options(elicit_revision revision, std::uint32_t flags = 0,
                                            elicit_match_fn match = nullptr) {
    elicit_options settings{};
    settings.revision = revision;
    settings.flags = flags;
    settings.match = match;
    return settings;
}

[[nodiscard]] inline elicit_options options(std::uint32_t flags, elicit_match_fn match = nullptr) {
    return options(ELICIT_REVISION_DEFAULT, flags, match);
}

class form {
  public:
    // Writes a schema with these fields in this order, lints it and compiles it.
    static result<form> build(const std::vector<field_spec> &fields,
                              const elicit_options &settings = {}) {
        std::vector<elicit_field_spec> specs(fields.size());
        std::vector<field_spec::arrays> arrays(fields.size());
        for (std::size_t i = 0; i < fields.size(); i++) {
            if (const char *const misuse = fields[i].to_c(specs[i], arrays[i])) {
                return detail::failure<form>(
                    detail::field_failure(ELICIT_BAD_ARGUMENT, fields[i].name_, misuse));
            }
        }
        const auto schema = detail::call().build([&](auto... rest) {
            return elicit_build_schema(specs.data(), specs.size(), &settings, rest...);
        });
        return schema.ok() ? compile(schema.value(), settings) : detail::failure<form>(schema);
    }

    // Lints and compiles the JSON of a `requestedSchema`.
    static result<form> compile(std::string_view schema, const elicit_options &settings = {}) {
        return compile_in(detail::call(), schema, settings);
    }

    // Its `requestedSchema`.
    [[nodiscard]] std::string json() const {
        if (params_.ptr == nullptr) {
            return std::string(text());
        }
        elicit_json_reader *reader = nullptr;
        elicit_json_value member{};
        detail::call scratch;
        const outcome how = scratch.read({}, {}, [&](auto... rest) {
            return elicit_json_open(&reader, params_, nullptr, rest...);
        });
        // The params have been checked, so they have the member.
        return how.ok() && elicit_json_find(&member, reader, detail::to_text("requestedSchema"))
                   ? detail::to_string(member.json)
                   : std::string();
    }

    // In schema order, so a diagnostic's `field` is an index here.
    [[nodiscard]] std::vector<field> fields() const {
        std::vector<field> all;
        elicit_field model{};
        for (std::uint32_t i = 0; elicit_field_get(&model, c_ptr(), i) == ELICIT_OK; i++) {
            all.push_back(to_field(model, i));
        }
        return all;
    }

    // Validates an ElicitResult, bare or in its JSON-RPC reply. A decline is ok() too, and has no
    // `answer`.
    result<response> read_response(std::string_view message) const {
        elicit_response read{};
        detail::call call(schema_);
        const outcome how = call.read(message, text(), [&](auto... rest) {
            return elicit_read_form_response(&read, c_ptr(), detail::to_text(message), rest...);
        });
        return detail::result_of(how, [&] { return detail::to_response(read, c_ptr(), call); });
    }

    // Validates the response under `key` in a retry or in tasks/update, but not the state. A
    // decline is ok() too, and has no `answer`. With no such response, it is ELICIT_UNCHECKED.
    result<response> read_response(std::string_view retry, std::string_view key) const {
        elicit_response read{};
        detail::call call(schema_);
        const outcome how = call.read(retry, text(), [&](auto... rest) {
            return elicit_read_form_retry(&read, c_ptr(), detail::to_text(retry),
                                          detail::to_text(key), rest...);
        });
        return detail::result_of(how, [&] { return detail::to_response(read, c_ptr(), call); });
    }

    // Validates a bare object: the `content` that an SDK hands over once you have seen that the
    // action is accept, or a call's `arguments`.
    result<answer> read_content(std::string_view content) const {
        const elicit_answer *read = nullptr;
        detail::call call(schema_);
        const outcome how = call.read(content, text(), [&](auto... rest) {
            return elicit_read_content(&read, c_ptr(), detail::to_text(content), rest...);
        });
        return detail::result_of(
            how, [&] { return detail::access::make<answer>(c_ptr(), call.share(read)); });
    }

    // For a host: checks one value. message() is a sentence to show beside the field, such as
    // "Enter 8 or less", and problem() has what a translation needs.
    outcome check(std::string_view name, const field_value &value) const {
        elicit_value borrowed{};
        std::vector<std::uint32_t> choices;
        const std::uint32_t index = elicit_field_find(c_ptr(), detail::to_text(name));
        if (outcome usable = to_value(borrowed, choices, name, index, value); !usable.ok()) {
            return usable;
        }
        elicit_problem problem{};
        const outcome how = detail::call().read({}, {}, [&](elicit_arena *arena, elicit_report *) {
            return elicit_field_check(c_ptr(), index, &borrowed, arena, &problem);
        });
        return refusal(how.status(), describe(problem), problem);
    }

    // For a host: writes the ElicitResult that accepts the form with these values, and leaves the
    // other fields out. It fails at the first value that the form refuses.
    result<std::string> build_answer(const std::map<std::string, field_value> &values) const {
        std::vector<elicit_value> borrowed(elicit_field_count(c_ptr()));
        std::vector<std::vector<std::uint32_t>> choices;
        choices.reserve(values.size());
        for (const auto &[name, value] : values) {
            const std::uint32_t index = elicit_field_find(c_ptr(), detail::to_text(name));
            elicit_value one{};
            const outcome usable = to_value(one, choices.emplace_back(), name, index, value);
            if (!usable.ok()) {
                return detail::failure<std::string>(usable);
            }
            borrowed[index] = one;
        }
        elicit_problem problem{};
        auto built = detail::call().build([&](elicit_arena *arena, elicit_report *, auto... rest) {
            return elicit_build_answer(c_ptr(), borrowed.data(), borrowed.size(), arena, &problem,
                                       rest...);
        });
        elicit_field refused{};
        if (built.ok() || problem.reason == ELICIT_REASON_NONE ||
            elicit_field_get(&refused, c_ptr(), problem.field) != ELICIT_OK) {
            return built;
        }
        const std::string message =
            "field \"" + display(detail::to_view(refused.name)) + "\": " + describe(problem);
        return detail::result_of(refusal(built.status(), message, problem),
                                 [&] { return built.allow_unchecked().value(); });
    }

    // For the C functions. It lives as long as this form, a copy of it or one of its answers.
    [[nodiscard]] const elicit_schema *c_ptr() const noexcept {
        return schema_.get();
    }

  private:
    friend detail::access;
    friend class cache;
    friend class request_spec;

    form(std::shared_ptr<const elicit_schema> schema, const elicit_options &settings,
         elicit_text params = {})
        : schema_(std::move(schema)), params_(params), settings_(settings) {
        settings_.cache = nullptr; // Threads share a form, but not a cache
    }

    static result<form> compile_in(detail::call call, std::string_view schema,
                                   const elicit_options &settings) {
        const elicit_options copying = detail::copying(settings);
        const elicit_schema *compiled = nullptr;
        const outcome how = call.read(schema, schema, [&](auto... rest) {
            return elicit_compile(&compiled, detail::to_text(schema), &copying, rest...);
        });
        return detail::result_of(how, [&] { return form(call.share(compiled), settings); });
    }

    // What diagnostics point into: the schema, or the whole message that held it.
    [[nodiscard]] std::string_view text() const {
        return detail::to_view(elicit_schema_text(c_ptr()));
    }

    static std::string describe(const elicit_problem &problem) {
        std::string out;
        if (problem.reason != ELICIT_REASON_NONE) {
            detail::write(out,
                          [&](auto... to) { return elicit_problem_describe(&problem, to...); });
        }
        return out;
    }

    static outcome refusal(elicit_status status, std::string message, const elicit_problem &found) {
        std::shared_ptr<const field_problem> problem;
        if (found.reason != ELICIT_REASON_NONE) {
            problem = std::make_shared<field_problem>(
                field_problem{found.reason, found.cause, found.keyword, found.field,
                              display(detail::to_view(found.limit), ELICIT_PLAIN_NUMBER)});
        }
        return detail::access::make<outcome>(status, std::move(message), nullptr,
                                             std::move(problem));
    }

    [[nodiscard]] std::vector<option> options_of(std::uint32_t index) const {
        std::vector<option> all;
        elicit_option read{};
        for (std::uint32_t i = 0; elicit_option_get(&read, c_ptr(), index, i) == ELICIT_OK; i++) {
            all.emplace_back(detail::to_view(read.value), detail::to_view(read.label));
        }
        return all;
    }

    [[nodiscard]] field to_field(const elicit_field &model, std::uint32_t index) const {
        field out;
        out.name = detail::to_string(model.name);
        out.title = detail::to_optional(model.title);
        out.description = detail::to_optional(model.description);
        out.kind = model.kind;
        out.format = model.format;
        out.required = model.required;
        out.unique_items = model.unique_items;
        out.exclusive_minimum = model.exclusive_minimum;
        out.exclusive_maximum = model.exclusive_maximum;
        out.options = options_of(index);
        out.min_length = model.min_length;
        out.max_length = model.max_length;
        out.min_items = model.min_items;
        out.max_items = model.max_items;
        out.minimum = detail::to_optional(model.minimum);
        out.maximum = detail::to_optional(model.maximum);
        out.multiple_of = detail::to_optional(model.multiple_of);
        out.pattern = detail::to_optional(model.pattern);
        if (model.default_value.kind == ELICIT_VALUE_CHOICES) {
            out.default_choices = detail::choice_values(c_ptr(), index, model.default_value);
        } else if (model.default_value.kind != ELICIT_VALUE_ABSENT) {
            out.default_text = detail::to_string(model.default_value.text);
        }
        return out;
    }

    // The C functions would call a wrong name or kind ELICIT_BAD_ARGUMENT, and not say which.
    outcome to_value(elicit_value &out, std::vector<std::uint32_t> &choices, std::string_view name,
                     std::uint32_t index, const field_value &value) const {
        elicit_field model{};
        if (elicit_field_get(&model, c_ptr(), index) != ELICIT_OK) {
            return detail::field_failure(ELICIT_BAD_ARGUMENT, name, " is not in the form");
        }
        if (!value.suits(model.kind)) {
            return detail::field_failure(ELICIT_BAD_ARGUMENT, name,
                                         " is of another kind than the value that it is given");
        }
        const bool is_list = model.kind == ELICIT_FIELD_MULTIPLE_CHOICE;
        out = value.to_c(is_list ? options_of(index) : std::vector<option>(), choices);
        return detail::outcome_of(ELICIT_OK);
    }

    std::shared_ptr<const elicit_schema> schema_;
    elicit_text params_; // Of the request that held the form, if one did. `schema_` owns them
    elicit_options settings_;
};

// For a host: writes an ElicitResult with no content: a decline, a cancel or URL mode's accept.
inline result<std::string> build_action(elicit_action action) {
    return detail::written([&](auto... buffer) { return elicit_build_action(action, buffer...); });
}

} // namespace elicit

#endif
