#include "rapidjson.hpp"

namespace bench {
namespace {

using namespace rapid;

// Document and SchemaDocument as they come, with their own allocators.
class StockSchema {
  public:
    using Compiled = rapidjson::SchemaDocument;

    const Compiled &compile(std::string_view text) {
        compiled_.reset();
        rapidjson::Document dom;
        parse(dom, text);
        return compiled_.emplace(dom);
    }

  private:
    std::optional<Compiled> compiled_;
};

} // namespace

std::unique_ptr<Contestant> make_rapidjson_stock(const Task &task) {
    return std::make_unique<RapidJson<StockSchema>>(task);
}

} // namespace bench
