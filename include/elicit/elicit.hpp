// libelicit for C++17: build or compile a form, ask, and read typed values.
//
//     const auto form =
//     elicit::form::build({elicit::integer_field("replicas").required()}).value();
//     send(elicit::build_request({"How many replicas?", form}).value());
//     if (const auto answer = form.read_response(receive()).value().answer) {
//         deploy(answer->get<int>("replicas").value());
//     }
//
// These hold for all of it:
//   - Nothing is borrowed. Arguments are only read during the call, and what comes back is a value
//     that owns its memory. Copies of a form or an answer share it, and threads may share them.
//   - A call that can fail gives a `result`. Only `result::value()` throws, apart from `new`, and
//     with -fno-exceptions it aborts instead.
//   - Text is plain UTF-8 unless it is called JSON, and may hold a NUL.
//   - Statuses, flags and other enumerations are those of the C headers.
//
// Include only this header; those in cpp/ are its parts, and `elicit::detail` is private.
//
// SPDX-License-Identifier: MIT
#ifndef ELICIT_ELICIT_HPP
#define ELICIT_ELICIT_HPP

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "elicit.hpp needs C++17 or later. The C headers work from C++11."
#endif

#include <elicit/cpp/answer.hpp>  // answer, response
#include <elicit/cpp/cache.hpp>   // cache
#include <elicit/cpp/field.hpp>   // field_spec, field
#include <elicit/cpp/form.hpp>    // form
#include <elicit/cpp/host.hpp>    // Reading requests, and answering them
#include <elicit/cpp/message.hpp> // Routing messages, and asking
#include <elicit/cpp/result.hpp>  // result, diagnostic, error

#endif
