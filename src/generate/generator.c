#include "generate/generator.h"

#include "report/render/render.h"

bool elicit_generator_open(generator *g, const elicit_source *source, uint32_t flags,
                           uint32_t known_flags, char *buffer, size_t size, size_t *needed) {
    *g = (generator){.label = {.field = ELICIT_NO_INDEX}, .flags = flags};
    if (!elicit_writer_open(&g->out, buffer, size, needed) || source == NULL) {
        return false;
    }
    g->source = *source;
    return (flags & ~known_flags) == 0;
}

elicit_status elicit_generator_close(generator *g, elicit_status status, elicit_source *source,
                                     elicit_label *label) {
    if (status == ELICIT_OK && g->out.length > g->settings.max_bytes) {
        status = ELICIT_LIMIT;
        g->label.field = ELICIT_NO_INDEX;
    }
    if (status == ELICIT_OK) {
        status = elicit_writer_close_json(&g->out);
    } else {
        elicit_writer_abandon(&g->out);
        g->label = (elicit_label){.field = g->label.field};
    }
    if (status != ELICIT_NO_MEMORY && status != ELICIT_BAD_ARGUMENT) {
        *source = g->source;
    }
    if (label != NULL) {
        *label = g->label;
    }
    return status;
}

void elicit_generator_label(generator *g, size_t start, elicit_status status, elicit_code code,
                            elicit_basis basis) {
    g->label.status = status;
    g->label.code = code;
    g->label.basis = status != ELICIT_OK ? basis : ELICIT_BASIS_NONE;
    g->label.offset = (uint32_t)start;
    g->label.length = (uint32_t)(g->out.length - start);
}

elicit_status elicit_label_pointer(const elicit_label *label, elicit_text document, char *buffer,
                                   size_t size, size_t *needed) {
    writer out;
    if (!elicit_writer_open(&out, buffer, size, needed) || label == NULL ||
        !text_is_usable(document) || label->offset > document.len) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (label->code != ELICIT_CODE_NONE) {
        elicit_write_pointer(&out, document, label->offset);
    }
    return elicit_writer_close_text(&out);
}
