// RapidJSON's SAX schema validator: no DOM for an answer, and pools over buffers that are reused.
//
// RAPIDJSON_SSE2 is not defined, because its string scan copies bytes without checking their
// encoding.
#include "contestant.hpp"

#include <rapidjson/document.h>
#include <rapidjson/reader.h>
#include <rapidjson/schema.h>

#include <optional>
#include <vector>

namespace bench {
namespace {

using Utf8 = rapidjson::UTF8<>;
using Allocator = rapidjson::MemoryPoolAllocator<>;
using Dom = rapidjson::GenericDocument<Utf8, Allocator, Allocator>;
using Schema = rapidjson::GenericSchemaDocument<Dom::ValueType, Allocator>;
using Validator =
    rapidjson::GenericSchemaValidator<Schema, rapidjson::BaseReaderHandler<Utf8>, Allocator>;

constexpr unsigned flags = rapidjson::kParseValidateEncodingFlag;
constexpr std::size_t pool_bytes = std::size_t{4} << 20;
constexpr std::size_t dom_stack_bytes = 1024;

// A pool frees nothing, so a reused validator's grows. It starts afresh while it still fits the
// first-level cache.
constexpr std::size_t most_state_bytes = 8192;

class RapidJson final : public Contestant {
  public:
    explicit RapidJson(const Task &task) : task_(task) {
        compile();
    }

    ~RapidJson() override {
        drop_schema();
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
        return !reader_.Parse<flags>(stream, *validator_).IsError() && validator_->IsValid();
    }

  private:
    void drop_schema() {
        validator_.reset();
        schema_.reset();
        schema_pool_.Clear();
    }

    void compile() {
        drop_schema();
        Dom dom(&schema_pool_, dom_stack_bytes, &schema_pool_);
        if (dom.Parse<flags>(task_.schema.data()).HasParseError()) {
            throw std::runtime_error("RapidJSON cannot parse the schema");
        }
        schema_.emplace(dom, nullptr, &schema_pool_);
        renew_validator();
    }

    void renew_validator() {
        validator_.reset();
        state_pool_.Clear();
        validator_.emplace(*schema_, &state_pool_);
    }

    Task task_;
    std::vector<char> schema_memory_ = std::vector<char>(pool_bytes);
    std::vector<char> state_memory_ = std::vector<char>(pool_bytes);
    Allocator schema_pool_{schema_memory_.data(), schema_memory_.size()};
    Allocator state_pool_{state_memory_.data(), state_memory_.size()};
    std::optional<Schema> schema_;
    std::optional<Validator> validator_;
    rapidjson::Reader reader_; // Keeps its string buffer from one answer to the next
};

} // namespace

std::unique_ptr<Contestant> make_rapidjson(const Task &task) {
    return std::make_unique<RapidJson>(task);
}

std::string rapidjson_version() {
    return RAPIDJSON_VERSION_STRING;
}

} // namespace bench
