// RapidJSON's schema validator, with pools over buffers that are reused.
//
// RAPIDJSON_SSE2 is not defined, because its string scan copies bytes without checking their
// encoding. Each setup has a file of its own: two in one file share functions that gcc then stops
// inlining, which halves the speed of both on long strings.
#pragma once

#include "contestant.hpp"

#include <rapidjson/document.h>
#include <rapidjson/reader.h>
#include <rapidjson/schema.h>

#include <array>
#include <optional>

namespace bench::rapid {

using Utf8 = rapidjson::UTF8<>;
using Allocator = rapidjson::MemoryPoolAllocator<>;

// A type of its own, so that it shares no functions with a Document's reader either.
struct ReaderAllocator : rapidjson::CrtAllocator {};
using AnswerReader = rapidjson::GenericReader<Utf8, Utf8, ReaderAllocator>;

constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag;
constexpr std::size_t pool_bytes = std::size_t{4} << 20;
constexpr std::size_t dom_stack_bytes = 1024;

// A pool frees nothing, so a reused validator's grows. It starts afresh while it still fits the
// first-level cache.
constexpr std::size_t most_state_bytes = 8192;

using PooledDom = rapidjson::GenericDocument<Utf8, Allocator, Allocator>;
using PooledCompiled = rapidjson::GenericSchemaDocument<PooledDom::ValueType, Allocator>;

template <typename PoolAllocator> class BasicPool {
  public:
    PoolAllocator *get() {
        return &allocator_;
    }

    PoolAllocator *emptied() {
        allocator_.Clear();
        return &allocator_;
    }

  private:
    using Memory = std::array<char, pool_bytes>;

    std::unique_ptr<Memory> memory_{new Memory}; // Not zeroed, so only the pages in use are mapped
    PoolAllocator allocator_{memory_->data(), memory_->size()};
};

using Pool = BasicPool<Allocator>;

template <typename Dom> void parse(Dom &dom, std::string_view text) {
    if (dom.template Parse<flags>(text.data()).HasParseError()) {
        throw std::runtime_error("RapidJSON cannot parse " + std::string(text.substr(0, 200)));
    }
}

template <typename Compiled> class ReusedValidator {
  public:
    using Validator =
        rapidjson::GenericSchemaValidator<Compiled, rapidjson::BaseReaderHandler<Utf8>, Allocator>;

    // This must come before the end of the schema that it last validated against.
    void drop() {
        validator_.reset();
    }

    Validator &ready(const Compiled &compiled) {
        if (validator_ && pool_.get()->Size() <= most_state_bytes) {
            validator_->Reset();
            return *validator_;
        }
        drop();
        return validator_.emplace(compiled, pool_.emptied());
    }

  private:
    Pool pool_;
    std::optional<Validator> validator_;
};

// Validates content as it is parsed (SAX), with no DOM.
template <typename Schema> class RapidJson final : public Contestant {
  public:
    explicit RapidJson(const Task &task) : task_(task), compiled_(&schema_.compile(task.schema)) {
    }

    bool accepts(std::string_view answer) override {
        if (task_.mode == Mode::cold) {
            validator_.drop();
            compiled_ = &schema_.compile(task_.schema);
        }
        auto &validator = validator_.ready(*compiled_);
        rapidjson::StringStream stream(answer.data());
        return !reader_.template Parse<flags>(stream, validator).IsError() && validator.IsValid();
    }

  private:
    Task task_;
    Schema schema_;
    const typename Schema::Compiled *compiled_;
    ReusedValidator<typename Schema::Compiled> validator_;
    AnswerReader reader_; // Keeps its string buffer from one answer to the next
};

} // namespace bench::rapid
