#include "results_formats.h"

void cli_results_write(cli_results *results, FILE *stream) {
    cli_erase_progress(results);
    switch (results->format) {
    case CLI_RESULTS_TEXT: cli_put_results_text(stream, results); break;
    case CLI_RESULTS_JSON: cli_put_results_json(stream, results); break;
    case CLI_RESULTS_JUNIT: cli_put_results_junit(stream, results); break;
    }
}
