#include "rapidjson.hpp"

namespace bench {
namespace {

using namespace rapid;

constexpr std::size_t dom_stack_bytes = 1024;

// The schema's DOM and its compiled form come from one pool, so nothing calls malloc.
class PooledSchema {
  public:
    using Dom = rapidjson::GenericDocument<Utf8, Allocator, Allocator>;
    using Compiled = rapidjson::GenericSchemaDocument<Dom::ValueType, Allocator>;

    const Compiled &compile(std::string_view text) {
        compiled_.reset();
        pool_.Clear();
        Dom dom(&pool_, dom_stack_bytes, &pool_);
        parse_schema(dom, text);
        return compiled_.emplace(dom, nullptr, &pool_);
    }

  private:
    std::vector<char> memory_ = std::vector<char>(pool_bytes);
    Allocator pool_{memory_.data(), memory_.size()};
    std::optional<Compiled> compiled_;
};

} // namespace

std::unique_ptr<Contestant> make_rapidjson(const Task &task) {
    return std::make_unique<RapidJson<PooledSchema>>(task);
}

std::string rapidjson_version() {
    return RAPIDJSON_VERSION_STRING;
}

} // namespace bench
