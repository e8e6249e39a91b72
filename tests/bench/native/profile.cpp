// Runs libelicit alone on one cell, for perf and callgrind.
#include "contestant.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <limits>
#include <vector>

#if defined(__x86_64__) && defined(__ELF__)
// The record in libgcc and compiler-rt that __builtin_cpu_supports reads. Compilers inline that
// read, so the layout and the bits are part of the ABI.
struct CpuModel {
    unsigned vendor, type, subtype, features;
};
extern "C" volatile CpuModel cpu_model __asm__("__cpu_model");
#endif

namespace bench {
namespace {

const char *const usage =
    "usage: elicit-profile MODE SCHEMA ANSWERS [PASSES] [--report] [--invalid] [--no-avx2]\n"
    "                      [--emitted]\n"
    "  MODE       such as warm, cold, read, exchange or repeat: see contestant.hpp\n"
    "  SCHEMA     a file with the schema, or with the message that holds it\n"
    "  ANSWERS    a file of documents that each end in a NUL, or of one a line\n"
    "  PASSES     how often to go through the answers (default: for two seconds)\n"
    "  --report   collect diagnostics\n"
    "  --invalid  expect every answer to be refused\n"
    "  --emitted  read with the emitted reader of a generated workload\n"
    "  --no-avx2  make the library choose as on an x86-64 processor without AVX2";

struct Arguments {
    Mode mode;
    std::string schema;
    std::string answers;
    unsigned long passes = 0;
    bool report = false;
    bool invalid = false;
    bool no_avx2 = false;
    bool emitted = false;
};

Arguments parse(const std::vector<std::string> &words) {
    if (words.size() < 3) {
        throw std::runtime_error(std::string("a mode and two files are needed\n") + usage);
    }
    Arguments arguments{parse_mode(words[0]), words[1], words[2]};
    for (auto word = words.begin() + 3; word != words.end(); ++word) {
        if (*word == "--report") {
            arguments.report = true;
        } else if (*word == "--invalid") {
            arguments.invalid = true;
        } else if (*word == "--emitted") {
            arguments.emitted = true;
        } else if (*word == "--no-avx2") {
            arguments.no_avx2 = true;
        } else if (!word->empty() && word->find_first_not_of("0123456789") == std::string::npos) {
            arguments.passes = std::stoul(*word);
        } else {
            throw std::runtime_error("unknown argument " + *word + "\n" + usage);
        }
    }
    return arguments;
}

void hide_avx2() {
#if defined(__x86_64__) && defined(__ELF__)
    const unsigned avx2 = 1U << 10;
    cpu_model.features = cpu_model.features & ~avx2;
#else
    throw std::runtime_error("--no-avx2 needs x86-64 and ELF");
#endif
}

void profile(const Arguments &arguments) {
    using Clock = std::chrono::steady_clock;
    if (arguments.no_avx2) {
        hide_avx2();
    }
    const Documents schema(arguments.schema);
    Documents answers(arguments.answers);
    const Task task{schema.all().front(), arguments.mode, answers.longest()};
    const auto library =
        arguments.emitted ? make_emitted(task) : make_libelicit(task, arguments.report);
    const auto deadline = Clock::now() + std::chrono::seconds(2);
    double best = std::numeric_limits<double>::max();
    unsigned long passes = 0;
    do {
        best =
            std::min(best, time_pass(*library, answers, answers.all().size(), !arguments.invalid));
        ++passes;
    } while (arguments.passes != 0 ? passes < arguments.passes : Clock::now() < deadline);
    std::cout << passes * answers.all().size() << " answers, " << best
              << " ns each in the best pass\n";
}

} // namespace
} // namespace bench

int main(int argc, char **argv) {
    try {
        bench::profile(bench::parse({argv + 1, argv + argc}));
        return 0;
    } catch (const std::exception &error) {
        std::cerr << "elicit-profile: " << error.what() << '\n';
        return 1;
    }
}
