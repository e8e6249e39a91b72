/* Whether a path of the file system lies inside the roots. */
#include "support/forms.h"

#include <elicit/message.h>

static bool is_inside(const char *root, elicit_text path) {
    const elicit_root roots[] = {{.uri = elicit_string("no URI")}, {.uri = elicit_string(root)}};
    return elicit_path_in_roots(roots, LENGTH(roots), before_guard_page(path));
}

static void a_path_is_compared_as_it_is_with_the_decoded_root(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *root; const char *path; bool is_inside; } cases[] = {
        {"file:///srv/data", "/srv/data", true},
        {"file:///srv/data/", "/srv//./data/a", true},
        {"file://localhost/srv/x/../data", "/srv/data/50%?#/... ", true},
        {"file:///srv/my%20d%C3%A4ta", "/srv/my d\xC3\xA4ta/a", true},
        {"file:///srv/%2564ata", "/srv/%64ata", true},
        {"file:///", "/", true},
        {"file:///srv/data", "/srv/%64ata", false},
        {"file:///srv/%64ata", "/srv/%64ata", false},
        {"file:///srv/data", "/srv/data-old", false},
        {"file:///srv/data", "/srv/Data", false},
        {"file:///srv/data", "/srv", false},
        {"file:///srv/data", "/srv/data/../data", false},
        {"file:///srv/data", "/srv/data/a\\b", false},
        {"file:///srv/data", "//srv/data", false},
        {"file:///srv/data", "srv/data", false},
        {"file:///srv/data", "file:///srv/data", false},
        {"file://nas/srv/data", "/srv/data", false},
        {"file:///", "", false},

        {"file:///C:/work", "c:\\work\\a", true},
        {"file:///c%3A/work", "C:/work/..a", true},
        {"file:///C:/work", "\\\\?\\C:\\work\\a", true},
        {"file://nas/pub", "\\\\NAS\\pub\\a", true},
        {"file://nas/pub", "\\\\?\\UNC\\nas\\pub", true},
        {"file:///C:/work", "D:\\work", false},
        {"file:///C:/work", "C:work", false},
        {"file:///C:/", "C:", false},
        {"file:///1:/", "1:\\", false},
        {"file:///ab/", "ab\\", false},
        {"file:///work", "\\work", false},
        {"file:///C:/work", "C:\\work\\.. \\a", false},
        {"file:///pub", "\\\\nas\\pub", false},
        {"file:///pub", "\\\\\\pub", false},
        {"file:///", "\\\\?\\", false},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        if (is_inside(cases[i].root, elicit_string(cases[i].path)) != cases[i].is_inside) {
            fail_msg("%s in %s", cases[i].path, cases[i].root);
        }
    }
}

static void what_cannot_be_compared_is_outside(void **state) {
    (void)state;
    const elicit_root root = {.uri = elicit_string("file:///")};
    assert_false(is_inside("file:///srv", (elicit_text){"/srv/a\0b", 8}));
    assert_false(elicit_path_in_roots(NULL, 0, elicit_string("/")));
    assert_false(elicit_path_in_roots(&root, 1, (elicit_text){NULL, 1}));
    char uri[160] = "file://";
    for (size_t depth = 1; depth <= 65; depth++) {
        memcpy(uri + strlen(uri), "/a", sizeof "/a");
        assert_int_equal(is_inside(uri, elicit_string(uri + strlen("file://"))), depth <= 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_compared_as_it_is_with_the_decoded_root),
        cmocka_unit_test(what_cannot_be_compared_is_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
