// RapidJSON on results and messages. The schema and the content are subtrees there, so each
// document is parsed into a DOM.
#include "rapidjson.hpp"

#include <algorithm>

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
        if (keeps_form(task_.mode)) {
            keep_form_text();
        }
    }

    bool accepts(std::string_view answer) override {
        if (keeps_form(task_.mode)) {
            read_around_form();
        } else if (!compiles_once(task_.mode)) {
            compile();
        }
        const Dom dom = parsed(answer, answer_pool_);
        const Value &result =
            answers_in_retry(task_.mode)
                ? member(member(member(dom, "params"), "inputResponses"), input_key)
            : task_.mode == Mode::read ? dom
                                       : member(dom, "result");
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
        compiled_.emplace(compiles_once(task_.mode) ? dom : form_in(dom), nullptr,
                          schema_pool_.get());
    }

    const Value &form_in(const Value &message) const {
        const Value &request =
            answers_in_retry(task_.mode)
                ? member(member(member(message, "result"), "inputRequests"), input_key)
                : message;
        return member(member(request, "params"), "requestedSchema");
    }

    void keep_form_text() {
        const char *const start = task_.schema.data() + form_offset(task_.schema);
        rapidjson::StringStream stream(start);
        PooledDom().ParseStream<rapidjson::kParseStopWhenDoneFlag>(stream);
        form_text_.assign(start, stream.Tell());
        around_form_.resize(task_.schema.size() + 1);
    }

    // Compares the form with the one that is kept, and parses the message with a 0 in its place.
    void read_around_form() {
        const std::string_view message = task_.schema;
        const std::size_t start = form_offset(message);
        if (message.substr(start, form_text_.size()) != form_text_) {
            throw std::runtime_error("the message has another form");
        }
        const std::string_view after = message.substr(start + form_text_.size());
        char *const rest = std::copy_n(message.data(), start, around_form_.data());
        *rest = '0';
        *std::copy(after.begin(), after.end(), rest + 1) = '\0';
        const Dom dom = parsed({around_form_.data(), start + 1 + after.size()}, answer_pool_);
        if (!form_in(dom).IsNumber()) {
            throw std::runtime_error("the form is not where a request has it");
        }
    }

    Task task_;
    std::string form_text_;
    std::string around_form_;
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
