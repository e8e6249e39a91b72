// What is timed: one way from the bytes of an answer to a verdict.
#pragma once

#include "documents.hpp"

#include <chrono>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

// Warm prepares the schema once. Cold starts from the schema's bytes for every answer.
enum class Mode {
    warm,
    cold
};

inline Mode parse_mode(const std::string &name) {
    if (name != "warm" && name != "cold") {
        throw std::runtime_error("the mode is warm or cold, not " + name);
    }
    return name == "warm" ? Mode::warm : Mode::cold;
}

struct Task {
    std::string_view schema; // Borrowed from a Documents, like every answer
    Mode mode;
    std::size_t longest_answer;
};

class Contestant {
  public:
    virtual ~Contestant() = default;
    // Throws if there is no verdict, as when memory runs out.
    virtual bool accepts(std::string_view answer) = 0;
};

std::unique_ptr<Contestant> make_libelicit(const Task &task, bool with_report);
std::unique_ptr<Contestant> make_rapidjson(const Task &task);
std::unique_ptr<Contestant> make_rapidjson_stock(const Task &task);
std::unique_ptr<Contestant> make_jsmn(const Task &task);
std::unique_ptr<Contestant> make_simdjson(const Task &task);

std::string rapidjson_version();
std::string simdjson_version();

struct ArenaBytes {
    std::size_t kept; // By the compiled schema
    std::size_t peak; // Over compiling it and validating every answer
};

ArenaBytes measure_arena(const Task &task, Documents &answers);

// Nanoseconds an answer over one pass, in a new order. Throws unless every verdict is `expected`.
inline double time_pass(Contestant &contestant, Documents &answers, bool expected) {
    answers.shuffle();
    const auto start = std::chrono::steady_clock::now();
    for (const std::string_view answer : answers.all()) {
        if (contestant.accepts(answer) != expected) {
            throw std::runtime_error((expected ? "wrongly refused " : "wrongly accepted ") +
                                     std::string(answer.substr(0, 200)));
        }
    }
    const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
    return took.count() / static_cast<double>(answers.all().size());
}

} // namespace bench
