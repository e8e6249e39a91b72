/* Each misuse that workspace.h asserts against traps, and the right use beside it does not. */
#ifndef ELICIT_CHECKED
#define ELICIT_CHECKED /* The workspace is all inline, so any build can test its assertions */
#endif

#include "base/workspace.h"
#include "support/forms.h"

#include <signal.h>

typedef void workspace_use(call_workspace *workspace, bool wrongly);

static void release_marks(call_workspace *workspace, bool wrongly) {
    const scratch_mark outer = workspace_mark(workspace);
    workspace_scratch(workspace, 8);
    const scratch_mark inner = workspace_mark(workspace);
    workspace_release(workspace, wrongly ? outer : inner);
    workspace_release(workspace, wrongly ? inner : outer);
}

static void release_kept_marks(call_workspace *workspace, bool wrongly) {
    const kept_mark outer = workspace_mark_kept(workspace);
    workspace_keep(workspace, 8);
    const kept_mark inner = workspace_mark_kept(workspace);
    workspace_release_kept(workspace, wrongly ? outer : inner);
    workspace_release_kept(workspace, wrongly ? inner : outer);
}

/* The end of an array, which is wrongly no longer the latest kept block. */
static char *start_array(call_workspace *workspace, bool wrongly) {
    char *const array = workspace_keep(workspace, 8);
    assert_non_null(wrongly ? workspace_keep(workspace, 1) : workspace_scratch(workspace, 1));
    return array + 8;
}

static void extend_array(call_workspace *workspace, bool wrongly) {
    workspace_extend(workspace, start_array(workspace, wrongly), 8);
}

static void reserve_for_array(call_workspace *workspace, bool wrongly) {
    workspace_reserve(workspace, start_array(workspace, wrongly), 8);
}

static void commit_to_array(call_workspace *workspace, bool wrongly) {
    char *const end = start_array(workspace, false);
    const size_t reserved = workspace_reserve(workspace, end, 8);
    workspace_commit(workspace, end, reserved, wrongly ? reserved + 1 : reserved);
}

static void read_stack_item(call_workspace *workspace, bool wrongly) {
    scratch_stack stack = workspace_stack(workspace);
    workspace_push(workspace, &stack, 8);
    stack_item(&stack, wrongly ? 1 : 0, 8);
}

static void push_aligned_item(call_workspace *workspace, bool wrongly) {
    scratch_stack stack = workspace_stack(workspace);
    workspace_push(workspace, &stack, wrongly ? 12 : 16);
}

/* Takes scratch, and wrongly pushes before it is released. */
static void push_after_scratch(call_workspace *workspace, scratch_stack *stack, bool wrongly) {
    const scratch_mark mark = workspace_mark(workspace);
    workspace_scratch(workspace, 8);
    if (!wrongly) {
        workspace_release(workspace, mark);
    }
    workspace_push(workspace, stack, 8);
}

static void push_first_item(call_workspace *workspace, bool wrongly) {
    scratch_stack stack = workspace_stack(workspace);
    push_after_scratch(workspace, &stack, wrongly);
}

static void push_later_item(call_workspace *workspace, bool wrongly) {
    scratch_stack stack = workspace_stack(workspace);
    workspace_push(workspace, &stack, 8);
    push_after_scratch(workspace, &stack, wrongly);
}

static sigjmp_buf after_trap;

static void on_trap(int number) {
    siglongjmp(after_trap, number);
}

static bool traps(workspace_use *use, bool wrongly) {
    static char memory[256];
    UNPOISON(memory, sizeof memory);
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    call_workspace workspace = workspace_open(&arena);
    if (sigsetjmp(after_trap, 1) != 0) {
        return true;
    }
    use(&workspace, wrongly);
    return false;
}

static void only_the_misuse_traps(void **state) {
    workspace_use *const use = *(workspace_use **)*state;
    const struct sigaction action = {.sa_handler = on_trap};
    /* Which signal a trap raises depends on the processor. */
    assert_int_equal(sigaction(SIGILL, &action, NULL), 0);
    assert_int_equal(sigaction(SIGTRAP, &action, NULL), 0);
    assert_int_equal(sigaction(SIGFPE, &action, NULL), 0);
    assert_false(traps(use, false));
    assert_true(traps(use, true));
}

#define MISUSE(description, use)                                                                   \
    {                                                                                              \
        description " traps", only_the_misuse_traps, NULL, NULL, &(workspace_use *) {              \
            use                                                                                    \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        MISUSE("releasing marks out of order", release_marks),
        MISUSE("releasing kept marks out of order", release_kept_marks),
        MISUSE("extending an array that is not the latest block", extend_array),
        MISUSE("reserving for an array that is not the latest block", reserve_for_array),
        MISUSE("committing more than was reserved", commit_to_array),
        MISUSE("reading past the end of a stack", read_stack_item),
        MISUSE("pushing an item of an unaligned size", push_aligned_item),
        MISUSE("pushing a first item over other scratch", push_first_item),
        MISUSE("pushing a later item over other scratch", push_later_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
