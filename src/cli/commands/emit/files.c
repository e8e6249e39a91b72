#include "files.h"

#include "base/terminal.h"
#include "layout.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* Makes the folders that lead to a file. Opening the file then tells of any failure. */
static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO);
        *slash = '/';
    }
}

static bool may_replace(const char *path) {
    char start[sizeof CLI_EMITTED_MARK - 1];
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return true;
    }
    const size_t length = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    if (memcmp(start, CLI_EMITTED_MARK, length) != 0) {
        cli_error("%s was not written by emit, so it stays; choose another --name or --out", path);
        return false;
    }
    return true;
}

/* A file that is cut short is removed, so that no build takes it for up to date. */
static bool save(const char *path, elicit_text text) {
    FILE *const file = fopen(path, "wb");
    const bool is_written = file != NULL && fwrite(text.ptr, 1, text.len, file) == text.len;
    if (file != NULL && fclose(file) == 0 && is_written) {
        return true;
    }
    cli_error("cannot write to %s: %s", path, strerror(errno));
    if (file != NULL) {
        (void)remove(path);
    }
    return false;
}

bool cli_save_emitted(const char *folder, const char *name, elicit_text header,
                      elicit_text grammar) {
    cli_buffer header_path = {0};
    cli_buffer grammar_path = {0};
    cli_buffer_printf(&header_path, "%s/%s.h", folder, name);
    cli_buffer_printf(&grammar_path, "%s/%s.re", folder, name);
    make_folders(header_path.bytes);
    const bool is_saved = may_replace(header_path.bytes) && may_replace(grammar_path.bytes) &&
                          save(header_path.bytes, header) && save(grammar_path.bytes, grammar);
    cli_buffer_free(&header_path);
    cli_buffer_free(&grammar_path);
    return is_saved;
}
