/* The headers that --header gives. */
#include "base/terminal.h"
#include "client.h"
#include "input/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_HEADER_BYTES = 64 * 1024
};

bool cli_is_header_name(elicit_text name) {
    for (size_t i = 0; i < name.len; i++) {
        const char byte = name.ptr[i];
        if (!isalnum((unsigned char)byte) && (byte == '\0' || !strchr("!#$%&'*+-.^_`|~", byte))) {
            return false;
        }
    }
    return name.len > 0;
}

static elicit_text trimmed(elicit_text text) {
    while (text.len > 0 && isspace((unsigned char)text.ptr[0])) {
        text = (elicit_text){text.ptr + 1, text.len - 1};
    }
    while (text.len > 0 && isspace((unsigned char)text.ptr[text.len - 1])) {
        text.len--;
    }
    return text;
}

static size_t variable_length(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_') {
        length++;
    }
    return name[length] == '}' ? length : 0;
}

static bool add_variable(cli_buffer *value, elicit_text name, const char *place) {
    char *const terminated = cli_or_exit(strndup(name.ptr, name.len));
    const elicit_text text = trimmed(elicit_string(getenv(terminated)));
    if (text.len == 0) {
        cli_error("%s: the variable %s is not set, or is empty", place, terminated);
    }
    cli_buffer_add(value, text);
    free(terminated);
    return text.len > 0;
}

static bool add_expanded(cli_buffer *value, const char *text, const char *place) {
    for (const char *start; (start = strstr(text, "${")) != NULL;) {
        const elicit_text name = {start + 2, variable_length(start + 2)};
        if (name.len == 0) {
            cli_error("%s: '${' must be followed by a variable's name and '}'", place);
            return false;
        }
        cli_buffer_add(value, (elicit_text){text, (size_t)(start - text)});
        if (!add_variable(value, name, place)) {
            return false;
        }
        text = name.ptr + name.len + 1;
    }
    cli_buffer_add(value, elicit_string(text));
    return true;
}

static bool has_control(elicit_text text) {
    for (size_t i = 0; i < text.len; i++) {
        if (iscntrl((unsigned char)text.ptr[i]) && text.ptr[i] != '\t') {
            return true;
        }
    }
    return false;
}

/* `line` is not blank. */
static bool add_header(cli_buffer *headers, elicit_text line, const char *place) {
    const char *const colon = memchr(line.ptr, ':', line.len);
    const elicit_text name = {line.ptr, colon != NULL ? (size_t)(colon - line.ptr) : 0};
    if (colon == NULL || !cli_is_header_name(name)) {
        cli_error("%s: this is no header; write it as 'Authorization: Bearer TOKEN'", place);
        return false;
    }
    const elicit_text written = trimmed((elicit_text){colon + 1, line.len - name.len - 1});
    char *const terminated = cli_or_exit(strndup(written.ptr, written.len));
    cli_buffer_add(headers, name);
    const size_t start = ++headers->length;
    const bool is_expanded = add_expanded(headers, terminated, place);
    free(terminated);
    if (!is_expanded) {
        return false;
    }
    if (has_control(written) ||
        has_control((elicit_text){headers->bytes + start, headers->length - start})) {
        cli_error("%s: the value has a line end or another control character", place);
        return false;
    }
    if (++headers->length > MOST_HEADER_BYTES) {
        cli_error("%s: the headers are longer than 64 KiB together", place);
        return false;
    }
    return true;
}

static bool add_file(cli_buffer *headers, const char *path) {
    cli_input input;
    cli_buffer place = {0};
    bool is_right = true;
    cli_input_open(&input, path, true);
    while (is_right && cli_input_next(&input)) {
        const elicit_text line = trimmed(input.document.text);
        place.length = 0;
        cli_buffer_printf(&place, "%s:%zu", path, input.document.line);
        is_right = line.len == 0 || line.ptr[0] == '#' || add_header(headers, line, place.bytes);
    }
    cli_buffer_free(&place);
    return cli_input_close(&input) && is_right;
}

bool cli_read_user_headers(cli_buffer *headers, const char *given) {
    if (strcmp(given, "@") == 0 || strcmp(given, "@-") == 0) {
        cli_error("--header: give a file's name after '@'");
        return false;
    }
    return given[0] == '@' ? add_file(headers, given + 1)
                           : add_header(headers, trimmed(elicit_string(given)), "--header");
}

/* Whether the value is one variable, after at most a scheme such as "Bearer". */
static bool is_only_variable(const char *value) {
    const char *at = value + strspn(value, " \t");
    const char *const word = at;
    while (isalpha((unsigned char)*at)) {
        at++;
    }
    at = *at == ' ' ? at + 1 : word;
    const size_t length = strncmp(at, "${", 2) == 0 ? variable_length(at + 2) : 0;
    return length > 0 && trimmed(elicit_string(at + length + 3)).len == 0;
}

/* A value that is written out, even in part, becomes a variable that is named after the header. */
void cli_add_header_word(cli_buffer *command, const char *given) {
    const char *const colon = strchr(given, ':');
    if (given[0] == '@' || (colon != NULL && is_only_variable(colon + 1))) {
        cli_add_shell_word(command, elicit_string(given));
        return;
    }
    const char *const name = trimmed(elicit_string(given)).ptr;
    const size_t length = strcspn(name, ":");
    cli_buffer word = {0};
    cli_buffer_printf(&word, "%.*s: ${", (int)length, name);
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)name[i];
        cli_buffer_printf(&word, "%c", isalnum(byte) ? toupper(byte) : '_');
    }
    cli_buffer_printf(&word, "}");
    cli_add_shell_word(command, cli_buffer_text(&word));
    cli_buffer_free(&word);
}
