/* Writes how a client declares itself. */
#include "message/build_client.h"

#include <elicit/write.h>

#include "message/client.h"

#define META_PREFIX "io.modelcontextprotocol/"

static void write_capability(writer *out, const char *name, bool is_declared) {
    if (is_declared) {
        elicit_write_key(out, name);
        elicit_write_raw(out, "{}");
    }
}

void elicit_write_capabilities(writer *out, uint32_t capabilities, bool names_modes) {
    elicit_write_byte(out, '{');
    if ((capabilities & (ELICIT_CAN_FORM | ELICIT_CAN_URL)) != 0) {
        elicit_write_raw(out, "\"elicitation\":{");
        write_capability(out, "form", names_modes && (capabilities & ELICIT_CAN_FORM) != 0);
        write_capability(out, "url", (capabilities & ELICIT_CAN_URL) != 0);
        elicit_write_byte(out, '}');
    }
    if ((capabilities & (ELICIT_CAN_SAMPLING | ELICIT_CAN_SAMPLING_TOOLS)) != 0) {
        elicit_write_key(out, "sampling");
        elicit_write_byte(out, '{');
        write_capability(out, "tools", (capabilities & ELICIT_CAN_SAMPLING_TOOLS) != 0);
        elicit_write_byte(out, '}');
    }
    write_capability(out, "roots", (capabilities & ELICIT_CAN_ROOTS) != 0);
    if ((capabilities & ELICIT_CAN_TASKS) != 0) {
        elicit_write_key(out, "extensions");
        elicit_write_raw(out, "{\"" META_PREFIX "tasks\":{}}");
    }
    elicit_write_byte(out, '}');
}

static bool is_utf8(elicit_text text) {
    return elicit_quote(text, NULL, 0, NULL) == ELICIT_NO_MEMORY;
}

elicit_status elicit_build_client(const elicit_client *client, elicit_text name,
                                  elicit_text version, char *buffer, size_t size, size_t *needed) {
    writer out;
    call_settings settings;
    if (!elicit_writer_open(&out, buffer, size, needed) || client == NULL ||
        !elicit_client_settings(&settings, client, NULL) || !text_is_usable(name) ||
        !text_is_usable(version) || (name.ptr == NULL) != (version.ptr == NULL)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (!is_utf8(name) || !is_utf8(version)) {
        return ELICIT_BAD_JSON;
    }
    const bool in_meta = settings_have(&settings, HAS_STATELESS_CALLS);
    if (name.ptr != NULL) {
        elicit_write_byte(&out, '{');
        elicit_write_key(&out, in_meta ? META_PREFIX "protocolVersion" : "protocolVersion");
        elicit_write_string(&out, elicit_string(elicit_revision_name(settings.revision)));
        elicit_write_key(&out, in_meta ? META_PREFIX "clientInfo" : "clientInfo");
        elicit_write_raw(&out, "{\"name\":");
        elicit_write_string(&out, name);
        elicit_write_key(&out, "version");
        elicit_write_string(&out, version);
        elicit_write_byte(&out, '}');
        elicit_write_key(&out, in_meta ? META_PREFIX "clientCapabilities" : "capabilities");
    }
    elicit_write_capabilities(&out, client->capabilities & possible_capabilities(&settings),
                              settings_have(&settings, HAS_URL_MODE));
    elicit_write_raw(&out, name.ptr != NULL ? "}" : "");
    return elicit_writer_close_json(&out);
}
