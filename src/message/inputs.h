/* What an elicit_inputs points to. */
#ifndef ELICIT_MESSAGE_INPUTS_H
#define ELICIT_MESSAGE_INPUTS_H

#include <elicit/message.h>

#include "base/names.h"
#include "base/settings.h"

typedef struct kept_inputs {
    elicit_inputs view;
    call_settings settings;
    name_set keys; /* Of the requests, in their order */
} kept_inputs;

static inline const kept_inputs *inputs_kept(const elicit_inputs *inputs) {
    return (const void *)inputs;
}

#endif
