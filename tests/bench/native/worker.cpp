// Runs the native contestants for run.py. workers.py describes the requests and replies.
#include "contestant.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>
#include <vector>

namespace bench {
namespace {

using Fields = std::vector<std::string>;

Fields split(const std::string &line) {
    Fields fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, '\t');) {
        fields.push_back(field);
    }
    return fields;
}

std::unique_ptr<Contestant> make_contestant(const std::string &name, const Task &task) {
    if (name == "libelicit" || name == "libelicit-report") {
        return make_libelicit(task, name == "libelicit-report");
    }
    if (name == "emitted") {
        return make_emitted(task);
    }
    if (name == "rapidjson") {
        const bool is_content = task.mode == Mode::warm || task.mode == Mode::cold;
        return is_content ? make_rapidjson(task) : make_rapidjson_dom(task);
    }
    if (name == "rapidjson-stock") {
        return make_rapidjson_stock(task);
    }
    if (name == "jsmn") {
        return make_jsmn(task);
    }
    if (name == "simdjson") {
        return make_simdjson(task);
    }
    throw std::runtime_error("there is no contestant " + name);
}

// A pass takes as many answers as fit in 4 ms, so that on a busy machine some pass is undisturbed.
double best_pass(Contestant &contestant, Documents &answers, bool expected, double seconds) {
    const double deadline = thread_nanoseconds() + seconds * 1e9;
    const std::size_t all = answers.all().size();
    const std::size_t fewest = std::min<std::size_t>(all, 8);
    time_pass(contestant, answers, 1, expected); // Brings the contestant into the caches
    const double estimate = time_pass(contestant, answers, fewest, expected);
    const std::size_t count = std::clamp(static_cast<std::size_t>(4e6 / estimate), fewest, all);
    double best = time_pass(contestant, answers, count, expected);
    while (thread_nanoseconds() < deadline) {
        best = std::min(best, time_pass(contestant, answers, count, expected));
    }
    return best;
}

std::string verdicts(Contestant &contestant, const Documents &answers) {
    std::string digits;
    for (const std::string_view answer : answers.all()) {
        digits += contestant.accepts(answer) ? '1' : '0';
    }
    return digits;
}

class Worker {
  public:
    std::string reply(const Fields &request) {
        const std::string &verb = request.at(0);
        if (verb == "versions") {
            return "RapidJSON " + rapidjson_version() + ", simdjson " + simdjson_version();
        }
        Documents &answers = load(request.at(4));
        const Task task{load(request.at(3)).all().front(), parse_mode(request.at(2)),
                        answers.longest()};
        if (verb == "arena") {
            const ArenaBytes bytes = measure_arena(task, answers);
            return std::to_string(bytes.kept) + " " + std::to_string(bytes.peak);
        }
        const auto contestant = make_contestant(request.at(1), task);
        if (verb == "verdicts") {
            return verdicts(*contestant, Documents(request.at(4))); // Never shuffled
        }
        if (verb == "time") {
            return std::to_string(
                best_pass(*contestant, answers, request.at(5) == "1", std::stod(request.at(6))));
        }
        throw std::runtime_error("there is no request " + verb);
    }

  private:
    Documents &load(const std::string &path) {
        return files_.try_emplace(path, path).first->second;
    }

    std::map<std::string, Documents> files_;
};

} // namespace
} // namespace bench

int main() {
    bench::Worker worker;
    for (std::string line; std::getline(std::cin, line);) {
        try {
            const std::string reply = worker.reply(bench::split(line));
            std::cout << "ok\t" << reply << std::endl;
        } catch (const std::exception &error) {
            std::string cause = error.what();
            std::replace(cause.begin(), cause.end(), '\n', ' ');
            std::cout << "error\t" << cause << std::endl;
        }
    }
}
