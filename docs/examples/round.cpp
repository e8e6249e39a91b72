// Both ends of one round under 2026-07-28, with no exceptions: a server that keeps nothing asks in
// its reply, and a host calls again with the answer.
#include <elicit/elicit.hpp>
#include <iostream>

static const elicit_client client = {ELICIT_REVISION_2026_07_28, ELICIT_CAN_FORM, {}};

// Gives the result of a call's params, or its error.
static std::string serve(const elicit::form &form, std::string_view params) {
    const auto retry = elicit::read_retry(params, "booking");
    if (!retry.ok()) {
        return retry.error_json();
    }
    if (!retry.value().response) {
        const auto inputs =
            elicit::build_inputs({{"booking", {"Book a room", form}}}, std::nullopt, client);
        return inputs.ok() ? inputs.value() : inputs.error_json();
    }
    const auto response = form.read_response(params, "booking");
    if (!response.ok()) {
        return response.error_json();
    }
    if (!response.value().answer) {
        return R"({"resultType":"complete","content":[],"isError":true})";
    }
    const elicit::answer answer = response.value().answer->with_defaults();
    const auto values = answer.get<std::string, unsigned>("room", "guests");
    if (!values.ok()) {
        return values.error_json();
    }
    const auto &[room, guests] = values.value();
    std::cout << "Booked the " << room << " for " << guests << '\n';
    return R"({"resultType":"complete","content":[]})";
}

// A real host would draw the fields, and ask a person.
static elicit::result<std::string> fill_in(const elicit::form &form) {
    for (const elicit::field &field : form.fields()) {
        std::cout << elicit::display(field.title.value_or(field.name)) << '\n';
        for (const elicit::option &option : field.options) {
            std::cout << "  " << elicit::display(option.label()) << '\n';
        }
    }
    std::cout << form.check("guests", "41").message() << '\n'; // Enter 40 or less
    return form.build_answer({{"room", "roof"}, {"guests", 12}}).allow_unchecked();
}

static std::optional<std::string> call_again(std::string_view params, std::string_view reply) {
    const auto inputs =
        elicit::read_inputs(reply, "tools/call", client, elicit::options(ELICIT_TOLERANT));
    if (!inputs.ok()) {
        return std::nullopt;
    }
    std::map<std::string, std::string> responses;
    for (const elicit::request &request : inputs.value().requests()) {
        const auto response =
            request.form ? fill_in(*request.form) : elicit::build_action(ELICIT_ACTION_DECLINE);
        if (response.ok()) {
            responses[request.key] = response.value();
        }
    }
    const auto retry = inputs.value().build_retry(params, responses).allow_unchecked();
    return retry.ok() ? std::optional(retry.value()) : std::nullopt;
}

int main() {
    const auto form = elicit::form::build({
        elicit::choice_field("room", {{"hall", "Great hall"}, {"roof", "Roof terrace"}})
            .default_value("hall"),
        elicit::integer_field("guests").title("Guests").minimum(1).maximum(40).required(),
    });
    for (const elicit::diagnostic &found : form.diagnostics()) {
        std::cerr << found.name() << ": " << found.describe() << '\n';
    }
    if (!form.ok()) {
        return 1;
    }
    const std::string params = R"({"name":"book"})";
    const auto retry = call_again(params, serve(form.value(), params));
    std::cout << (retry ? serve(form.value(), *retry) : "No retry") << '\n';
}
