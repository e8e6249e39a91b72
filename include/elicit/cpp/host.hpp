// A part of <elicit/elicit.hpp>: a host's side of messages, which reads requests and answers them.
//
// An `id` is JSON, such as `7` or what identify() or quote() gives. Given a `client`, a message is
// judged for that client's revision, and fails if it needs a capability that the client did not
// declare.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_HOST_HPP
#define ELICIT_CPP_HOST_HPP

#include <elicit/cpp/message.hpp>

namespace elicit {

// Since 1.2.0. Writes the params of `initialize`, or from 2026-07-28 the `_meta` of each call.
inline result<std::string> build_client(const elicit_client &client, std::string_view name,
                                        std::string_view version) {
    return detail::written([&](auto... buffer) {
        return elicit_build_client(&client, detail::to_text(name), detail::to_text(version),
                                   buffer...);
    });
}

// Since 1.2.0. Writes only the ClientCapabilities, for an SDK that adds the rest.
inline result<std::string> build_client(const elicit_client &client) {
    return detail::written(
        [&](auto... buffer) { return elicit_build_client(&client, {}, {}, buffer...); });
}

namespace detail {

// A request in the arena, and the message that its diagnostics point into.
struct kept_request {
    std::shared_ptr<const elicit_request> request;
    std::shared_ptr<const std::string> message;

    [[nodiscard]] std::string_view text() const {
        return message ? std::string_view(*message) : std::string_view();
    }
};

} // namespace detail

// A request that was read, with the members of elicit_request.
struct request {
    elicit_request_kind kind{};
    std::string key;                  // Its name in `inputRequests`
    std::string params;               // As JSON
    std::string message;              // In either mode; show it through display()
    std::optional<elicit::form> form; // In form mode
    std::string url, host;            // In URL mode: show all of `url`, and mark `host`
    std::string elicitation_id;

    // The rest are since 1.2.0.
    std::uint32_t needs{};       // elicit_capability values, or'ed
    detail::kept_request kept{}; // Private

    // Validates the response to this request, bare or in its reply. A decline is ok() too: test
    // `action`.
    result<response> read_response(std::string_view json) const {
        elicit_response read{};
        detail::call call(kept.request);
        const outcome how = call.read(json, kept.text(), [&](auto... rest) {
            return elicit_read_response(&read, c_ptr(), detail::to_text(json), rest...);
        });
        return detail::result_of(how,
                                 [&] { return detail::to_response(read, c_ptr()->schema, call); });
    }

    // Writes the JSON-RPC reply with the JSON of a result, which must suit this request.
    result<std::string> build_reply(std::string_view id, std::string_view json) const {
        elicit_reply_spec spec{};
        spec.result = detail::to_text(json);
        return detail::build_reply(spec, id, c_ptr(), kept.text());
    }

    // For roots/list: writes its result from file URIs, or with an `id` the whole reply.
    result<std::string> build_roots(const std::vector<std::string> &roots,
                                    std::string_view id = {}) const {
        const std::vector<elicit_root> borrowed = detail::to_roots(roots);
        elicit_reply_spec spec{};
        spec.roots = borrowed.data();
        spec.root_count = borrowed.size();
        return detail::build_reply(spec, id, c_ptr(), kept.text());
    }

    // For the C functions. It lives as long as this request or a copy.
    [[nodiscard]] const elicit_request *c_ptr() const noexcept {
        return kept.request.get();
    }
};

// Since 1.2.0. Whether the client declared all that the request needs, and its revision has all
// that the request uses. If not, the outcome says why.
inline outcome may_send(const elicit_client &client, const request &asked) {
    return detail::permission(asked.kept.text(), [&](elicit_report *report) {
        return elicit_may_send(&client, asked.c_ptr(), report);
    });
}

namespace detail {

inline request to_request(const elicit_request &read, const call &memory,
                          std::shared_ptr<const std::string> message,
                          const elicit_options &settings) {
    request out{read.kind,
                to_string(read.key),
                to_string(read.params),
                to_string(read.message),
                std::nullopt,
                to_string(read.url),
                to_string(read.host),
                to_string(read.elicitation_id),
                read.needs,
                {memory.share(&read), std::move(message)}};
    if (read.schema != nullptr) {
        out.form = access::make<form>(memory.share(read.schema), settings, read.params);
    }
    return out;
}

inline result<request> read_request_in(call memory, std::string_view json,
                                       const std::optional<elicit_client> &client,
                                       const elicit_options &settings) {
    const elicit_options copies = copying(settings);
    const elicit_request *read = nullptr;
    const outcome how = memory.read(json, json, [&](auto... rest) {
        return elicit_read_request(&read, to_text(json), client ? &*client : nullptr, &copies,
                                   rest...);
    });
    return result_of(how, [&] {
        return to_request(*read, memory, std::make_shared<std::string>(json), settings);
    });
}

} // namespace detail

// Checks a request for a form, a URL, sampling or roots, and fails if the request breaks a rule.
inline result<request> read_request(std::string_view json,
                                    const std::optional<elicit_client> &client = {},
                                    const elicit_options &settings = {}) {
    return detail::read_request_in(detail::call(), json, client, settings);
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

    // Since 1.2.0. `requestState`, decoded.
    [[nodiscard]] std::optional<std::string> state() const {
        return inputs_ ? detail::to_optional(inputs_->state) : std::nullopt;
    }

    // Since 1.2.0. Validates a retry or tasks/update: its state or its task, and each response.
    // They come in the order of requests(). One that is missing is ELICIT_RESPONSE_NONE, and in a
    // retry makes the status ELICIT_UNCHECKED.
    result<std::vector<response>> read_responses(std::string_view json) const {
        std::vector<elicit_response> read(requests_.size());
        detail::call call(inputs_);
        const outcome how = call.read(json, text(), [&](auto... rest) {
            return elicit_read_input_responses(read.data(), read.size(), c_ptr(),
                                               detail::to_text(json), rest...);
        });
        return detail::result_of(how, [&] {
            std::vector<response> all;
            all.reserve(read.size());
            for (std::size_t i = 0; i < read.size(); i++) {
                all.push_back(detail::to_response(read[i], inputs_->requests[i]->schema, call));
            }
            return all;
        });
    }

    // Writes `call` again with the echoed state and, by key, the JSON of each response. `call` is
    // the whole call if there is a new `id`, and otherwise its params. A response that is missing
    // makes the status ELICIT_UNCHECKED. After the error -32042 there are no responses.
    result<std::string> build_retry(std::string_view call,
                                    const std::map<std::string, std::string> &responses,
                                    std::string_view id = {}) const {
        elicit_retry_spec spec{};
        spec.call = detail::to_text(call);
        return respond(elicit_build_retry, spec, responses, id);
    }

    // Writes tasks/update with some or all of the responses. `meta` is the JSON of the call's
    // `_meta`, as build_client() writes it.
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
        : inputs_(memory.share(read)), json_(std::make_shared<std::string>(json)) {
        for (std::size_t i = 0; i < read->count; i++) {
            requests_.push_back(detail::to_request(*read->requests[i], memory, json_, settings));
        }
    }

    [[nodiscard]] std::string_view text() const {
        return json_ ? std::string_view(*json_) : std::string_view();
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
        return detail::call().build([&](auto... rest) { return builder(&spec, rest...); }, text());
    }

    std::shared_ptr<const elicit_inputs> inputs_;
    std::shared_ptr<const std::string> json_;
    std::vector<request> requests_;
};

namespace detail {

inline result<inputs> read_inputs_in(call memory, std::string_view json, std::string_view method,
                                     const std::optional<elicit_client> &client,
                                     const elicit_options &settings) {
    const elicit_options copies = copying(settings);
    const elicit_inputs *read = nullptr;
    const outcome how = memory.read(json, json, [&](auto... rest) {
        return elicit_read_inputs(&read, to_text(json), to_text(method),
                                  client ? &*client : nullptr, &copies, rest...);
    });
    return result_of(how, [&] { return access::make<inputs>(read, memory, json, settings); });
}

} // namespace detail

// Checks an `input_required` result, a task or the error -32042, and fails if it or one of its
// requests breaks a rule. `method` is that of the call that it replies to.
inline result<inputs> read_inputs(std::string_view json, std::string_view method = {},
                                  const std::optional<elicit_client> &client = {},
                                  const elicit_options &settings = {}) {
    return detail::read_inputs_in(detail::call(), json, method, client, settings);
}

} // namespace elicit

#endif
