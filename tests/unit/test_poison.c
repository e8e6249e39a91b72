/* What ASan sees of the arena. The sanitize preset builds this twice: with ELICIT_CHECKED, and
 * without it, as in a program that turns on ASan for itself. */
#include "base/workspace.h"
#include "support/forms.h"

#ifdef ELICIT_ASAN

#include <sys/wait.h>
#include <unistd.h>

static _Alignas(WORKSPACE_ALIGN) char memory[128 * WORKSPACE_POISONED];

/* Whether ASan ends a process that reads the byte. */
static bool read_is_caught(const volatile char *byte) {
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        (void)*byte;
        _exit(0);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    return status != 0;
}

static bool is_poisoned(const char *byte) {
    return __asan_address_is_poisoned(byte) != 0;
}

static void assert_no_poison(size_t start) {
    assert_null(__asan_region_is_poisoned(memory + start, sizeof memory - start));
}

static void free_and_released_memory_is_poisoned_during_a_call(void **state) {
    (void)state;
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    call_workspace workspace = workspace_open(&arena);
    const scratch_mark mark = workspace_mark(&workspace);
    const kept_mark low = workspace_mark_kept(&workspace);
    const char *const kept = workspace_keep(&workspace, 8);
    const char *const scratch = workspace_scratch(&workspace, 8);
    assert_false(read_is_caught(kept + 7) || is_poisoned(scratch));
    assert_true(read_is_caught(kept + 8) && is_poisoned(scratch - 1));
    workspace_release(&workspace, mark);
    workspace_release_kept(&workspace, low);
    assert_true(is_poisoned(kept) && is_poisoned(scratch));
    workspace_close(&workspace, &arena, false);
    assert_no_poison(0);
}

#ifdef ELICIT_CHECKED
static void a_step_from_one_block_into_the_next_is_caught(void **state) {
    (void)state;
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    call_workspace workspace = workspace_open(&arena);
    const char *blocks[2 * 17];
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        const size_t size = i / 2 + 1;
        blocks[i] =
            i % 2 == 0 ? workspace_keep(&workspace, size) : workspace_scratch(&workspace, size);
    }
    for (size_t i = 0; i < LENGTH(blocks); i++) {
        const size_t size = i / 2 + 1;
        assert_false(is_poisoned(blocks[i]) || is_poisoned(blocks[i] + size - 1));
        assert_true(is_poisoned(blocks[i] - 1) && is_poisoned(blocks[i] + size));
    }
    assert_true(read_is_caught(blocks[14] + 8)); /* 8 bytes, so rounding leaves no gap */
    workspace_close(&workspace, &arena, false);
}
#endif

/* With ELICIT_CHECKED, the gaps in what the arena keeps stay poisoned. */
static void assert_given_back(const elicit_arena *arena) {
    assert_no_poison(WORKSPACE_GAP != 0 ? elicit_arena_mark(arena) + 1 : 0);
}

static void make_calls(const growing *form, size_t size) {
    elicit_arena arena = elicit_arena_init(memory + 1, size);
    const elicit_schema *schema = NULL;
    const elicit_answer *answer = NULL;
    elicit_action action = ELICIT_ACTION_NONE;
    const elicit_status status = elicit_compile(&schema, grown(form), NULL, &arena, NULL);
    assert_true(status == ELICIT_OK || (status == ELICIT_NO_MEMORY && size < sizeof memory - 1));
    assert_given_back(&arena);
    elicit_validate(schema, quoted("{'f0':['\\u0061'],'g':1,'h':{}}"), &arena, NULL);
    assert_given_back(&arena);
    elicit_read_result(&action, &answer, schema,
                       quoted("{'action':'accept','content':{'f0':['a']}}"), &arena, NULL);
    assert_given_back(&arena);
    elicit_arena_rewind(&arena, 0);
    assert_no_poison(0);
}

static void a_call_leaves_no_poison_in_the_callers_memory(void **state) {
    (void)state;
    /* The second takes more than WORKSPACE_POISONED at each end of the arena. */
    static const size_t field_counts[] = {1, 1500};
    for (size_t i = 0; i < LENGTH(field_counts); i++) {
        growing form = {0};
        grow(&form, "{'type':'object','properties':{'':{'type':'string'}", 1);
        for (size_t field = 0; field < field_counts[i]; field++) {
            grow_number(&form, ",'f", field,
                        "':{'type':'array','items':{'type':'string','enum':['a','\\n']}}");
        }
        grow(&form, "}}", 1);
        for (size_t size = sizeof memory - 1; size != 0; size = size * 3 / 4) {
            make_calls(&form, size);
        }
        grow_free(&form);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_and_released_memory_is_poisoned_during_a_call),
#ifdef ELICIT_CHECKED
        cmocka_unit_test(a_step_from_one_block_into_the_next_is_caught),
#endif
        cmocka_unit_test(a_call_leaves_no_poison_in_the_callers_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    puts("Skipped: this needs ASan, as in `make sanitize`.");
    return 77;
}

#endif
