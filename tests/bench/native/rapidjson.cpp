#include "rapidjson.hpp"

namespace bench {
namespace {

using namespace rapid;

// The schema's DOM and its compiled form come from one pool, so nothing calls malloc.
class PooledSchema {
  public:
    using Compiled = PooledCompiled;

    const Compiled &compile(std::string_view text) {
        compiled_.reset();
        Allocator *const allocator = pool_.emptied();
        PooledDom dom(allocator, dom_stack_bytes, allocator);
        parse(dom, text);
        return compiled_.emplace(dom, nullptr, allocator);
    }

  private:
    Pool pool_;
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
