/* luseq schema: prints the JSON Schema of a file format. */
#include "cli.h"
#include "manifest.h"
#include "model/sequence-file.h"
#include "preset.h"
#include "world/world-file.h"

static const char *const names[] = {"sequence", "world", "preset", "run", NULL};
static const LqFileFormat *const formats[] = {&lq_sequence_format, &lq_world_format,
                                              &lq_preset_format, &lq_run_format};

static int run(char **argv) {
    guint index = lq_cli_get_choice("FORMAT", *lq_cli_parse(argv, NULL, 1), names);
    g_autoptr(GString) text = g_string_new(NULL);
    lq_schema_write(formats[index], &(LqJsonWriter){.out = text});
    lq_cli_write(text);
    return LQ_EXIT_OK;
}

const LqCommand lq_command_schema = {
    "schema",
    N_("FORMAT"),
    N_("Print the JSON Schema of a sequence, world, preset or run"),
    N_("luseq schema sequence > sequence.schema.json"),
    run,
};
