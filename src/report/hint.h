/* The hints of hints.def. No text is linked from here. */
#ifndef ELICIT_REPORT_HINT_H
#define ELICIT_REPORT_HINT_H

typedef enum hint_id {
    HINT_NONE,
#define HINT(name, text) HINT_##name,
#include "report/hints.def"
#undef HINT
    HINT_COUNT
} hint_id;

#endif
