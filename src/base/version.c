#include "base/base.h"

#define VERSION_DIGITS(number) #number
#define VERSION_STRING(major, minor, patch)                                                        \
    VERSION_DIGITS(major) "." VERSION_DIGITS(minor) "." VERSION_DIGITS(patch)

const char *elicit_version(void) {
    return VERSION_STRING(ELICIT_VERSION_MAJOR, ELICIT_VERSION_MINOR, ELICIT_VERSION_PATCH);
}
