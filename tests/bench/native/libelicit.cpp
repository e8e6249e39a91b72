// libelicit with default options, or with only a cache, through its public headers.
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

// The message with so many spaces before one of the commas of its form. The form means the same.
std::string similar_to(std::string_view message, std::size_t number) {
    std::vector<std::size_t> commas;
    bool in_string = false;
    std::size_t at = form_offset(message) + 1;
    for (int depth = 1; depth != 0; at++) {
        const char byte = message[at];
        if (in_string) {
            at += byte == '\\' ? 1 : 0;
            in_string = byte != '"';
        } else if (byte == '"') {
            in_string = true;
        } else if (byte == '{' || byte == '}') {
            depth += byte == '{' ? 1 : -1;
        } else if (byte == ',') {
            commas.push_back(at);
        }
    }
    return std::string(message).insert(commas.at(commas.size() - 1 - number % commas.size()),
                                       1 + number / commas.size(), ' ');
}

class Libelicit final : public Contestant {
  public:
    Libelicit(const Task &task, bool with_report)
        : task_(task), memory_(elicit_arena_size(task.schema.size(), task.longest_answer)),
          report_(with_report ? &storage_ : nullptr) {
        if (compiles_once(task_.mode)) {
            compile();
            after_schema_ = elicit_arena_mark(&arena_);
        } else if (task_.mode == Mode::empty_cache) {
            cache_memory_.resize(memory_.size());
        } else if (keeps_form(task_.mode) || task_.mode == Mode::full_cache) {
            prepare_cache();
        }
    }

    bool accepts(std::string_view answer) override {
        switch (task_.mode) {
        case Mode::warm: return validate(text_of(answer));
        case Mode::cold: compile(); return validate(text_of(answer));
        case Mode::read: return read(text_of(answer));
        case Mode::response:
        case Mode::form_retry: return read_for_server(text_of(answer));
        case Mode::empty_cache: empty_cache(cache_memory_.size()); break;
        case Mode::retry:
        case Mode::repeat_retry: return retry(text_of(answer));
        default: break;
        }
        return exchange(text_of(answer));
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

    bool read_for_server(elicit_text json) {
        elicit_arena_rewind(&arena_, after_schema_);
        elicit_response response;
        const elicit_status status =
            task_.mode == Mode::response
                ? elicit_read_form_response(&response, schema_, json, &arena_, report_)
                : elicit_read_form_retry(&response, schema_, json, text_of(input_key), &arena_,
                                         report_);
        return is_valid("reading the response", status) && response.answer != nullptr;
    }

    const elicit_request *read_request(std::string_view json) {
        empty_arena();
        const elicit_request *request = nullptr;
        expect_ok("elicit_read_request", elicit_read_request(&request, text_of(json), nullptr,
                                                             options_, &arena_, report_));
        return request;
    }

    const elicit_inputs *read_inputs() {
        empty_arena();
        const elicit_inputs *inputs = nullptr;
        expect_ok("elicit_read_inputs",
                  elicit_read_inputs(&inputs, text_of(task_.schema), text_of("tools/call"), nullptr,
                                     options_, &arena_, report_));
        return inputs;
    }

    void empty_cache(std::size_t size) {
        with_cache_.cache = elicit_cache_init(cache_memory_.data(), size);
        options_ = &with_cache_;
    }

    // A form that the cache holds takes less of the arena when it comes again.
    bool is_cached() {
        std::array<std::size_t, 2> kept{};
        for (std::size_t &bytes : kept) {
            answers_in_retry(task_.mode) ? (void)read_inputs() : (void)read_request(task_.schema);
            bytes = elicit_arena_mark(&arena_);
        }
        return kept[1] < kept[0];
    }

    void prepare_cache() {
        cache_memory_.resize(std::max(std::size_t{256} * 1024, 32 * task_.schema.size()));
        for (std::size_t size = cache_memory_.size();; size -= 256) {
            empty_cache(size);
            if (keeps_form(task_.mode)) {
                if (!is_cached()) {
                    throw std::runtime_error("the cache did not keep the form");
                }
                return;
            }
            for (std::size_t i = 0; i < size / task_.schema.size(); i++) {
                read_request(similar_to(task_.schema, i));
            }
            // By chance, the form may fit where the longer ones did not.
            if (!is_cached()) {
                return;
            }
        }
    }

    bool exchange(elicit_text json) {
        const elicit_request *const request = read_request(task_.schema);
        elicit_response response;
        return is_valid("elicit_read_response",
                        elicit_read_response(&response, request, json, &arena_, report_)) &&
               response.answer != nullptr;
    }

    bool retry(elicit_text json) {
        const elicit_inputs *const inputs = read_inputs();
        elicit_response response;
        return is_valid(
                   "elicit_read_input_responses",
                   elicit_read_input_responses(&response, 1, inputs, json, &arena_, report_)) &&
               response.answer != nullptr;
    }

    Task task_;
    std::vector<unsigned char> memory_;
    elicit_arena arena_{};
    std::vector<unsigned char> cache_memory_;
    elicit_options with_cache_{};
    const elicit_options *options_ = nullptr;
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
