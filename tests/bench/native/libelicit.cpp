// libelicit with default options, through its public header.
#include "contestant.hpp"

#include <elicit/elicit.h>

#include <array>
#include <vector>

namespace bench {
namespace {

[[noreturn]] void fail(const char *call, elicit_status status) {
    throw std::runtime_error(std::string(call) + " gave " + elicit_status_name(status));
}

class Libelicit final : public Contestant {
  public:
    Libelicit(const Task &task, bool with_report)
        : task_(task), memory_(elicit_arena_size(task.schema.size(), task.longest_answer)),
          report_(with_report ? &storage_ : nullptr) {
        if (task_.mode == Mode::warm) {
            compile();
        }
    }

    bool accepts(std::string_view answer) override {
        if (task_.mode == Mode::cold) {
            compile();
        }
        const elicit_status status =
            elicit_validate(schema_, {answer.data(), answer.size()}, &arena_, report_);
        if (status != ELICIT_OK && status != ELICIT_INVALID) {
            fail("elicit_validate", status);
        }
        return status == ELICIT_OK;
    }

    ArenaBytes arena_bytes() const {
        return {elicit_arena_mark(&arena_), elicit_arena_peak(&arena_)};
    }

  private:
    void compile() {
        arena_ = elicit_arena_init(memory_.data(), memory_.size());
        const elicit_status status = elicit_compile(
            &schema_, {task_.schema.data(), task_.schema.size()}, nullptr, &arena_, report_);
        if (status != ELICIT_OK) {
            fail("elicit_compile", status);
        }
    }

    Task task_;
    std::vector<unsigned char> memory_;
    elicit_arena arena_{};
    const elicit_schema *schema_ = nullptr;
    std::array<elicit_diagnostic, 16> diagnostics_{};
    elicit_report storage_ = elicit_report_init(diagnostics_.data(), diagnostics_.size());
    elicit_report *report_;
};

} // namespace

std::unique_ptr<Contestant> make_libelicit(const Task &task, bool with_report) {
    return std::make_unique<Libelicit>(task, with_report);
}

ArenaBytes measure_arena(const Task &task, Documents &answers) {
    Libelicit library({task.schema, Mode::warm, task.longest_answer}, false);
    time_pass(library, answers, true);
    return library.arena_bytes();
}

} // namespace bench
