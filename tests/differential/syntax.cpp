// differential_syntax SEED COUNT: the library and simdjson agree on what is JSON. A third of the
// cases count through every short run of tokens; the rest are random documents, most of them
// damaged.
#include <elicit/elicit.h>

#include <simdjson.h>

#include <array>
#include <cstdio>
#include <map>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace std::string_view_literals;

constexpr std::array tokens{"{"sv, "}"sv, "["sv, "]"sv, ","sv, ":"sv, R"("a")"sv, "1"sv};

constexpr std::array scalars{"0"sv,     "-0"sv,   "12"sv,     "-1.50"sv,
                             "1e5"sv,   "2E-3"sv, "0.1e+2"sv, "true"sv,
                             "false"sv, "null"sv, "1e999"sv,  "123456789012345678901234567890"sv};

constexpr std::array characters{"a"sv,
                                " "sv,
                                "plain text that fills a block"sv,
                                R"(\")"sv,
                                R"(\\)"sv,
                                R"(\/)"sv,
                                R"(\n)"sv,
                                R"(\u00e9)"sv,
                                R"(\u0000)"sv,
                                R"(\uD83D\ude00)"sv,
                                "\x7F"sv,
                                "\xC2\x80"sv,
                                "\xE0\xA0\x80"sv,
                                "\xED\x9F\xBF"sv,
                                "\xEF\xBF\xBF"sv,
                                "\xF0\x90\x80\x80"sv,
                                "\xF4\x8F\xBF\xBF"sv,
                                "{[,:]}"sv};

constexpr std::array damage{R"(")"sv,
                            R"(\)"sv,
                            R"(\u)"sv,
                            R"(\x)"sv,
                            R"(\ud800)"sv,
                            R"(\udc00)"sv,
                            "\0"sv,
                            "\n"sv,
                            "\f"sv,
                            "\x1F"sv,
                            "\x80"sv,
                            "\xC0\xAF"sv,
                            "\xE0\x9F\xBF"sv,
                            "\xED\xA0\x80"sv,
                            "\xF0\x8F\xBF\xBF"sv,
                            "\xF4\x90\x80\x80"sv,
                            "\xFF"sv,
                            "0"sv,
                            "."sv,
                            "e"sv,
                            "-"sv,
                            "+"sv,
                            "'"sv,
                            "/**/"sv,
                            "NaN"sv,
                            "tru"sv,
                            " "sv};

class Cases {
  public:
    explicit Cases(uint64_t seed) : random(seed) {
    }

    std::string next() {
        if (below(3) == 0) {
            return run_of_tokens(runs++);
        }
        std::string text = document();
        for (size_t edits = below(3); edits != 0; edits--) {
            edit(text);
        }
        return text;
    }

  private:
    size_t below(size_t bound) {
        return static_cast<size_t>(random() % bound);
    }

    template <size_t Count> std::string_view any(const std::array<std::string_view, Count> &items) {
        return items[below(Count)];
    }

    static std::string run_of_tokens(size_t index) {
        std::string text;
        for (; index != 0; index = (index - 1) / tokens.size()) {
            text += tokens[(index - 1) % tokens.size()];
        }
        return text;
    }

    std::string string() {
        std::string text = "\"";
        for (size_t count = below(below(8) == 0 ? 80 : 4); count != 0; count--) {
            text += any(characters);
        }
        return text + '"';
    }

    std::string scalar() {
        return below(2) == 0 ? string() : std::string(any(scalars));
    }

    std::string space() {
        const size_t count = below(5) == 0 ? 1 + below(3) : 0;
        std::string text(count, " \t\r\n"[below(4)]);
        return text;
    }

    std::string document() {
        std::string text;
        std::string closers;
        const size_t longest = 1 + below(below(8) == 0 ? 40 : 5);
        do {
            text += space();
            if (!closers.empty() && closers.back() == '}') {
                text += string();
                text += space() + ':';
            }
            if (below(closers.size() + 3) < 2 && text.size() < 2000) {
                closers += below(2) == 0 ? '}' : ']';
                text += closers.back() == '}' ? '{' : '[';
                if (below(8) != 0) {
                    continue;
                }
                text += space() + closers.back();
                closers.pop_back();
            } else {
                text += scalar();
            }
            for (text += space(); !closers.empty() && below(longest) == 0; closers.pop_back()) {
                text += closers.back();
            }
            text += closers.empty() ? "" : ",";
        } while (!closers.empty());
        return text;
    }

    void edit(std::string &text) {
        const size_t at = below(text.size() + 1);
        const size_t removed = below(2);
        switch (below(6)) {
        case 0: text.erase(at, below(16) == 0 ? text.size() : 1); break;
        case 1: text.replace(at, removed, 1, static_cast<char>(below(256))); break;
        case 2:
        case 3: text.replace(at, removed, any(tokens)); break;
        default: text.replace(at, removed, any(damage)); break;
        }
    }

    std::mt19937_64 random;
    size_t runs = 0;
};

// Cuts each run of digits outside strings to two, which changes no number's syntax.
std::string with_small_numbers(const std::string &text) {
    std::string out;
    bool in_string = false;
    size_t digits = 0;
    for (size_t i = 0; i < text.size(); i++) {
        digits = !in_string && text[i] >= '0' && text[i] <= '9' ? digits + 1 : 0;
        in_string = in_string != (text[i] == '"');
        const size_t length = in_string && text[i] == '\\' ? 2 : 1;
        out += digits <= 2 ? text.substr(i, length) : "";
        i += length - 1;
    }
    return out;
}

bool repeats_name(simdjson::dom::element root) {
    simdjson::dom::object object;
    std::set<std::string_view> names;
    if (root.get(object) != simdjson::SUCCESS) {
        return false;
    }
    for (const auto member : object) {
        names.insert(member.key);
    }
    return names.size() != object.size();
}

class Judges {
  public:
    Judges() {
        elicit_compile(&schema, elicit_string(R"({"type": "object", "properties": {}})"), nullptr,
                       &arena, nullptr);
    }

    // How the two verdicts relate; nullptr if they differ for no known reason.
    const char *compare(const std::string &text) {
        const elicit_status ours =
            elicit_validate(schema, {text.data(), text.size()}, &arena, nullptr);
        simdjson::dom::element root;
        const bool as_it_is = parser.parse(text).get(root) == simdjson::SUCCESS;
        if (!as_it_is && parser.parse(with_small_numbers(text)).get(root) != simdjson::SUCCESS) {
            return ours == ELICIT_BAD_JSON ? "both refuse" : nullptr;
        }
        if (repeats_name(root)) {
            return ours == ELICIT_BAD_JSON ? "known: simdjson lets a name repeat" : nullptr;
        }
        if (ours != ELICIT_OK && ours != ELICIT_INVALID) {
            return nullptr;
        }
        return as_it_is ? "both accept" : "known: simdjson refuses a number beyond 64 bits";
    }

  private:
    std::vector<char> memory = std::vector<char>(ELICIT_ARENA_SIZE(64, 1 << 20));
    elicit_arena arena = elicit_arena_init(memory.data(), memory.size());
    const elicit_schema *schema = nullptr;
    simdjson::dom::parser parser;
};

void print_escaped(const std::string &text) {
    for (const char byte : text) {
        std::printf(byte >= ' ' && byte <= '~' ? "%c" : "<%02X>", static_cast<unsigned char>(byte));
    }
    std::printf("\n");
}

} // namespace

int main(int argc, char **argv) {
    const uint64_t count = argc == 3 ? std::strtoull(argv[2], nullptr, 10) : 0;
    if (count == 0) {
        std::fprintf(stderr, "usage: %s SEED COUNT\n", argv[0]);
        return 2;
    }
    Cases cases(std::strtoull(argv[1], nullptr, 10));
    Judges judges;
    std::map<std::string, size_t> tally;
    size_t unexplained = 0;
    for (uint64_t i = 0; i < count; i++) {
        const std::string text = cases.next();
        if (const char *const outcome = judges.compare(text)) {
            tally[outcome]++;
        } else if (unexplained++ < 10) {
            print_escaped(text);
        }
    }
    for (const auto &[outcome, times] : tally) {
        std::printf("%9zu  %s\n", times, outcome.c_str());
    }
    std::printf("%9zu  unexplained\n", unexplained);
    return unexplained != 0 ? 1 : 0;
}
