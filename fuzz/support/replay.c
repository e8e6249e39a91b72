/* Stands in for a fuzzing engine: gives a target each file that is named, once. */
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

static bool replay(const char *path) {
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *const data = size >= 0 ? malloc((size_t)size + 1) : NULL;
    const bool whole = data != NULL && fseek(file, 0, SEEK_SET) == 0 &&
                       fread(data, 1, (size_t)size, file) == (size_t)size;
    fclose(file);
    if (whole) {
        fprintf(stderr, "%s\n", path);
        LLVMFuzzerTestOneInput(data, (size_t)size);
    }
    free(data);
    return whole;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s FILE...\n", argv[0]);
        return 2;
    }
    for (int i = 1; i < argc; i++) {
        if (!replay(argv[i])) {
            perror(argv[i]);
            return 2;
        }
    }
    return 0;
}
