// What is timed: one way from the bytes of an answer to a verdict.
#pragma once

#include "documents.hpp"

#include <cstddef>
#include <cstring>
#include <ctime>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

// What a contestant does for each answer.
enum class Mode {
    warm,        // Validates the content against a schema that it compiled once
    cold,        // Compiles the schema, and validates the content
    read,        // Reads an ElicitResult against a schema that it compiled once
    response,    // The same in a JSON-RPC response, as a server does
    form_retry,  // The same in a retry
    exchange,    // Reads a JSON-RPC request, and its response
    repeat,      // The same, with the form kept from an earlier request
    empty_cache, // The same, with a cache that has yet to keep the form
    full_cache,  // The same, with a cache that similar forms have filled
    retry,       // Reads an `input_required` result, and the retry
    repeat_retry // The same, with the form kept
};

inline Mode parse_mode(const std::string &name) {
    const std::map<std::string, Mode> modes{{"warm", Mode::warm},
                                            {"cold", Mode::cold},
                                            {"read", Mode::read},
                                            {"response", Mode::response},
                                            {"form-retry", Mode::form_retry},
                                            {"exchange", Mode::exchange},
                                            {"repeat", Mode::repeat},
                                            {"empty-cache", Mode::empty_cache},
                                            {"full-cache", Mode::full_cache},
                                            {"retry", Mode::retry},
                                            {"repeat-retry", Mode::repeat_retry}};
    const auto found = modes.find(name);
    if (found == modes.end()) {
        throw std::runtime_error("there is no mode " + name);
    }
    return found->second;
}

// The key of the form in `inputRequests`, as in messages.py.
constexpr char input_key[] = "details";

struct Task {
    std::string_view schema; // Or the message that holds it. Borrowed from a Documents
    Mode mode;
    std::size_t longest_answer;
};

inline bool compiles_once(Mode mode) {
    return mode == Mode::warm || mode == Mode::read || mode == Mode::response ||
           mode == Mode::form_retry;
}

inline bool keeps_form(Mode mode) {
    return mode == Mode::repeat || mode == Mode::repeat_retry;
}

inline bool answers_in_retry(Mode mode) {
    return mode == Mode::form_retry || mode == Mode::retry || mode == Mode::repeat_retry;
}

// Where the form starts in a message of the benchmark.
inline std::size_t form_offset(std::string_view message) {
    constexpr std::string_view name = "\"requestedSchema\":";
    const void *const found = memmem(message.data(), message.size(), name.data(), name.size());
    if (found == nullptr) {
        throw std::runtime_error("the message has no requestedSchema");
    }
    const std::size_t end =
        static_cast<std::size_t>(static_cast<const char *>(found) - message.data()) + name.size();
    return message[end] == ' ' ? end + 1 : end;
}

class Contestant {
  public:
    virtual ~Contestant() = default;
    // Throws if there is no verdict, as when memory runs out.
    virtual bool accepts(std::string_view answer) = 0;
};

std::unique_ptr<Contestant> make_libelicit(const Task &task, bool with_report);
std::unique_ptr<Contestant> make_emitted(const Task &task);
std::unique_ptr<Contestant> make_rapidjson(const Task &task);
std::unique_ptr<Contestant> make_rapidjson_dom(const Task &task);
std::unique_ptr<Contestant> make_rapidjson_stock(const Task &task);
std::unique_ptr<Contestant> make_jsmn(const Task &task);
std::unique_ptr<Contestant> make_simdjson(const Task &task);

std::string rapidjson_version();
std::string simdjson_version();

// The most that any answer takes.
struct ArenaBytes {
    std::size_t kept; // Once the calls have returned
    std::size_t peak; // During the calls
};

ArenaBytes measure_arena(const Task &task, const Documents &answers);

// The time that this thread has run, which leaves out what other programs take of its processor.
inline double thread_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// Nanoseconds an answer over `count` of them, drawn anew. Throws unless every verdict is
// `expected`.
inline double time_pass(Contestant &contestant, Documents &answers, std::size_t count,
                        bool expected) {
    answers.shuffle();
    const double start = thread_nanoseconds();
    for (std::size_t i = 0; i < count; i++) {
        const std::string_view answer = answers.all()[i];
        if (contestant.accepts(answer) != expected) {
            throw std::runtime_error((expected ? "wrongly refused " : "wrongly accepted ") +
                                     std::string(answer.substr(0, 200)));
        }
    }
    return (thread_nanoseconds() - start) / static_cast<double>(count);
}

} // namespace bench
