#include "report/hint.h"

#include "report/render/render.h"

static const char *const hint_texts[HINT_COUNT] = {
#define HINT(name, text) [HINT_##name] = OWN_STRING(text),
#include "report/hints.def"
#undef HINT
};

const char *elicit_hint_text(uintptr_t hint) {
    return hint < HINT_COUNT ? hint_texts[hint] : NULL;
}
