#include "generate/draft.h"

#include "report/render/render.h"

bool elicit_draft_open(json_draft *d, const elicit_source *dice, uint32_t flags, uint32_t known,
                       char *buffer, size_t size, size_t *needed) {
    *d = (json_draft){.label = {.field = ELICIT_NO_INDEX}, .flags = flags};
    if (!elicit_writer_open(&d->out, buffer, size, needed) || dice == NULL) {
        return false;
    }
    d->source = *dice;
    return (flags & ~known) == 0;
}

elicit_status elicit_draft_close(json_draft *d, elicit_status status, elicit_source *dice,
                                 elicit_label *label) {
    if (status == ELICIT_OK && d->out.length > d->options.max_bytes) {
        status = ELICIT_LIMIT;
        d->label.field = ELICIT_NO_INDEX;
    }
    if (status == ELICIT_OK) {
        status = elicit_writer_close_json(&d->out);
    } else {
        elicit_writer_abandon(&d->out);
        d->label = (elicit_label){.field = d->label.field};
    }
    if (status != ELICIT_NO_MEMORY && status != ELICIT_BAD_ARGUMENT) {
        *dice = d->source;
    }
    if (label != NULL) {
        *label = d->label;
    }
    return status;
}

void elicit_draft_blame(json_draft *d, size_t start, elicit_status status, elicit_code code) {
    d->label.status = status;
    d->label.code = code;
    d->label.offset = (uint32_t)start;
    d->label.length = (uint32_t)(d->out.length - start);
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
