#include "generate/sample_email.h"

#include "generate/draw.h"
#include "generate/traits.h"

/* Each is a template: `a`, `A`, `9` and `!` stand for a run of lower-case letters, capitals, digits
 * and symbols. A server under test may well send mail, so every domain and address is one that
 * RFC 2606, RFC 3849 or RFC 5737 reserves for examples. */
static const char *const email_local_parts[] = {
    "a",       "a.a",     "a+a",      "a_a",    "a-a",        "o'a",      "Aa",
    "A",       "9",       "a9",       "a.a.a",  "a.a+a-9",    "Aa.Aa9",   "_a",
    "a-",      "!",       "a!a",      "!.!",    "a%a.a",      "a=a",      "\"a\"",
    "\"a a\"", "\"a@a\"", "\"a..a\"", "\".a\"", "\"a\\\"a\"", "\"\\\\\"", "\"(a),:;<>[]\"",
};

/* The same, up to the `|`. */
static const char *const email_domains[] = {
    "|example.com",
    "|example.org",
    "a|.example.net",
    "a|.example",
    "a-a|.example",
    "a.a.a|.example.com",
    "9|.example",
    "9a|.example.org",
    "|EXAMPLE.COM",
    "Aa|.Example",
    "|example",
    "a--a|.example",
    "|xn--bcher-kva.example",
    "|[192.0.2.1]",
    "|[203.0.113.255]",
    "|[IPv6:2001:db8::1]",
    "|[IPv6:2001:DB8:0:0:0:0:0:1]",
    "|[IPv6:2001:db8::192.0.2.1]",
};

static void email_add_run(generator *g, string_sample *sample, elicit_text characters) {
    for (uint32_t count = 1 + elicit_draw(g, 6); count != 0; count--) {
        const char chosen = characters.ptr[elicit_draw(g, (uint32_t)characters.len)];
        elicit_sample_add_point(sample, (unsigned char)chosen);
    }
}

static void email_add_template(generator *g, string_sample *sample, const char *at) {
    for (; *at != '\0' && *at != '|'; at++) {
        switch (*at) {
        case 'a': email_add_run(g, sample, TEXT_OF("abcdefghijklmnopqrstuvwxyz")); break;
        case 'A': email_add_run(g, sample, TEXT_OF("ABCXYZ")); break;
        case '9': email_add_run(g, sample, TEXT_OF("1234567890")); break;
        case '!': email_add_run(g, sample, TEXT_OF("!#$%&'*+-/=?^_`{|}~")); break;
        default: elicit_sample_add_point(sample, (unsigned char)*at);
        }
    }
    elicit_sample_add_literal(sample, *at == '|' ? at + 1 : "");
}

static void email_of_any_length(generator *g, string_sample *sample) {
    const uint32_t locals = (uint32_t)COUNT_OF(email_local_parts);
    const uint32_t domains = (uint32_t)COUNT_OF(email_domains);
    /* A walk varies one side at a time. */
    const uint32_t row = elicit_draw_variant(g, locals + domains);
    email_add_template(g, sample, email_local_parts[row < locals ? row : elicit_draw(g, locals)]);
    elicit_sample_add_point(sample, '@');
    email_add_template(g, sample,
                       email_domains[row < locals ? elicit_draw(g, domains) : row - locals]);
}

void elicit_sample_email(generator *g, string_sample *sample, uint32_t points) {
    if (points == 0) {
        email_of_any_length(g, sample);
        return;
    }
    const char *const ending = points >= SHORTEST_PLAIN_EMAIL ? ".example" : "";
    const uint32_t rest = points - (uint32_t)elicit_string(ending).len;
    const uint32_t local = rest - 2 < LONGEST_LOCAL_PART ? rest - 2 : LONGEST_LOCAL_PART;
    elicit_sample_pad(sample, 'a', local);
    elicit_sample_add_point(sample, '@');
    while (rest - sample->points > LONGEST_LABEL && sample->points < LONGEST_EMAIL) {
        elicit_sample_pad(sample, 'b', sample->points + LONGEST_LABEL - 1);
        elicit_sample_add_point(sample, '.');
    }
    elicit_sample_pad(sample, 'b', rest);
    elicit_sample_add_literal(sample, ending);
}
