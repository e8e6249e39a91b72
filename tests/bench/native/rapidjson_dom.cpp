// RapidJSON on results and messages. The schema and the content are subtrees there, so each
// document is parsed into a DOM.
#include "rapidjson.hpp"

namespace bench {
namespace {

using namespace rapid;
using Value = PooledDom::ValueType;

// An allocator type of this file's own, so that its parser shares no functions with another setup.
struct StackAllocator : Allocator {
    using Allocator::Allocator;
};
using Dom = rapidjson::GenericDocument<Utf8, Allocator, StackAllocator>;

const Value &member(const Value &object, const Value::StringRefType &name) {
    static const Value absent;
    if (!object.IsObject()) {
        return absent;
    }
    const auto found = object.FindMember(Value(name));
    return found == object.MemberEnd() ? absent : found->value;
}

class RapidJsonDom final : public Contestant {
  public:
    explicit RapidJsonDom(const Task &task) : task_(task) {
        compile();
    }

    bool accepts(std::string_view answer) override {
        const bool is_exchange = task_.mode == Mode::exchange;
        if (is_exchange) {
            compile();
        }
        const Dom dom = parsed(answer, answer_pool_);
        const Value &result = is_exchange ? member(dom, "result") : dom;
        return member(result, "action") == Value("accept") &&
               member(result, "content").Accept(validator_.ready(*compiled_));
    }

  private:
    Dom parsed(std::string_view text, Pool &pool) {
        Dom dom(pool.emptied(), dom_stack_bytes, stack_pool_.emptied());
        parse(dom, text);
        return dom;
    }

    void compile() {
        validator_.drop();
        compiled_.reset();
        const Dom dom = parsed(task_.schema, schema_pool_);
        const Value &schema =
            task_.mode == Mode::exchange ? member(member(dom, "params"), "requestedSchema") : dom;
        compiled_.emplace(schema, nullptr, schema_pool_.get());
    }

    Task task_;
    BasicPool<StackAllocator> stack_pool_;
    Pool schema_pool_;
    Pool answer_pool_;
    std::optional<PooledCompiled> compiled_;
    ReusedValidator<PooledCompiled> validator_;
};

} // namespace

std::unique_ptr<Contestant> make_rapidjson_dom(const Task &task) {
    return std::make_unique<RapidJsonDom>(task);
}

} // namespace bench
