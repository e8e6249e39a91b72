// Tests of <elicit/elicit.hpp>. They are built twice, with and without exceptions, and are one
// translation unit, since the header takes longer to compile than they do.
#include <elicit/elicit.hpp>
#include <elicit/pcre2.h>

#include <csignal>
#include <limits>
#include <set>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace std::string_literals;
using elicit::form;
using std::nullopt;
using std::optional;
using std::string;
using strings = std::vector<string>;

static int failures;

static void expect(bool holds, const char *what, int line) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: %s\n", __FILE__, line, what);
        failures++;
    }
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

static bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

static bool fails(const elicit::outcome &how, elicit_status status, std::string_view says) {
    const bool holds = !how.ok() && how.status() == status && has(how.message(), says);
    if (!holds) {
        std::fprintf(stderr, "%s: %s\n", elicit_status_name(how.status()), how.message().c_str());
    }
    return holds;
}

// Misuse that must not compile.
static_assert(!std::is_constructible_v<bool, elicit::result<bool>>);
static_assert(!std::is_constructible_v<bool, elicit::response>);
static_assert(!std::is_default_constructible_v<elicit::answer>);
static_assert(!std::is_default_constructible_v<form>);
static_assert(!std::is_constructible_v<elicit::field_value, char>);
static_assert(!std::is_constructible_v<elicit::field_value, const int *>);
static_assert(!std::is_constructible_v<elicit::field_value, std::nullptr_t>);
static_assert(!std::is_reference_v<decltype(form::compile("").value())>);

static form sample() {
    return form::build(
               {
                   elicit::string_field("note").max_length(5),
                   elicit::integer_field("count").default_value(2),
                   elicit::number_field("price"),
                   elicit::boolean_field("sure"),
                   elicit::choice_field("size", {"s", "m"}),
                   elicit::multiple_choice_field("tags", {"a", "b", "c"}).default_value({"c"}),
               })
        .value();
}

// The form and the text are gone when this returns, so ASan sees anything that is borrowed.
static elicit::answer answer_to(const char *content) {
    return sample().read_content(string(content) + string(64, ' ')).value();
}

static void each_setter_reaches_the_schema_and_comes_back() {
    const std::set<string> names = {"a\",\"b", "nul\0"s};
    const form built =
        form::build({
                        elicit::string_field("z")
                            .title("T")
                            .description("")
                            .required()
                            .format(ELICIT_FORMAT_EMAIL)
                            .min_length(3)
                            .max_length(9)
                            .pattern("@"),
                        elicit::number_field("n")
                            .minimum(0.1)
                            .maximum(UINT64_MAX)
                            .multiple_of("0.10")
                            .default_value(1.5F),
                        elicit::boolean_field("b").default_value(false).required(false),
                        elicit::choice_field("c", {{"eu", "Europe"}, "us"}).default_value("us"),
                        elicit::multiple_choice_field("m", names)
                            .min_items(1)
                            .max_items(2)
                            .default_value({"nul\0"s}),
                    })
            .value();
    EXPECT(built.json() ==
           R"({"type":"object","properties":{"z":{"type":"string","title":"T","description":"",)"
           R"("minLength":3,"maxLength":9,"format":"email","pattern":"@"},)"
           R"("n":{"type":"number","minimum":0.1,"maximum":18446744073709551615,"multipleOf":0.10,)"
           R"("default":1.5},"b":{"type":"boolean","default":false},"c":{"type":"string","oneOf":)"
           R"([{"const":"eu","title":"Europe"},{"const":"us","title":"us"}],"default":"us"},)"
           R"("m":{"type":"array","items":{"type":"string","enum":["a\",\"b","nul\u0000"]},)"
           R"("minItems":1,"maxItems":2,"default":["nul\u0000"]}},"required":["z"]})");

    const auto all = built.fields();
    EXPECT(all.size() == 5);
    EXPECT(all[0].name == "z" && all[0].title == "T" && all[0].description == "" &&
           all[0].required);
    EXPECT(all[0].format == ELICIT_FORMAT_EMAIL && all[0].pattern == "@" && !all[0].default_text);
    EXPECT(all[0].min_length == 3 && all[0].max_length == 9 && all[0].options.empty());
    EXPECT(!all[1].title && all[1].minimum == "0.1" && all[1].maximum == "18446744073709551615");
    EXPECT(all[1].multiple_of == "0.10" && all[1].default_text == "1.5");
    EXPECT(all[2].kind == ELICIT_FIELD_BOOLEAN && all[2].default_text == "false" &&
           !all[2].required);
    EXPECT(all[3].options.at(0).value() == "eu" && all[3].options.at(0).label() == "Europe");
    EXPECT(all[4].options.at(0).value() == "a\",\"b" &&
           all[4].default_choices == strings{"nul\0"s});
    EXPECT(all[4].min_items == 1 && all[4].max_items == 2);
}

static void exclusive_bounds_and_unique_items_are_written() {
    const auto open = elicit::number_field("n").exclusive_minimum(0).exclusive_maximum(1);
    const auto tags = elicit::multiple_choice_field("m", {"a"}).unique_items();
    const form built = form::build({open, tags}).value();
    EXPECT(has(built.json(), R"("exclusiveMinimum":0,"exclusiveMaximum":1})"));
    EXPECT(has(built.json(), R"("uniqueItems":true)"));
    const auto all = built.fields();
    EXPECT(all[0].exclusive_minimum && all[0].exclusive_maximum && all[1].unique_items);

    const form closed = form::build({open.minimum(0).maximum(1), tags.unique_items(false)}).value();
    EXPECT(has(closed.json(), R"("minimum":0,"maximum":1})") && !has(closed.json(), "unique"));

    const form none =
        form::build({tags.max_items(0), elicit::string_field("s").max_length(0)}).value();
    EXPECT(has(none.json(), R"("maxItems":0)") && has(none.json(), R"("maxLength":0)"));
}

static void a_spec_that_cannot_be_meant_is_refused() {
    const auto tags = elicit::multiple_choice_field("f", {"a"});
    const struct {
        elicit::field_spec spec;
        elicit_status status;
        const char *says;
    } rows[] = {
        {elicit::choice_field("f", strings{}), ELICIT_BAD_SCHEMA, "no options"},
        {elicit::choice_field("f", {"a", "a"}), ELICIT_BAD_SCHEMA, "twice"},
        {elicit::choice_field("f", {"a"}).default_value("b"), ELICIT_BAD_SCHEMA, "default"},
        {elicit::string_field("f").title("\xff"), ELICIT_BAD_JSON, "UTF-8"},
        {elicit::string_field("f").minimum(1), ELICIT_BAD_ARGUMENT, "no minimum"},
        {elicit::number_field("f").maximum(std::numeric_limits<double>::infinity()),
         ELICIT_BAD_SCHEMA, "maximum"},
        {elicit::number_field("f").minimum({"1", "2"}), ELICIT_BAD_ARGUMENT, "a list"},
        {elicit::integer_field("f").max_length(0), ELICIT_BAD_ARGUMENT, "does not take"},
        {tags.max_items(UINT64_MAX), ELICIT_BAD_ARGUMENT, "too large"},
        {tags.min_items(1).max_items(0), ELICIT_BAD_SCHEMA, "no room"},
        {tags.default_value({"b"}), ELICIT_BAD_ARGUMENT, "not among its options"},
    };
    for (const auto &row : rows) {
        EXPECT(fails(form::build({row.spec}), row.status, row.says));
    }
    EXPECT(fails(form::build({tags}, elicit::options(ELICIT_REVISION_2025_06_18)),
                 ELICIT_BAD_SCHEMA, "2025-06-18"));
}

static void only_an_accept_has_an_answer() {
    const struct {
        const char *json;
        elicit_action action;
    } rows[] = {
        {R"({"action":"accept","content":{"sure":true}})", ELICIT_ACTION_ACCEPT},
        {R"({"jsonrpc":"2.0","id":1,"result":{"action":"accept"}})", ELICIT_ACTION_ACCEPT},
        {R"({"action":"decline","content":{"sure":true}})", ELICIT_ACTION_DECLINE},
        {R"({"action":"cancel"})", ELICIT_ACTION_CANCEL},
        {R"({"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"no"}})", ELICIT_ACTION_NONE},
    };
    for (const auto &row : rows) {
        const auto response = sample().read_response(row.json).value();
        EXPECT(response.action == row.action);
        EXPECT(response.answer.has_value() == (row.action == ELICIT_ACTION_ACCEPT));
    }
    const auto kept = sample().read_response(string(rows[0].json)).value().answer;
    EXPECT(kept->get<bool>("sure").value());
}

static void a_read_gives_the_value_or_says_why_not() {
    const auto full = answer_to(R"({"note":"a\u0000é","count":3e2,"price":21.5,"sure":false,)"
                                R"("size":"m","tags":["c","a"]})");
    EXPECT(full.get<string>("note").value() == "a\0é"s);
    EXPECT(full.get<int>("count").value() == 300 && full.get<string>("count").value() == "3e2");
    EXPECT(full.get<double>("price").value() == 21.5);
    EXPECT(full.get<elicit::fixed<2>>("price").value().units == 2150);
    EXPECT(full.get<optional<bool>>("sure").value() == false);
    EXPECT(full.get<strings>("tags").value() == strings{"c", "a"});
    EXPECT(full.get<string, long, bool>("size", "count", "sure").value() ==
           std::tuple("m"s, 300L, false));
    EXPECT(fails(full.get<std::uint8_t>("count"), ELICIT_LIMIT, R"(field "count" is too large)"));
    EXPECT(fails(full.get<optional<int>>("price"), ELICIT_INVALID, "too many decimals"));
    EXPECT(fails(full.get<optional<int>>("cuont\x1b"), ELICIT_BAD_ARGUMENT,
                 R"("cuont<U+001B>" is not in the form)"));
    EXPECT(fails(full.get<string, bool, int>("note", "size", "x"), ELICIT_BAD_ARGUMENT,
                 R"("size" is of another kind)"));
    EXPECT(fails(full.get<string>("tags"), ELICIT_BAD_ARGUMENT, "another kind"));
    EXPECT(fails(answer_to(R"({"count":-1})").get<std::uint64_t>("count"), ELICIT_LIMIT, "small"));
    EXPECT(fails(answer_to(R"({"count":9223372036854775808})").get<optional<long>>("count"),
                 ELICIT_LIMIT, "large"));

    const auto empty = answer_to("{}");
    EXPECT(empty.get<optional<int>>("count").value() == nullopt);
    EXPECT(fails(empty.get<int>("count"), ELICIT_INVALID, "was left out"));
    EXPECT(fails(empty.get<optional<int>>("note"), ELICIT_BAD_ARGUMENT, "another kind"));
    EXPECT(empty.with_defaults().get<int, strings>("count", "tags").value() ==
           std::tuple(2, strings{"c"}));
    EXPECT(has(empty.get<int>("count").error_json(), R"({"code":-32602,"message":"field \"count)"));
    EXPECT(has(empty.get<int>("cuont").error_json(), R"({"code":-32603,)"));
}

static void diagnostics_outlive_their_texts_and_none_is_dropped() {
    std::vector<elicit::field_spec> many;
    strings options;
    for (int i = 0; i < 3000; i++) {
        many.push_back(elicit::boolean_field("f" + std::to_string(i)).required());
        options.push_back("option " + std::to_string(i));
    }
    many.push_back(elicit::choice_field("last", options));
    const auto missing = form::build(many).value().read_content("{}").diagnostics();
    EXPECT(missing.size() == 3000 && has(missing.back().describe(), "f2999"));

    const auto refused = sample().read_content(R"({"other":1,"note":"too long"})"s);
    const auto found = refused.diagnostics();
    EXPECT(found.size() == 2 && found[0].severity == ELICIT_SEVERITY_WARNING);
    EXPECT(found[1].name() == "max-length" && found[1].describe(ELICIT_PART_POINTER) == "/note");
    EXPECT(refused.message() == found[1].describe() && has(refused.message(), "5"));
    EXPECT(has(refused.error_json(), R"("code":"max-length")"));

    const auto warned = form::build({elicit::string_field("password")});
    EXPECT(warned.ok() && warned.message().empty() && warned.error_json().empty());
    EXPECT(warned.diagnostics().at(0).code == ELICIT_CODE_SECRET_FIELD);
    EXPECT(fails(form::compile({}), ELICIT_BAD_JSON, ""));
}

static void what_was_not_checked_is_not_ok() {
    const auto tag = elicit::string_field("tag").pattern("^v");
    const form blind = form::build({tag}).value();
    const auto read = blind.read_content(R"({"x":1,"tag":"latest"})");
    EXPECT(fails(read, ELICIT_UNCHECKED, "pattern"));
    EXPECT(read.allow_unchecked().value().get<string>("tag").value() == "latest");
    EXPECT(fails(blind.build_answer({{"tag", "v1"}}), ELICIT_UNCHECKED, "tag"));
    EXPECT(has(blind.build_answer({{"tag", "v1"}}).allow_unchecked().value(), R"("tag":"v1")"));

    const form sighted = form::build({tag}, elicit::options(0, elicit_pcre2_match)).value();
    EXPECT(sighted.read_content(R"({"tag":"v1"})").ok());
    EXPECT(fails(sighted.read_content(R"({"tag":"x"})").allow_unchecked(), ELICIT_INVALID, "^v"));
}

static void a_host_checks_and_builds_an_answer() {
    const form asked = sample();
    EXPECT(asked
               .build_answer({{"tags", {"c", "a"}},
                              {"sure", true},
                              {"note", ""},
                              {"price", 0.1},
                              {"count", "7"}})
               .value() ==
           R"({"action":"accept","content":{"note":"","count":7,"price":0.1,"sure":true,)"
           R"("tags":["c","a"]}})");
    EXPECT(has(asked.build_answer({{"tags", {}}}).value(), R"("tags":[])"));
    EXPECT(fails(asked.build_answer({{"note", "too long"}}), ELICIT_INVALID,
                 R"(field "note": Enter at most 5)"));
    EXPECT(fails(asked.build_answer({{"tags", {"z"}}}), ELICIT_INVALID, R"(field "tags")"));
    EXPECT(fails(asked.build_answer({{"nope", 1}}), ELICIT_BAD_ARGUMENT, "not in the form"));
    EXPECT(fails(asked.build_answer({{"note", 1}}), ELICIT_BAD_ARGUMENT, "another kind"));
    EXPECT(asked.check("size", "m").ok() && asked.check("tags", strings{"b"}).ok());
    EXPECT(fails(asked.check("price", "2,5"), ELICIT_INVALID, "point"));
    EXPECT(fails(asked.check("tags", "a"), ELICIT_BAD_ARGUMENT, "another kind"));
    EXPECT(elicit::build_action(ELICIT_ACTION_CANCEL).value() == R"({"action":"cancel"})");
    EXPECT(fails(elicit::build_action(ELICIT_ACTION_NONE), ELICIT_BAD_ARGUMENT, ""));
}

static void a_request_is_written_for_its_client_and_read_back() {
    const auto client =
        elicit::read_client(R"({"elicitation":{}})", elicit::options(ELICIT_REVISION_2025_11_25))
            .value();
    const string message = string(1000, '"');
    const string call =
        elicit::build_request({message, sample()}, client, elicit::quote("a\"").value()).value();
    EXPECT(has(call, R"("id":"a\"")") && has(call, "elicitation/create"));
    const auto read = elicit::read_request(string(call), client).value();
    EXPECT(read.kind == ELICIT_REQUEST_FORM && read.message == message);
    EXPECT(read.form->json() == sample().json());
    EXPECT(fails(read.form->read_content(R"({"note":"too long"})"), ELICIT_INVALID, "5"));

    const auto url = elicit::request_spec::url("Sign in", "https://a.example/x", "e1");
    EXPECT(fails(elicit::build_request(url, client), ELICIT_INVALID, "URL"));
    EXPECT(fails(elicit::build_request(elicit::request_spec::url("", "")), ELICIT_INVALID, "URL"));
    EXPECT(fails(elicit::build_request({"", sample()}, nullopt, "1,\"x\":2"), ELICIT_BAD_JSON, ""));
    const auto link = elicit::read_request(elicit::build_request(url).value()).value();
    EXPECT(!link.form && link.url == "https://a.example/x" && link.host == "a.example");
    EXPECT(fails(elicit::quote("\xff"), ELICIT_BAD_JSON, "UTF-8"));
}

static void a_spec_reads_the_response_to_its_request() {
    const auto url = elicit::request_spec::url("Sign in", "https://a.example/x");
    const auto opened = url.read_response(R"({"action":"accept"})").value();
    EXPECT(opened.action == ELICIT_ACTION_ACCEPT && !opened.answer);
    EXPECT(fails(url.read_response(R"({"action":"yes"})"), ELICIT_INVALID, "action"));
    const auto roots = elicit::request_spec::roots()
                           .read_response(R"({"roots":[{"uri":"file:///srv"}]})")
                           .value()
                           .roots;
    EXPECT(elicit::in_roots(roots, "file:///srv/a") &&
           !elicit::in_roots(roots, "file:///srv/../a"));
    EXPECT(elicit::request_spec("Fill in", sample())
               .read_response(R"({"action":"accept"})")
               .value()
               .answer.has_value());
}

static void a_retry_carries_the_responses_and_the_state() {
    const string sampling = R"({"messages":[],"maxTokens":1})";
    const auto inputs = elicit::read_inputs(elicit::build_inputs(
                                                {{"form", {"Fill in", sample()}},
                                                 {"roots", elicit::request_spec::roots()},
                                                 {"llm", elicit::request_spec::sampling(sampling)}},
                                                "st\"ate", nullopt, "1")
                                                .value())
                            .value();
    const auto requests = inputs.requests();
    EXPECT(requests.size() == 3 && requests[0].key == "form" && requests[2].params == sampling);
    EXPECT(requests[0].form->json() == sample().json() && requests[1].kind == ELICIT_REQUEST_ROOTS);

    const string call = R"({"jsonrpc":"2.0","id":1,"method":"tools/call",)"
                        R"("params":{"name":"t","arguments":{"count":4}}})";
    const string accept = requests[0].form->build_answer({{"count", 5}}).value();
    const auto partial = inputs.build_retry(call, {{"form", accept}}, "2");
    EXPECT(fails(partial, ELICIT_UNCHECKED, "roots"));
    const auto retry = elicit::read_retry(partial.allow_unchecked().value(), "form").value();
    EXPECT(retry.state == "st\"ate" && retry.response == accept &&
           retry.arguments == R"({"count":4})");
    const auto answered = sample().read_response(partial.allow_unchecked().value(), "form").value();
    EXPECT(answered.answer->get<int>("count").value() == 5);
    EXPECT(fails(sample().read_response(call, "form"), ELICIT_UNCHECKED, "response"));
    const auto first = elicit::read_retry(call, "form").value();
    EXPECT(!first.state && !first.response);
    EXPECT(fails(inputs.build_retry(call, {{"from", accept}}, "2"), ELICIT_BAD_ARGUMENT, "key"));
    EXPECT(fails(inputs.build_retry(
                     call, {{"form", R"({"action":"accept","content":{"note":"too long"}})"}}, "2"),
                 ELICIT_INVALID, "5"));
}

static void a_task_is_answered_by_an_update() {
    const auto task =
        elicit::read_inputs(
            R"({"resultType":"complete","taskId":"t1","status":"input_required","ttlMs":null,)"
            R"("createdAt":"2026-08-01T10:00:00Z","lastUpdatedAt":"2026-08-01T10:00:00Z",)"
            R"("inputRequests":{"k":{"method":"roots/list"}}})",
            "tasks/get")
            .value();
    EXPECT(task.task_id() == "t1");
    const string update =
        task.build_task_update({{"k", R"({"roots":[]})"}}, R"({"a":1})", "3").value();
    EXPECT(has(update, "tasks/update") && has(update, R"("taskId":"t1")"));
    EXPECT(has(update, R"("k":{"roots":[]})") && has(update, R"("_meta":{"a":1})"));
}

static void a_host_has_what_it_needs_to_translate() {
    const form asked = form::compile(R"({"type":"object","properties":{)"
                                     R"("n":{"type":"integer","maximum":1e6},)"
                                     R"("d":{"type":"string","format":"date"}}})")
                           .value();
    const auto large = asked.check("n", 2e6).problem();
    EXPECT(large && large->reason == ELICIT_REASON_TOO_LARGE && large->limit == "1000000");
    const auto date = asked.build_answer({{"d", "2030-02-30"}}).problem();
    EXPECT(date && date->field == 1 && date->reason == ELICIT_REASON_NOT_DATE &&
           date->cause == ELICIT_REASON_BAD_DAY);
    EXPECT(!asked.check("n", 1).problem());
    EXPECT(fails(asked.check("n", "25.000"), ELICIT_INVALID, "digits alone"));

    const auto url = elicit::request_spec::url("Sign in", "http://a.example");
    const auto warnings =
        elicit::read_inputs(elicit::build_inputs({{"a", {"Fill in", asked}}, {"b", url}}).value())
            .diagnostics();
    EXPECT(warnings.size() == 1 && warnings[0].request == 1 &&
           elicit::describe(warnings[0].cause) == "This link is not encrypted");
}

static void a_host_writes_no_json_by_hand() {
    elicit_client client{};
    client.revision = ELICIT_REVISION_2025_11_25;
    client.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_ROOTS;
    EXPECT(elicit::build_client(client).value() == R"({"elicitation":{"form":{}},"roots":{}})");
    EXPECT(elicit::read_client(elicit::build_client(client, "a", "1").value()).value().revision ==
           client.revision);

    const string call = elicit::build_request({"Fill in", sample()}, client, "7").value();
    const auto outline = elicit::identify(call).value();
    EXPECT(outline.kind == ELICIT_DOCUMENT_REQUEST && outline.method == "elicitation/create");
    EXPECT(elicit::identify(call.substr(0, 50)).is_truncated() &&
           !elicit::identify("]").is_truncated());
    const auto request = elicit::read_request(string(call)).value();
    const string reply =
        request.build_reply(outline.id, request.form->build_answer({{"count", 5}}).value()).value();
    const auto answer = elicit::read_request(call).value().read_response(reply).value().answer;
    EXPECT(has(reply, R"("id":7)") && answer->get<int>("count").value() == 5);
    EXPECT(fails(request.build_reply("7", R"({"action":"accept","content":{"note":"too long"}})"),
                 ELICIT_INVALID, R"("note" is longer)"));
    EXPECT(has(elicit::build_error_reply("7", elicit::read_request("{}").error_json()).value(),
               R"("error":{"code":-32602)"));
    EXPECT(elicit::build_reply("7", "{}").value() == R"({"jsonrpc":"2.0","id":7,"result":{}})");

    const auto list = elicit::read_request(R"({"method":"roots/list"})").value();
    const auto roots =
        list.read_response(list.build_roots({"file:///srv/data"}, "8").value()).value();
    EXPECT(roots.root_names == strings{""} && elicit::path_in_roots(roots.roots, "/srv/data/a") &&
           !elicit::path_in_roots(roots.roots, "/srv/%64ata"));

    const auto url = elicit::request_spec::url("Sign in", "https://a.example", "e");
    client.capabilities = ELICIT_CAN_URL;
    const auto required = elicit::read_inputs(
        elicit::build_inputs({{"k", url}}, nullopt, client).value(), "", client);
    EXPECT(has(required.value()
                   .build_retry(R"({"id":1,"method":"tools/call","params":{"name":"t"}})", {}, "2")
                   .value(),
               R"("id":2)"));
}

static void a_server_checks_its_client_and_a_whole_retry() {
    elicit_client client{};
    client.capabilities = ELICIT_CAN_FORM;
    EXPECT(elicit::may_ask(client, ELICIT_CAN_FORM).ok());
    EXPECT(has(elicit::may_ask(client, ELICIT_CAN_URL).error_json(), "requiredCapabilities"));
    EXPECT(fails(elicit::may_ask(client, 1U << 31), ELICIT_BAD_ARGUMENT, ""));

    const auto inputs =
        elicit::read_inputs(elicit::build_inputs({{"k", {"Fill in", sample()}}}, "s").value())
            .value();
    const auto request = inputs.requests()[0];
    EXPECT(inputs.state() == "s" && request.needs == ELICIT_CAN_FORM);
    EXPECT(elicit::may_send(client, request).ok());
    client.revision = ELICIT_REVISION_2025_06_18;
    EXPECT(fails(elicit::may_send(client, request), ELICIT_INVALID, R"("tags" is a multiple)"));

    const string retry =
        inputs.build_retry("{}", {{"k", request.form->build_answer({{"count", 3}}).value()}})
            .value();
    EXPECT(inputs.read_responses(retry).value()[0].answer->get<int>("count").value() == 3);
    EXPECT(fails(inputs.read_responses("{}"), ELICIT_INVALID, "requestState"));
    EXPECT(elicit::validate_state("s", retry).ok());
    EXPECT(fails(elicit::validate_state(nullopt, retry), ELICIT_INVALID, "no state"));
}

static int engine_calls;

static elicit_match count_calls(void *context, elicit_text pattern, elicit_text subject,
                                std::uint64_t *work) {
    engine_calls++;
    return elicit_pcre2_match(context, pattern, subject, work);
}

// Compiling this form calls the pattern engine, so the count of calls shows whether it was kept.
static void a_cache_compiles_a_form_once_and_its_forms_outlive_it() {
    const string schema = R"({"type":"object","properties":{"a":{"type":"string","pattern":"x"}}})";
    const string params = R"({"message":"m","requestedSchema":)" + schema + "}";
    const string reply = R"({"resultType":"input_required","inputRequests":{"k":{)"
                         R"("method":"elicitation/create","params":)" +
                         params + "}}}";
    const elicit_options settings = elicit::options(0, count_calls);
    std::vector<form> forms;
    {
        elicit::cache cache;
        EXPECT(cache.read_inputs(reply, {}, {}, settings).ok() && engine_calls > 0);
        engine_calls = 0;
        forms = {cache.compile(schema, settings).value(),
                 cache.read_request(params, {}, settings).value().form.value(),
                 cache.read_inputs(reply, {}, {}, settings).value().requests()[0].form.value()};
        EXPECT(engine_calls == 0);
        EXPECT(cache.compile(schema, settings).diagnostics().size() == 1);
    }
    for (const form &kept : forms) {
        EXPECT(kept.json() == schema);
        EXPECT(kept.read_content(R"({"a":"x"})").ok());
        EXPECT(fails(kept.read_content(R"({"a":"y"})"), ELICIT_INVALID, "pattern"));
        EXPECT(elicit::build_request({"m", kept}).ok());
    }
    EXPECT(elicit::cache(0).compile(schema, settings).ok());
}

static void the_value_of_a_failure_is_never_given() {
    const auto failed = answer_to("{}").get<int>("count");
#ifdef __cpp_exceptions
    string what;
    try {
        what = std::to_string(failed.value());
    } catch (const elicit::error &error) {
        what = error.status() == ELICIT_INVALID ? error.what() : "";
    }
    EXPECT(what == R"(field "count" was left out)");
#else
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        const rlimit no_core{};
        setrlimit(RLIMIT_CORE, &no_core);
        _exit(failed.value());
    }
    EXPECT(waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
           WTERMSIG(status) == SIGABRT);
#endif
}

int main() { // NOLINT(bugprone-exception-escape): it fails the test
    each_setter_reaches_the_schema_and_comes_back();
    exclusive_bounds_and_unique_items_are_written();
    a_spec_that_cannot_be_meant_is_refused();
    only_an_accept_has_an_answer();
    a_read_gives_the_value_or_says_why_not();
    diagnostics_outlive_their_texts_and_none_is_dropped();
    what_was_not_checked_is_not_ok();
    a_host_checks_and_builds_an_answer();
    a_request_is_written_for_its_client_and_read_back();
    a_spec_reads_the_response_to_its_request();
    a_retry_carries_the_responses_and_the_state();
    a_task_is_answered_by_an_update();
    a_host_has_what_it_needs_to_translate();
    a_host_writes_no_json_by_hand();
    a_server_checks_its_client_and_a_whole_retry();
    a_cache_compiles_a_form_once_and_its_forms_outlive_it();
    the_value_of_a_failure_is_never_given();
    return failures != 0 ? 1 : 0;
}
