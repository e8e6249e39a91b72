// libelicit with default options, through its public headers.
#include "contestant.hpp"

#include <elicit/message.h>

#include <algorithm>
#include <array>
#include <vector>

namespace bench {
namespace {

elicit_text text_of(std::string_view view) {
    return {view.data(), view.size()};
}

void expect_ok(const char *call, elicit_status status) {
    if (status != ELICIT_OK) {
        throw std::runtime_error(std::string(call) + " gave " + elicit_status_name(status));
    }
}

bool is_valid(const char *call, elicit_status status) {
    if (status == ELICIT_INVALID) {
        return false;
    }
    expect_ok(call, status);
    return true;
}

class Libelicit final : public Contestant {
  public:
    Libelicit(const Task &task, bool with_report)
        : task_(task), memory_(elicit_arena_size(task.schema.size(), task.longest_answer)),
          report_(with_report ? &storage_ : nullptr) {
        if (compiles_once(task_.mode)) {
            compile();
            after_schema_ = elicit_arena_mark(&arena_);
        }
    }

    bool accepts(std::string_view answer) override {
        switch (task_.mode) {
        case Mode::warm: return validate(text_of(answer));
        case Mode::cold: compile(); return validate(text_of(answer));
        case Mode::read: return read(text_of(answer));
        case Mode::exchange: return exchange(text_of(answer));
        default: return retry(text_of(answer));
        }
    }

    ArenaBytes arena_bytes() const {
        return {elicit_arena_mark(&arena_), elicit_arena_peak(&arena_)};
    }

  private:
    void empty_arena() {
        arena_ = elicit_arena_init(memory_.data(), memory_.size());
    }

    void compile() {
        empty_arena();
        expect_ok("elicit_compile",
                  elicit_compile(&schema_, text_of(task_.schema), nullptr, &arena_, report_));
    }

    bool validate(elicit_text content) {
        return is_valid("elicit_validate", elicit_validate(schema_, content, &arena_, report_));
    }

    bool read(elicit_text result) {
        elicit_arena_rewind(&arena_, after_schema_);
        elicit_action action = ELICIT_ACTION_NONE;
        const elicit_answer *answer = nullptr;
        return is_valid("elicit_read_result",
                        elicit_read_result(&action, &answer, schema_, result, &arena_, report_)) &&
               answer != nullptr;
    }

    bool exchange(elicit_text json) {
        empty_arena();
        const elicit_request *request = nullptr;
        expect_ok("elicit_read_request", elicit_read_request(&request, text_of(task_.schema),
                                                             nullptr, nullptr, &arena_, report_));
        elicit_response response;
        return is_valid("elicit_read_response",
                        elicit_read_response(&response, request, json, &arena_, report_)) &&
               response.answer != nullptr;
    }

    bool retry(elicit_text json) {
        empty_arena();
        const elicit_inputs *inputs = nullptr;
        expect_ok("elicit_read_inputs",
                  elicit_read_inputs(&inputs, text_of(task_.schema), text_of("tools/call"), nullptr,
                                     nullptr, &arena_, report_));
        elicit_response response;
        return is_valid(
                   "elicit_read_input_responses",
                   elicit_read_input_responses(&response, 1, inputs, json, &arena_, report_)) &&
               response.answer != nullptr;
    }

    Task task_;
    std::vector<unsigned char> memory_;
    elicit_arena arena_{};
    const elicit_schema *schema_ = nullptr;
    std::size_t after_schema_ = 0;
    std::array<elicit_diagnostic, 16> diagnostics_{};
    elicit_report storage_ = elicit_report_init(diagnostics_.data(), diagnostics_.size());
    elicit_report *report_;
};

} // namespace

std::unique_ptr<Contestant> make_libelicit(const Task &task, bool with_report) {
    return std::make_unique<Libelicit>(task, with_report);
}

ArenaBytes measure_arena(const Task &task, const Documents &answers) {
    Libelicit library(task, true);
    ArenaBytes most{};
    for (const std::string_view answer : answers.all()) {
        library.accepts(answer);
        const ArenaBytes bytes = library.arena_bytes();
        most = {std::max(most.kept, bytes.kept), std::max(most.peak, bytes.peak)};
    }
    return most;
}

} // namespace bench
