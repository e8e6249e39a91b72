// The files of a workload, in memory.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

// The documents of one file: each ends at a NUL or, if the file has none, at a line's end. In
// memory a NUL follows each, for RapidJSON, and padding follows the last, for simdjson.
class Documents {
  public:
    // Throws if the file cannot be read or holds no document.
    explicit Documents(const std::string &path);
    Documents(const Documents &) = delete;
    Documents &operator=(const Documents &) = delete;

    const std::vector<std::string_view> &all() const {
        return views_;
    }
    std::size_t longest() const;

    // A processor's branch predictor learns a thousand small documents that keep their order.
    void shuffle();

  private:
    std::string bytes_;
    std::vector<std::string_view> views_;
    std::mt19937 random_;
};

} // namespace bench
