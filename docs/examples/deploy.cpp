// Asks which of the branches on the command line to deploy, and reads the response from stdin.
#include <elicit/elicit.hpp>
#include <iostream>

int main(int argc, char **argv) try {
    const std::vector fields = {
        elicit::choice_field("branch", std::vector(argv + 1, argv + argc)).required(),
        elicit::integer_field("replicas").minimum(1).maximum(8).required(),
        elicit::number_field("euros").minimum(0).maximum(500).multiple_of("0.01").required(),
        elicit::boolean_field("canary").required(),
        elicit::string_field("owner").format(ELICIT_FORMAT_EMAIL)};
    const auto form = elicit::form::build(fields).value();
    std::cout << elicit::build_request({"What should be deployed?", form}).value() << std::endl;

    std::string line;
    std::getline(std::cin, line);
    if (const auto answer = form.read_response(line).value().answer) { // Only for an accept
        const auto branch = answer->get<std::string>("branch").value();
        const auto replicas = answer->get<int>("replicas").value();
        const auto cents = answer->get<elicit::fixed<2>>("euros").value();
        const auto canary = answer->get<bool>("canary").value();
        const auto owner = answer->get<std::optional<std::string>>("owner").value();
        std::cout << replicas << (canary ? " canaries of " : " of ") << branch << " for "
                  << cents.units << " cents, owned by " << owner.value_or("nobody") << '\n';
    }
} catch (const elicit::error &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
