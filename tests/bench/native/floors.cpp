// Parsers that know no schema. They parse each document that a validator would read.
#include "contestant.hpp"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>
#include <simdjson.h>

#include <algorithm>
#include <vector>

namespace bench {
namespace {

class Jsmn final : public Contestant {
  public:
    explicit Jsmn(const Task &task)
        : task_(task), tokens_(std::max(task.schema.size(), task.longest_answer)) {
    }

    bool accepts(std::string_view answer) override {
        return (compiles_once(task_.mode) || parses(task_.schema)) && parses(answer);
    }

  private:
    bool parses(std::string_view text) {
        jsmn_parser parser;
        jsmn_init(&parser);
        return jsmn_parse(&parser, text.data(), text.size(), tokens_.data(),
                          static_cast<unsigned>(tokens_.size())) > 0;
    }

    Task task_;
    std::vector<jsmntok_t> tokens_;
};

class Simdjson final : public Contestant {
  public:
    explicit Simdjson(const Task &task) : task_(task) {
    }

    bool accepts(std::string_view answer) override {
        return (compiles_once(task_.mode) || parses(task_.schema)) && parses(answer);
    }

  private:
    bool parses(std::string_view text) {
        const bool copy_to_pad = false; // Documents has padded it
        return parser_.parse(text.data(), text.size(), copy_to_pad).error() == simdjson::SUCCESS;
    }

    Task task_;
    simdjson::dom::parser parser_;
};

} // namespace

std::unique_ptr<Contestant> make_jsmn(const Task &task) {
    return std::make_unique<Jsmn>(task);
}

std::unique_ptr<Contestant> make_simdjson(const Task &task) {
    return std::make_unique<Simdjson>(task);
}

std::string simdjson_version() {
    return std::to_string(simdjson::SIMDJSON_VERSION_MAJOR) + "." +
           std::to_string(simdjson::SIMDJSON_VERSION_MINOR) + "." +
           std::to_string(simdjson::SIMDJSON_VERSION_REVISION);
}

} // namespace bench
