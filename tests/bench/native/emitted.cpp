// The readers that `mcp-elicit emit` made of the generated workloads' forms.
#include "contestant.hpp"

#include "confirm.h"
#include "contact.h"
#include "text.h"
#include "wide.h"

#include <algorithm>
#include <array>
#include <vector>

namespace bench {
namespace {

template <typename Form>
using ReadFunction = elicit_status(elicit_action *, Form *, elicit_text, elicit_arena *,
                                   elicit_report *);

template <typename Form, ReadFunction<Form> read> class Emitted final : public Contestant {
  public:
    explicit Emitted(std::size_t arena_size)
        : memory_(arena_size), arena_(elicit_arena_init(memory_.data(), memory_.size())) {
    }

    bool accepts(std::string_view answer) override {
        elicit_arena_rewind(&arena_, 0);
        elicit_action action = ELICIT_ACTION_NONE;
        const elicit_status status =
            read(&action, &form_, {answer.data(), answer.size()}, &arena_, &report_);
        if (status != ELICIT_OK && status != ELICIT_INVALID) {
            throw std::runtime_error(std::string("the reader gave ") + elicit_status_name(status));
        }
        return action == ELICIT_ACTION_ACCEPT;
    }

  private:
    std::vector<unsigned char> memory_;
    elicit_arena arena_;
    Form form_{};
    std::array<elicit_diagnostic, 16> diagnostics_{};
    elicit_report report_ = elicit_report_init(diagnostics_.data(), diagnostics_.size());
};

// It tells the workloads apart. Their descriptions vary with the number of answers.
std::string_view required_of(std::string_view schema) {
    return schema.substr(std::min(schema.rfind("\"required\":"), schema.size()));
}

} // namespace

std::unique_ptr<Contestant> make_emitted(const Task &task) {
    const std::size_t bytes = task.longest_answer;
    const auto is_for = [&task](elicit_text schema) {
        return task.mode == Mode::read &&
               required_of(task.schema) == required_of({schema.ptr, schema.len});
    };
    if (is_for(confirm_schema)) {
        return std::make_unique<Emitted<confirm, confirm_read>>(CONFIRM_ARENA_SIZE(bytes));
    }
    if (is_for(contact_schema)) {
        return std::make_unique<Emitted<contact, contact_read>>(CONTACT_ARENA_SIZE(bytes));
    }
    if (is_for(wide_schema)) {
        return std::make_unique<Emitted<wide, wide_read>>(WIDE_ARENA_SIZE(bytes));
    }
    if (is_for(text_schema)) {
        return std::make_unique<Emitted<text, text_read>>(TEXT_ARENA_SIZE(bytes));
    }
    throw std::runtime_error("emitted readers only read results of the generated workloads");
}

} // namespace bench
