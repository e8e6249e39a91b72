// RapidJSON's SAX schema validator: no DOM for an answer, and pools over buffers that are reused.
//
// RAPIDJSON_SSE2 is not defined, because its string scan copies bytes without checking their
// encoding. Each setup has a file of its own: two in one file share functions that gcc then stops
// inlining, which halves the speed of both on long strings.
#pragma once

#include "contestant.hpp"

#include <rapidjson/document.h>
#include <rapidjson/reader.h>
#include <rapidjson/schema.h>

#include <optional>
#include <vector>

namespace bench::rapid {

using Utf8 = rapidjson::UTF8<>;
using Allocator = rapidjson::MemoryPoolAllocator<>;

// A type of its own, so that it shares no functions with a Document's reader either.
struct ReaderAllocator : rapidjson::CrtAllocator {};
using AnswerReader = rapidjson::GenericReader<Utf8, Utf8, ReaderAllocator>;

constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag;
constexpr std::size_t pool_bytes = std::size_t{4} << 20;

// A pool frees nothing, so a reused validator's grows. It starts afresh while it still fits the
// first-level cache.
constexpr std::size_t most_state_bytes = 8192;

template <typename Dom> void parse_schema(Dom &dom, std::string_view text) {
    if (dom.template Parse<flags>(text.data()).HasParseError()) {
        throw std::runtime_error("RapidJSON cannot parse the schema");
    }
}

template <typename Schema> class RapidJson final : public Contestant {
  public:
    explicit RapidJson(const Task &task) : task_(task) {
        compile();
    }

    bool accepts(std::string_view answer) override {
        if (task_.mode == Mode::cold) {
            compile();
        } else if (state_pool_.Size() > most_state_bytes) {
            renew_validator();
        } else {
            validator_->Reset();
        }
        rapidjson::StringStream stream(answer.data());
        return !reader_.template Parse<flags>(stream, *validator_).IsError() &&
               validator_->IsValid();
    }

  private:
    using Validator =
        rapidjson::GenericSchemaValidator<typename Schema::Compiled,
                                          rapidjson::BaseReaderHandler<Utf8>, Allocator>;

    void compile() {
        validator_.reset();
        compiled_ = &schema_.compile(task_.schema);
        renew_validator();
    }

    void renew_validator() {
        validator_.reset();
        state_pool_.Clear();
        validator_.emplace(*compiled_, &state_pool_);
    }

    Task task_;
    std::vector<char> state_memory_ = std::vector<char>(pool_bytes);
    Allocator state_pool_{state_memory_.data(), state_memory_.size()};
    Schema schema_;
    const typename Schema::Compiled *compiled_ = nullptr;
    std::optional<Validator> validator_;
    AnswerReader reader_; // Keeps its string buffer from one answer to the next
};

} // namespace bench::rapid
