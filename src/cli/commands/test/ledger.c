/* A run passes only if consent and each rule of each field were judged. The ledger of a form has an
 * entry for each of those that a case has tried. */
#include "case.h"

enum {
    MOST_SUBJECT_BYTES = 300
};

typedef enum doubt_weight {
    WEIGHT_NOTE,         /* Nothing that a run must judge depends on it */
    WEIGHT_STATED,       /* A gap that has been stated for the whole form */
    WEIGHT_GAP_IF_ALONE, /* A gap, unless another case judged the same */
    WEIGHT_GAP           /* The tool may have acted */
} doubt_weight;

static const struct doubt_row {
    doubt_weight weight;
    const char *reason;
    const char *remedy;
} doubt_rows[TEST_DOUBTS] = {
#define DOUBT(id, weight, reason, remedy) [TEST_DOUBT_##id] = {WEIGHT_##weight, reason, remedy},
#include "doubts.def"
#undef DOUBT
};

typedef struct ledger_key {
    uint32_t check;
    uint32_t field;
    uint32_t code;
} ledger_key;

typedef struct ledger_entry {
    cli_entry entry;
    ledger_key key;
    test_doubt doubt; /* The weightiest */
    bool is_judged;
    bool was_taken;
} ledger_entry;

static elicit_text text_of(const ledger_key *key) {
    return (elicit_text){(const char *)key, sizeof *key};
}

static void add_note(test_run *run, const test_case *tried) {
    const struct doubt_row *const row = &doubt_rows[tried->verdict.doubt];
    const elicit_text field = test_field(test_question_of(tried->form), tried->label.field).name;
    cli_buffer text = {0};
    if (tried->verdict.doubt == TEST_DOUBT_MAY_MEAN_NO && field.ptr != NULL) {
        cli_buffer_add_quoted(&text, field);
        cli_buffer_printf(&text, ": ");
    }
    cli_buffer_printf(&text, "%s%s", row->weight == WEIGHT_NOTE ? "" : "some cases, since ",
                      row->reason);
    test_results_note(run->results, "%s", text.bytes);
    cli_buffer_free(&text);
}

void test_ledger_add(test_run *run, const test_case *tried) {
    const test_doubt doubt = tried->verdict.doubt;
    const doubt_weight weight = doubt_rows[doubt].weight;
    /* The fixed cases try all that must be judged, and a valid answer is none of that. */
    const bool is_extra = (test_expects_action(tried) || tried->is_random) && weight != WEIGHT_GAP;
    if (doubt != TEST_NO_DOUBT && weight != WEIGHT_STATED && (weight == WEIGHT_NOTE || is_extra)) {
        add_note(run, tried);
    }
    if (doubt != TEST_NO_DOUBT ? weight <= WEIGHT_STATED || is_extra : test_expects_action(tried)) {
        return;
    }
    const bool has_field = tried->check == TEST_CHECK_INVALID || tried->check == TEST_CHECK_SAYS_NO;
    const ledger_key key = {test_counted_check(tried),
                            has_field ? tried->label.field : ELICIT_NO_INDEX, tried->label.code};
    ledger_entry *entry = cli_table_find(&tried->form->ledger, text_of(&key));
    if (entry == NULL) {
        entry = cli_table_add(&tried->form->ledger, text_of(&key), sizeof *entry);
        entry->key = key;
    }
    entry->doubt = weight > doubt_rows[entry->doubt].weight ? doubt : entry->doubt;
    entry->is_judged |= doubt == TEST_NO_DOUBT;
    entry->was_taken |= tried->verdict.code == CLI_CODE_TOOK_INVALID;
}

bool test_ledger_has(const test_form *form, uint32_t field, elicit_code code) {
    return cli_table_find(&form->ledger, text_of(&(ledger_key){TEST_CHECK_INVALID, field, code})) !=
           NULL;
}

/* Some refusals are no check of the form: code fails on a missing field by accident, an SDK refuses
 * what no form could take, and a tool may ask only whether the person said yes. */
static bool shows_a_check(const test_form *form, const ledger_entry *entry) {
    return !entry->was_taken && entry->key.code != ELICIT_CODE_REQUIRED &&
           entry->key.code != ELICIT_CODE_NULL_VALUE &&
           !test_can_say_no(test_question_of(form), entry->key.field);
}

size_t test_ledger_unchecked_rules(const test_form *form) {
    size_t count = 0;
    CLI_EACH (const ledger_entry, entry, &form->ledger) {
        const bool is_rule =
            entry->key.check == TEST_CHECK_INVALID && entry->key.field != ELICIT_NO_INDEX;
        if (is_rule && shows_a_check(form, entry)) {
            return 0;
        }
        count += is_rule && entry->was_taken;
    }
    return count;
}

static bool is_gap(const ledger_entry *entry) {
    return doubt_rows[entry->doubt].weight == WEIGHT_GAP || !entry->is_judged;
}

/* Names each check, and each field of an invalid answer, once. */
static void add_subject(cli_buffer *subjects, cli_table *named, const test_form *form,
                        ledger_key key) {
    key.field = key.check == TEST_CHECK_INVALID ? key.field : ELICIT_NO_INDEX;
    key.code = 0;
    if (cli_table_find(named, text_of(&key)) != NULL || subjects->length > MOST_SUBJECT_BYTES) {
        return;
    }
    (void)cli_table_add(named, text_of(&key), sizeof(cli_entry));
    cli_buffer_printf(subjects, "%s%s%s", subjects->length > 0 ? ", " : "",
                      test_checks[key.check].name, key.field != ELICIT_NO_INDEX ? " " : "");
    if (key.field != ELICIT_NO_INDEX) {
        cli_buffer_add_quoted(subjects, test_field(test_question_of(form), key.field).name);
    }
    cli_buffer_add(subjects,
                   elicit_string(subjects->length > MOST_SUBJECT_BYTES ? " and more" : ""));
}

static void state_doubt(test_run *run, const test_form *form, test_doubt doubt) {
    const struct doubt_row *const row = &doubt_rows[doubt];
    cli_buffer subjects = {0};
    cli_table named = {0};
    CLI_EACH (const ledger_entry, entry, &form->ledger) {
        if (entry->doubt == doubt && is_gap(entry)) {
            add_subject(&subjects, &named, form, entry->key);
        } else if (entry->doubt == doubt) {
            test_results_note(run->results, "some cases, since %s", row->reason);
        }
    }
    if (subjects.length > 0) {
        if (form->baseline->answered > 1) {
            cli_buffer_printf(&subjects, ", at question %zu", form->position + 1);
        }
        test_results_gap(run->results, "%s: %s; %s", subjects.bytes, row->reason, row->remedy);
        run->lacks_evidence |= doubt == TEST_DOUBT_NO_EVIDENCE;
    }
    cli_buffer_free(&subjects);
    cli_table_free(&named);
}

void test_ledger_close(test_run *run, test_form *form) {
    for (test_doubt doubt = TEST_NO_DOUBT + 1; doubt < TEST_DOUBTS; doubt++) {
        state_doubt(run, form, doubt);
    }
    cli_table_free(&form->ledger);
}
