// A part of <elicit/elicit.hpp>: what a call gives back.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_RESULT_HPP
#define ELICIT_CPP_RESULT_HPP

#include <elicit/write.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace elicit {

namespace detail {

// The one friend of the classes here, for their private constructors.
struct access {
    template <class T, class... Arguments> static T make(Arguments &&...arguments) {
        return T(std::forward<Arguments>(arguments)...);
    }
};

// The `ptr` is never NULL, which to a builder would mean "left out".
inline elicit_text to_text(std::string_view text) {
    return {text.empty() ? "" : text.data(), text.size()};
}

inline elicit_text to_text_or_none(std::string_view text) {
    return text.empty() ? elicit_text{} : to_text(text);
}

inline elicit_text to_optional_text(const std::optional<std::string> &text) {
    return text ? to_text(*text) : elicit_text{};
}

inline std::string to_string(elicit_text text) {
    return text.len != 0 ? std::string(text.ptr, text.len) : std::string();
}

inline std::optional<std::string> to_optional(elicit_text text) {
    return text.ptr != nullptr ? std::optional(to_string(text)) : std::nullopt;
}

// Calls a writer, and again if its output did not fit. `out` is empty if it wrote nothing.
template <class Writer> elicit_status write(std::string &out, const Writer &writer) {
    std::size_t needed = 0;
    out.resize(std::max<std::size_t>(out.capacity(), 256));
    elicit_status status = writer(out.data(), out.size(), &needed);
    if (status == ELICIT_NO_MEMORY && needed > out.size()) {
        out.resize(needed);
        status = writer(out.data(), out.size(), &needed);
    }
    out.resize(status < ELICIT_NO_MEMORY && needed != 0 ? needed - 1 : 0);
    return status;
}

// Diagnostics, with copies of the texts that they point into.
struct report {
    std::vector<elicit_diagnostic> diagnostics;
    std::string document;
    std::string schema;
};

} // namespace detail

// Any bytes, made safe to show as plain text: see elicit_display.
[[nodiscard]] inline std::string display(std::string_view text,
                                         elicit_lines lines = ELICIT_ONE_LINE) {
    std::string out;
    detail::write(out, [&](auto... buffer) {
        return elicit_display(detail::to_text(text), lines, buffer...);
    });
    return out;
}

// Since 1.2.0. Why a field refused a value, for a host that explains it in its own words.
struct field_problem {
    elicit_reason reason{};
    elicit_reason cause{}; // A closer reason, such as the wrong part of a date, if there is one
    elicit_keyword keyword{};
    std::uint32_t field{};
    std::string limit; // Safe to show, and as a person would write it: "1000000" for 1e6
};

// Since 1.2.0. The English for a `cause`, for one that a translation lacks.
[[nodiscard]] inline std::string describe(elicit_reason cause) {
    elicit_problem problem{};
    problem.reason = cause;
    std::string out;
    detail::write(out, [&](auto... to) { return elicit_problem_describe(&problem, to...); });
    return out;
}

// It has the members of elicit_diagnostic: `code`, `cause`, `request`, `field`, `offset` and so on.
class diagnostic : public elicit_diagnostic {
  public:
    // The name of the code, such as "max-length".
    [[nodiscard]] std::string name() const {
        return elicit_explain(code)->name;
    }

    // One line of English that is safe to show, or another part such as ELICIT_PART_POINTER.
    [[nodiscard]] std::string describe(elicit_part part = ELICIT_PART_MESSAGE) const {
        std::string out;
        elicit::detail::write(out, [&](auto... buffer) {
            return elicit_describe(this, part, elicit::detail::to_text(report_->document),
                                   elicit::detail::to_text(report_->schema), buffer...);
        });
        return out;
    }

  private:
    friend class outcome;
    diagnostic(const elicit_diagnostic &found, std::shared_ptr<const elicit::detail::report> report)
        : elicit_diagnostic(found), report_(std::move(report)) {
    }
    std::shared_ptr<const elicit::detail::report> report_;
};

// How a call went. It does not convert to bool, since `if (answer.get<bool>("confirm"))` would read
// as consent.
class [[nodiscard]] outcome {
  public:
    // False for ELICIT_UNCHECKED too. There may be warnings.
    [[nodiscard]] bool ok() const noexcept {
        return status_ == ELICIT_OK;
    }

    [[nodiscard]] elicit_status status() const noexcept {
        return status_;
    }

    // All errors and warnings, in document order. Misuse and a refused value have only a message.
    [[nodiscard]] std::vector<diagnostic> diagnostics() const {
        std::vector<diagnostic> all;
        for (std::size_t i = 0; report_ && i < report_->diagnostics.size(); i++) {
            all.push_back({report_->diagnostics[i], report_});
        }
        return all;
    }

    // Since 1.2.0. Set if form::check() or form::build_answer() refused a value or left it
    // unchecked.
    [[nodiscard]] std::optional<field_problem> problem() const {
        return problem_ ? std::optional(*problem_) : std::nullopt;
    }

    // Since 1.2.0. Whether the document is no JSON only because it ends too early.
    [[nodiscard]] bool is_truncated() const {
        if (status_ != ELICIT_BAD_JSON || !report_) {
            return false;
        }
        elicit_diagnostic first = report_->diagnostics.front();
        elicit_report report = elicit_report_init(&first, 1);
        report.count = 1;
        return elicit_is_truncated(&report, detail::to_text(report_->document));
    }

    // Why the call failed, in one line that is safe to show and has no answer's value; "" if ok().
    [[nodiscard]] std::string message() const {
        if (ok() || !message_.empty()) {
            return ok() ? std::string() : message_;
        }
        for (std::size_t i = 0; report_ && i < report_->diagnostics.size(); i++) {
            const elicit_diagnostic &found = report_->diagnostics[i];
            if (found.severity == ELICIT_SEVERITY_ERROR ||
                (status_ == ELICIT_UNCHECKED && (found.code == ELICIT_CODE_PATTERN_UNCHECKED ||
                                                 found.code == ELICIT_CODE_MISSING_RESPONSE ||
                                                 found.code == ELICIT_CODE_UNKNOWN_REVISION))) {
                return diagnostic(found, report_).describe();
            }
        }
        return elicit_status_name(status_);
    }

    // The failure as the `error` of a JSON-RPC reply, as elicit_build_error writes it; "" if ok().
    // With no diagnostics it is -32602, or -32603 for your own misuse, with message() alone.
    [[nodiscard]] std::string error_json(elicit_revision revision = ELICIT_REVISION_DEFAULT) const {
        std::string out;
        if (!ok() && report_) {
            auto diagnostics = report_->diagnostics;
            elicit_report report = elicit_report_init(diagnostics.data(), diagnostics.size());
            report.count = report.total = diagnostics.size();
            for (const elicit_diagnostic &found : diagnostics) {
                report.errors += found.severity == ELICIT_SEVERITY_ERROR ? 1U : 0U;
            }
            detail::write(out, [&](auto... buffer) {
                return elicit_build_error(&report, detail::to_text(report_->document),
                                          detail::to_text(report_->schema), revision, buffer...);
            });
        }
        if (!ok() && out.empty()) {
            detail::write(out, [&](auto... buffer) {
                return elicit_quote(detail::to_text(message()), buffer...);
            });
            const std::string code = status_ >= ELICIT_NO_MEMORY ? "-32603" : "-32602";
            out = R"({"code":)" + code + R"(,"message":)" + out + "}";
        }
        return out;
    }

  private:
    friend detail::access;
    template <class T> friend class result;
    explicit outcome(elicit_status status, std::string message = {},
                     std::shared_ptr<const detail::report> report = {},
                     std::shared_ptr<const field_problem> problem = {})
        : status_(status), message_(std::move(message)), report_(std::move(report)),
          problem_(std::move(problem)) {
    }
    elicit_status status_;
    std::string message_;
    std::shared_ptr<const detail::report> report_;
    std::shared_ptr<const field_problem> problem_;
};

// What result::value() throws. what() is the failure's message().
class error : public std::runtime_error, public outcome {
  public:
    explicit error(const outcome &failure)
        : std::runtime_error(failure.message()), outcome(failure) {
    }
};

// An outcome and, if it is ok(), a value.
template <class T> class [[nodiscard]] result : public outcome {
  public:
    // Unless ok(), this throws elicit::error, or with -fno-exceptions prints message() and aborts.
    [[nodiscard]] const T &value() const & {
        require();
        return *value_;
    }

    // A temporary gives its value away, so no reference is left to dangle.
    [[nodiscard]] T value() && {
        require();
        return std::move(*value_);
    }

    [[nodiscard]] T value() const && {
        return value();
    }

    // The same result, but ok() if it was ELICIT_UNCHECKED. This is for a host, which may leave a
    // pattern to the server, and not for a server.
    result allow_unchecked() const {
        result allowed = *this;
        allowed.status_ = status_ == ELICIT_UNCHECKED && value_ ? ELICIT_OK : status_;
        return allowed;
    }

  private:
    friend detail::access;
    result(outcome how, std::optional<T> value)
        : outcome(std::move(how)), value_(std::move(value)) {
    }

    void require() const {
        if (!ok()) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
            throw error(*this);
#else
            std::fprintf(stderr, "elicit: value() of a failed result: %s\n", message().c_str());
            std::abort();
#endif
        }
    }

    std::optional<T> value_;
};

namespace detail {

inline outcome outcome_of(elicit_status status, std::string message = {}) {
    return access::make<outcome>(status, std::move(message));
}

// `what` follows the name, as in `field "a" was left out`.
inline outcome field_failure(elicit_status status, std::string_view name, const std::string &what) {
    return outcome_of(status, "field \"" + display(name) + "\"" + what);
}

template <class T> result<T> failure(const outcome &how) {
    return access::make<result<T>>(how, std::nullopt);
}

// `make` is called only for a status that comes with a value.
template <class Make> auto result_of(const outcome &how, const Make &make) {
    using T = decltype(make());
    return how.status() <= ELICIT_UNCHECKED
               ? access::make<result<T>>(how, std::optional<T>(std::in_place, make()))
               : failure<T>(how);
}

// The output of a writer that takes no arena, and so has only a status to say why it failed.
template <class Writer> result<std::string> written(const Writer &writer) {
    std::string out;
    const elicit_status status = write(out, writer);
    return result_of(outcome_of(status, status == ELICIT_BAD_JSON ? "the text is not UTF-8" : ""),
                     [&] { return std::move(out); });
}

} // namespace detail
} // namespace elicit

#endif
