// A private part of <elicit/elicit.hpp>: the arena and the report of one call, grown until they
// fit.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_CALL_HPP
#define ELICIT_CPP_CALL_HPP

#include <elicit/cpp/result.hpp>

#include <algorithm>
#include <cstdint>

namespace elicit::detail {

// An arena cannot move, so each call has its own, and to grow it is to call again. What the call
// keeps there lives as long as a pointer from share().
class call {
  public:
    // `parent` is what the call's output borrows, such as the schema of an answer.
    explicit call(std::shared_ptr<const void> parent = {}) : block_(std::make_shared<block>()) {
        block_->parent = std::move(parent);
    }

    // Runs `function(arena, report)`, which reads `document`.
    template <class Function>
    outcome read(std::string_view document, std::string_view schema, const Function &function) {
        return finish(run(document.size(), function), document, schema);
    }

    // Runs `builder(arena, report, buffer, size, needed)`. With no `schema`, the output is its own.
    template <class Builder>
    result<std::string> build(const Builder &builder, std::string_view schema = {}) {
        std::string out;
        const elicit_status status = run(0, [&](elicit_arena *arena, elicit_report *report) {
            return write(out, [&](auto... buffer) { return builder(arena, report, buffer...); });
        });
        return result_of(finish(status, out, schema.empty() ? out : schema),
                         [&] { return std::move(out); });
    }

    template <class T> [[nodiscard]] std::shared_ptr<const T> share(const T *kept) const {
        return {block_, kept};
    }

  private:
    // It starts small, since ELICIT_ARENA_SIZE is for the worst case and a form keeps its arena.
    template <class Function> elicit_status run(std::size_t bytes, const Function &function) {
        std::size_t size = 4096 + 2 * std::min<std::size_t>(bytes, ELICIT_MAX_BYTES);
        for (diagnostics_.resize(8);;) {
            block_->memory.reset();
            block_->memory.reset(new unsigned char[size]);
            elicit_arena arena = elicit_arena_init(block_->memory.get(), size);
            elicit_report report = elicit_report_init(diagnostics_.data(), diagnostics_.size());
            const elicit_status status = function(&arena, &report);
            if (status == ELICIT_NO_MEMORY && size <= SIZE_MAX / 4) {
                size *= 4;
            } else if (report.total > diagnostics_.size()) {
                diagnostics_.resize(report.total);
            } else {
                diagnostics_.resize(report.count);
                return status;
            }
        }
    }

    outcome finish(elicit_status status, std::string_view document, std::string_view schema) {
        std::shared_ptr<const report> found;
        if (!diagnostics_.empty()) {
            found = std::make_shared<report>(
                report{std::move(diagnostics_), std::string(document), std::string(schema)});
        }
        return access::make<outcome>(status, std::string(), std::move(found));
    }

    struct block {
        std::shared_ptr<const void> parent;
        std::unique_ptr<unsigned char[]> memory;
    };
    std::shared_ptr<block> block_;
    std::vector<elicit_diagnostic> diagnostics_;
};

inline std::string_view to_view(elicit_text text) {
    return {text.ptr, text.len};
}

inline elicit_options copying(elicit_options options) {
    options.flags |= ELICIT_COPY;
    return options;
}

} // namespace elicit::detail

#endif
