// A part of <elicit/elicit.hpp>: a cache of forms, for a program that meets the same forms again.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_CPP_CACHE_HPP
#define ELICIT_CPP_CACHE_HPP

#include <elicit/cpp/host.hpp>

namespace elicit {

// Since 1.2.0. Each member gives what form::compile, read_request or read_inputs gives, but
// compiles a form only the first time: see elicit_cache. One thread uses a cache at a time. What it
// has given may outlive it, and threads may share that.
class cache {
  public:
    explicit cache(std::size_t bytes = std::size_t{256} * 1024)
        : memory_(new unsigned char[bytes]), cache_(elicit_cache_init(memory_.get(), bytes)) {
    }

    // Copies would share their memory, and so would not be safe in two threads.
    cache(const cache &) = delete;
    cache &operator=(const cache &) = delete;
    cache(cache &&) = default;
    cache &operator=(cache &&) = default;
    ~cache() = default;

    result<form> compile(std::string_view schema, const elicit_options &settings = {}) {
        return form::compile_in(detail::call(memory_), schema, with_cache(settings));
    }

    result<request> read_request(std::string_view json,
                                 const std::optional<elicit_client> &client = {},
                                 const elicit_options &settings = {}) {
        return detail::read_request_in(detail::call(memory_), json, client, with_cache(settings));
    }

    result<inputs> read_inputs(std::string_view json, std::string_view method = {},
                               const std::optional<elicit_client> &client = {},
                               const elicit_options &settings = {}) {
        return detail::read_inputs_in(detail::call(memory_), json, method, client,
                                      with_cache(settings));
    }

  private:
    // A cache that has been moved from has no memory, and keeps nothing.
    [[nodiscard]] elicit_options with_cache(elicit_options settings) const {
        settings.cache = memory_ ? cache_ : nullptr;
        return settings;
    }

    std::shared_ptr<unsigned char[]> memory_;
    elicit_cache *cache_;
};

} // namespace elicit

#endif
