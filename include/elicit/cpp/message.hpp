// A part of <elicit/elicit.hpp>: what both sides do with messages, and a server's side of them.
//
// An `id` is JSON, such as `7` or what quote() gives; with none, a builder leaves the JSON-RPC
// envelope out. Given a `client`, a message is written or judged for that client's revision, and
// fails if it needs a capability that the client did not declare.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_MESSAGE_HPP
#define ELICIT_CPP_MESSAGE_HPP

#include <elicit/cpp/form.hpp>

namespace elicit {

// Text as a JSON string, with its quotes. It fails on text that is not UTF-8.
inline result<std::string> quote(std::string_view text) {
    return detail::written(
        [&](auto... buffer) { return elicit_quote(detail::to_text(text), buffer...); });
}

// Enough to route a message, with the members of elicit_outline. Text that it lacks is empty.
struct outline {
    elicit_document_kind kind{};
    elicit_envelope envelope{};
    elicit_revision revision{};
    std::string version;
    std::string id; // As JSON
    std::string method, target, task_id;
};

// Since 1.2.0. Checks that `json` is JSON, and says what it looks like. A version that this release
// does not know makes the status ELICIT_UNCHECKED.
inline result<outline> identify(std::string_view json, const elicit_options &settings = {}) {
    elicit_outline read{};
    detail::call call;
    const outcome how = call.read(json, json, [&](auto... rest) {
        return elicit_identify(&read, detail::to_text(json), &settings, rest...);
    });
    return detail::result_of(how, [&] {
        return outline{read.kind,
                       read.envelope,
                       read.revision,
                       detail::to_string(read.version),
                       detail::to_string(read.id),
                       detail::to_string(read.method),
                       detail::to_string(read.target),
                       detail::to_string(read.task_id)};
    });
}

namespace detail {

inline result<std::string> build_reply(elicit_reply_spec spec, std::string_view id,
                                       const elicit_request *request = nullptr,
                                       std::string_view schema = {}) {
    spec.id = to_text_or_none(id);
    spec.request = request;
    return call().build([&](auto... rest) { return elicit_build_reply(&spec, rest...); }, schema);
}

// Runs `is_allowed(report)`, which gives no diagnostic if it is misused.
template <class Question> outcome permission(std::string_view text, const Question &is_allowed) {
    return call().read(text, text, [&](elicit_arena *, elicit_report *report) {
        if (is_allowed(report)) {
            return ELICIT_OK;
        }
        return report->total != 0 ? ELICIT_INVALID : ELICIT_BAD_ARGUMENT;
    });
}

} // namespace detail

// Since 1.2.0. Writes the JSON-RPC reply with the JSON of any result.
inline result<std::string> build_reply(std::string_view id, std::string_view json) {
    elicit_reply_spec spec{};
    spec.result = detail::to_text(json);
    return detail::build_reply(spec, id);
}

// Since 1.2.0. Writes the JSON-RPC reply with the JSON of an error, such as error_json() gives.
inline result<std::string> build_error_reply(std::string_view id, std::string_view json) {
    elicit_reply_spec spec{};
    spec.error = detail::to_text(json);
    return detail::build_reply(spec, id);
}

// ---- A server's side ----------------------------------------------------------------------------

// Reads `initialize`, a call whose `_meta` has the capabilities, or a bare ClientCapabilities.
inline result<elicit_client> read_client(std::string_view json,
                                         const elicit_options &settings = {}) {
    elicit_client client{};
    const outcome how = detail::call().read(json, json, [&](auto... rest) {
        return elicit_read_client(&client, detail::to_text(json), &settings, rest...);
    });
    return detail::result_of(how, [&] { return client; });
}

// Since 1.2.0. Whether the client declared, and its revision has, all of `needs`: elicit_capability
// values, or'ed. If not, error_json() says what is missing.
inline outcome may_ask(const elicit_client &client, std::uint32_t needs) {
    return detail::permission(
        {}, [&](elicit_report *report) { return elicit_may_ask(&client, needs, report); });
}

// A request to write.
class request_spec {
  public:
    // In form mode. With no client, it is written for the revision of the form's options.
    request_spec(std::string_view message, const form &asked)
        : kind_(ELICIT_REQUEST_FORM), message_(message), schema_(asked.json()), form_(asked),
          settings_(asked.settings_) {
    }

    // In URL mode. Only 2025-11-25 needs an `elicitation_id`.
    [[nodiscard]] static request_spec url(std::string_view message, std::string_view address,
                                          std::string_view elicitation_id = {}) {
        request_spec spec(ELICIT_REQUEST_URL, {});
        spec.message_ = message;
        spec.url_ = address;
        spec.elicitation_id_ = elicitation_id;
        return spec;
    }

    // `params` is JSON.
    [[nodiscard]] static request_spec sampling(std::string_view params) {
        return {ELICIT_REQUEST_SAMPLING, params};
    }

    [[nodiscard]] static request_spec roots() {
        return {ELICIT_REQUEST_ROOTS, {}};
    }

    // Validates the response to this request, in any mode. A decline is ok() too: test `action`.
    result<response> read_response(std::string_view json) const {
        if (form_) {
            return form_->read_response(json);
        }
        elicit_request_spec borrowed = to_c();
        borrowed.id = detail::to_text("0"); // Only a whole call says which method it is
        const auto sent = detail::call().build([&](auto... rest) {
            return elicit_build_request(&borrowed, nullptr, nullptr, rest...);
        });
        if (!sent.ok()) {
            return detail::failure<response>(sent);
        }
        elicit_response read{};
        detail::call call;
        const outcome how = call.read(json, sent.value(), [&](auto... rest) {
            const elicit_request *request = nullptr;
            const elicit_status status = elicit_read_request(
                &request, detail::to_text(sent.value()), nullptr, nullptr, rest...);
            return status == ELICIT_OK
                       ? elicit_read_response(&read, request, detail::to_text(json), rest...)
                       : status;
        });
        return detail::result_of(how, [&] { return detail::to_response(read, nullptr, call); });
    }

  private:
    friend result<std::string> build_request(const request_spec &spec,
                                             const std::optional<elicit_client> &client,
                                             std::string_view id);
    friend result<std::string>
    build_inputs(const std::vector<std::pair<std::string, request_spec>> &requests,
                 const std::optional<std::string> &state,
                 const std::optional<elicit_client> &client, std::string_view id);

    request_spec(elicit_request_kind kind, std::string_view params) : kind_(kind), params_(params) {
    }

    [[nodiscard]] elicit_request_spec to_c() const {
        elicit_request_spec out{};
        out.kind = kind_;
        out.message = detail::to_optional_text(message_);
        out.schema = detail::to_optional_text(schema_);
        out.url = detail::to_optional_text(url_);
        out.elicitation_id = detail::to_text_or_none(elicitation_id_);
        out.params = detail::to_text_or_none(params_);
        return out;
    }

    elicit_request_kind kind_;
    std::optional<std::string> message_, schema_, url_;
    std::optional<form> form_;
    std::string elicitation_id_, params_;
    elicit_options settings_{};
};

// Writes an elicitation's params, or with an `id` the whole call: see elicit_build_request.
inline result<std::string> build_request(const request_spec &spec,
                                         const std::optional<elicit_client> &client = {},
                                         std::string_view id = {}) {
    elicit_request_spec borrowed = spec.to_c();
    borrowed.id = detail::to_text_or_none(id);
    return detail::call().build([&](auto... rest) {
        return elicit_build_request(&borrowed, client ? &*client : nullptr, &spec.settings_,
                                    rest...);
    });
}

// Writes an `input_required` result with each request under its key, or with an `id` the whole
// reply: see elicit_build_inputs. The client can read and change `state`, so seal it yourself.
inline result<std::string>
build_inputs(const std::vector<std::pair<std::string, request_spec>> &requests,
             const std::optional<std::string> &state = {},
             const std::optional<elicit_client> &client = {}, std::string_view id = {}) {
    std::vector<elicit_request_spec> borrowed;
    elicit_options settings{};
    for (const auto &[key, spec] : requests) {
        borrowed.push_back(spec.to_c());
        borrowed.back().key = detail::to_text(key);
        if (settings.match == nullptr) { // With no engine, each pattern would give a warning
            settings.match = spec.settings_.match;
            settings.match_context = spec.settings_.match_context;
        }
    }
    elicit_inputs_spec spec{};
    spec.id = detail::to_text_or_none(id);
    spec.requests = borrowed.data();
    spec.count = borrowed.size();
    spec.state = detail::to_optional_text(state);
    return detail::call().build([&](auto... rest) {
        return elicit_build_inputs(&spec, client ? &*client : nullptr, &settings, rest...);
    });
}

// What a server that keeps nothing takes from a call. A first call has no state or response.
struct retry {
    std::optional<std::string> state;    // The client can forge it: authenticate it yourself
    std::optional<std::string> response; // Not yet checked: see form::read_response(retry, key)
    std::string arguments;               // As JSON, for form::read_content
};

// `key` names the response, as it named the request in build_inputs().
inline result<retry> read_retry(std::string_view json, std::string_view key,
                                const elicit_options &settings = {}) {
    elicit_retry read{};
    detail::call call;
    const outcome how = call.read(json, json, [&](auto... rest) {
        return elicit_read_retry(&read, detail::to_text(json), detail::to_text(key), &settings,
                                 rest...);
    });
    return detail::result_of(how, [&] {
        return retry{detail::to_optional(read.state), detail::to_optional(read.response),
                     detail::to_string(read.arguments)};
    });
}

// Since 1.2.0. Checks that a call's `requestState` is exactly `issued`, or with nullopt that it has
// none. It does not compare in constant time.
inline outcome validate_state(const std::optional<std::string> &issued, std::string_view json,
                              const elicit_options &settings = {}) {
    return detail::call().read(json, json, [&](auto... rest) {
        return elicit_validate_state(detail::to_optional_text(issued), detail::to_text(json),
                                     &settings, rest...);
    });
}

} // namespace elicit

#endif
