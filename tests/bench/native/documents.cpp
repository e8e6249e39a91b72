#include "documents.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::size_t padding = 128;

std::string read_file(const std::string &path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

} // namespace

Documents::Documents(const std::string &path) : bytes_(read_file(path)) {
    if (bytes_.find('\0') == std::string::npos) {
        std::replace(bytes_.begin(), bytes_.end(), '\n', '\0');
    }
    const std::size_t size = bytes_.size();
    bytes_.append(padding, '\0');
    for (std::size_t start = 0; start < size;) {
        const std::string_view document(&bytes_[start]);
        if (!document.empty()) {
            views_.push_back(document);
        }
        start += document.size() + 1;
    }
    if (views_.empty()) {
        throw std::runtime_error(path + " holds no document");
    }
}

std::size_t Documents::longest() const {
    std::size_t most = 0;
    for (const std::string_view document : views_) {
        most = std::max(most, document.size());
    }
    return most;
}

void Documents::shuffle() {
    std::shuffle(views_.begin(), views_.end(), random_);
}

} // namespace bench
