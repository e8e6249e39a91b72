// A part of <elicit/elicit.hpp>: requests, the replies that ask for input, and retries.
//
// An `id` is JSON, such as `7` or what quote() gives; with none, a builder leaves the JSON-RPC
// envelope out. Given a `client`, a message is written or judged for that client's revision, and
// fails if it needs a capability that the client did not declare.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_MESSAGE_HPP
#define ELICIT_CPP_MESSAGE_HPP

#include <elicit/cpp/form.hpp>
#include <elicit/json.h>

namespace elicit {

// Text as a JSON string, with its quotes. It fails on text that is not UTF-8.
inline result<std::string> quote(std::string_view text) {
    std::string out;
    const elicit_status status = detail::write(
        out, [&](auto... buffer) { return elicit_quote(detail::to_text(text), buffer...); });
    return detail::result_of(detail::outcome_of(status, "the text is not UTF-8"),
                             [&] { return out; });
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

// ---- A host's side ------------------------------------------------------------------------------

// A request that was read, with the members of elicit_request.
struct request {
    elicit_request_kind kind{};
    std::string key;                  // Its name in `inputRequests`
    std::string params;               // As JSON
    std::string message;              // In either mode; show it through display()
    std::optional<elicit::form> form; // In form mode
    std::string url, host;            // In URL mode: show all of `url`, and mark `host`
    std::string elicitation_id;
};

namespace detail {

// `params` has been checked, so it has the member.
inline std::shared_ptr<const std::string> requested_schema(elicit_text params) {
    elicit_json_reader *reader = nullptr;
    elicit_json_value member{};
    call scratch;
    const outcome how = scratch.read(
        {}, {}, [&](auto... rest) { return elicit_json_open(&reader, params, nullptr, rest...); });
    const bool found = how.ok() && elicit_json_find(&member, reader, to_text("requestedSchema"));
    return std::make_shared<std::string>(found ? to_view(member.json) : "");
}

inline request to_request(const elicit_request &read, const call &memory,
                          const elicit_options &settings) {
    request out{
        read.kind,    to_string(read.key), to_string(read.params), to_string(read.message),
        std::nullopt, to_string(read.url), to_string(read.host),   to_string(read.elicitation_id)};
    if (read.schema != nullptr) {
        out.form =
            access::make<form>(memory.share(read.schema), settings, requested_schema(read.params));
    }
    return out;
}

} // namespace detail

// Checks a request for a form, a URL, sampling or roots: see elicit_read_request.
inline result<request> read_request(std::string_view json,
                                    const std::optional<elicit_client> &client = {},
                                    const elicit_options &settings = {}) {
    const elicit_options copying = detail::copying(settings);
    const elicit_request *read = nullptr;
    detail::call call;
    const outcome how = call.read(json, json, [&](auto... rest) {
        return elicit_read_request(&read, detail::to_text(json), client ? &*client : nullptr,
                                   &copying, rest...);
    });
    return detail::result_of(how, [&] { return detail::to_request(*read, call, settings); });
}

// A reply or a task that asks for input, from read_inputs().
class inputs {
  public:
    // In document order.
    [[nodiscard]] std::vector<request> requests() const {
        return requests_;
    }

    // Only if a task asks. The responses then go in build_task_update().
    [[nodiscard]] std::optional<std::string> task_id() const {
        return inputs_ ? detail::to_optional(inputs_->task_id) : std::nullopt;
    }

    // Writes `call` again with the echoed state and, by key, the JSON of each response: see
    // elicit_build_retry. `call` is the whole call if there is a new `id`, and otherwise its
    // params. A response that is missing makes the status ELICIT_UNCHECKED.
    result<std::string> build_retry(std::string_view call,
                                    const std::map<std::string, std::string> &responses,
                                    std::string_view id = {}) const {
        elicit_retry_spec spec{};
        spec.call = detail::to_text(call);
        return respond(elicit_build_retry, spec, responses, id);
    }

    // Writes tasks/update with some or all of the responses: see elicit_build_task_update. `meta`
    // is the JSON of the call's `_meta`.
    result<std::string> build_task_update(const std::map<std::string, std::string> &responses,
                                          std::string_view meta = {},
                                          std::string_view id = {}) const {
        elicit_task_update_spec spec{};
        spec.meta = detail::to_text_or_none(meta);
        return respond(elicit_build_task_update, spec, responses, id);
    }

    // For the C functions. It lives as long as this object or a copy.
    [[nodiscard]] const elicit_inputs *c_ptr() const noexcept {
        return inputs_.get();
    }

  private:
    friend detail::access;
    inputs(const elicit_inputs *read, const detail::call &memory, std::string_view json,
           const elicit_options &settings)
        : inputs_(memory.share(read)), json_(json) {
        for (std::size_t i = 0; i < read->count; i++) {
            requests_.push_back(detail::to_request(*read->requests[i], memory, settings));
        }
    }

    template <class Builder, class Spec>
    result<std::string> respond(Builder builder, Spec spec,
                                const std::map<std::string, std::string> &responses,
                                std::string_view id) const {
        std::vector<elicit_text> borrowed;
        std::size_t used = 0;
        for (const request &each : requests_) {
            const auto found = responses.find(each.key);
            used += found != responses.end() ? 1U : 0U;
            borrowed.push_back(found != responses.end() ? detail::to_text(found->second)
                                                        : elicit_text{});
        }
        if (used < responses.size()) {
            return detail::failure<std::string>(detail::outcome_of(
                ELICIT_BAD_ARGUMENT, "a response has a key that no request has"));
        }
        spec.id = detail::to_text_or_none(id);
        spec.inputs = c_ptr();
        spec.responses = borrowed.data();
        spec.count = borrowed.size();
        return detail::call().build([&](auto... rest) { return builder(&spec, rest...); }, json_);
    }

    std::shared_ptr<const elicit_inputs> inputs_;
    std::string json_;
    std::vector<request> requests_;
};

// Checks an `input_required` result, a task or the error -32042: see elicit_read_inputs. `method`
// is that of the call that it replies to.
inline result<inputs> read_inputs(std::string_view json, std::string_view method = {},
                                  const std::optional<elicit_client> &client = {},
                                  const elicit_options &settings = {}) {
    const elicit_options copying = detail::copying(settings);
    const elicit_inputs *read = nullptr;
    detail::call call;
    const outcome how = call.read(json, json, [&](auto... rest) {
        return elicit_read_inputs(&read, detail::to_text(json), detail::to_text(method),
                                  client ? &*client : nullptr, &copying, rest...);
    });
    return detail::result_of(
        how, [&] { return detail::access::make<inputs>(read, call, json, settings); });
}

} // namespace elicit

#endif
