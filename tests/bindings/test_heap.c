/* The arenas and buffers that the command and the bindings share. */
#include "heap/heap.h"

#include <elicit/write.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static heap_buffer form_of(int fields) {
    heap_buffer form = {0};
    heap_buffer_add(&form, elicit_string("{\"type\":\"object\",\"properties\":{"));
    for (int i = 0; i < fields; i++) {
        char field[64];
        (void)snprintf(field, sizeof field, "%s\"f%d\":{\"type\":\"string\"}", i > 0 ? "," : "", i);
        heap_buffer_add(&form, elicit_string(field));
    }
    heap_buffer_add(&form, elicit_string("}}"));
    return form;
}

static void an_arena_grows_and_keeps_what_earlier_calls_made(void **state) {
    (void)state;
    heap_buffer small = form_of(1);
    heap_buffer large = form_of(2000);
    heap_arena heap = {0};
    const elicit_schema *first = NULL;
    const elicit_schema *second = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &heap,
              elicit_compile(&first, heap_buffer_text(&small), NULL, &heap.arena, NULL));
    assert_int_equal(status, ELICIT_OK);
    HEAP_CALL(status, &heap,
              elicit_compile(&second, heap_buffer_text(&large), NULL, &heap.arena, NULL));
    assert_int_equal(status, ELICIT_OK);
    HEAP_CALL(status, &heap,
              elicit_validate(first, elicit_string("{\"f0\":1}"), &heap.arena, NULL));
    assert_int_equal(status, ELICIT_INVALID);

    const unsigned char *const memory = heap.arena.memory;
    heap_arena_reset(&heap, small.length, 0);
    assert_ptr_equal(heap.arena.memory, memory);
    assert_int_equal(elicit_arena_peak(&heap.arena), 0);
    heap_arena_free(&heap);
    heap_buffer_free(&small);
    heap_buffer_free(&large);
}

static void a_writer_gets_both_the_arena_and_the_buffer_that_it_needs(void **state) {
    (void)state;
    heap_buffer form = form_of(2000);
    heap_buffer written = {0};
    heap_arena heap = {0};
    elicit_status status = ELICIT_OK;
    HEAP_CALL_AND_WRITE(status, &heap, &written, elicit_rewrite, heap_buffer_text(&form), NULL,
                        &heap.arena, NULL);
    assert_int_equal(status, ELICIT_OK);
    assert_int_equal(written.length, form.length);
    assert_string_equal(written.bytes, form.bytes);

    HEAP_WRITE(status, &written, elicit_quote, elicit_string("\xFF"));
    assert_int_not_equal(status, ELICIT_OK);
    assert_int_equal(written.length, 0);
    heap_arena_free(&heap);
    heap_buffer_free(&written);
    heap_buffer_free(&form);
}

static void a_buffer_that_cannot_grow_keeps_its_text_and_says_so(void **state) {
    (void)state;
    heap_buffer buffer = {0};
    heap_buffer_add(&buffer, elicit_string("kept"));
    assert_null(heap_buffer_room(&buffer, SIZE_MAX));
    assert_true(buffer.is_out_of_memory);
    assert_string_equal(buffer.bytes, "kept");
    heap_buffer_free(&buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_grows_and_keeps_what_earlier_calls_made),
        cmocka_unit_test(a_writer_gets_both_the_arena_and_the_buffer_that_it_needs),
        cmocka_unit_test(a_buffer_that_cannot_grow_keeps_its_text_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
