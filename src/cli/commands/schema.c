/* luseq schema: prints the JSON Schema of a file format. */
#include "cli.h"
#include "manifest.h"
#include "model/sequence-file.h"
#include "preset.h"
#include "world/world-file.h"

static const char *const names[] = {"sequence", "world", "preset", "run", NULL};
static const LqFileFormat *const formats[] = {&lq_sequence_format, &lq_world_format,
                                              &lq_preset_format, &lq_run_format};

static int run(const LqCommand *command, int argc, char **argv) {
    const char *name;
    guint index = 0;
    g_autoptr(GError) error = NULL;
    if (!lq_cli_parse(command, NULL, argc, argv, 1, &name))
        return LQ_ERROR_INVALID;
    if (!lq_flag_read_choice("FORMAT", name, names, &index, &error))
        return lq_cli_usage_error(command, "%s", error->message);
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
