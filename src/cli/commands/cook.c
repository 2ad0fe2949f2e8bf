/* luseq cook: writes the binary asset that libluseq loads. */
#include "base/save-file.h"
#include "cli.h"
#include "cooked/cooked.h"

static int cook(const char *file, const char *world, const char *output) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_auto(LqProject) project = {0};
    lq_cli_load_project(&project, file, world, NULL, problems);
    int status = lq_cli_report_problems(problems);
    if (status != LQ_EXIT_OK)
        return status;

    g_autoptr(GBytes) asset = lq_cooked_write(project.sequence, lq_plan_get_world(project.plan));
    g_autoptr(GError) error = NULL;
    if (!lq_cli_check_replaceable(output, LQ_COOKED_MAGIC, &error) ||
        !lq_save_bytes(output, asset, &error))
        return lq_cli_report_error(error);
    return LQ_EXIT_OK;
}

static int run(char **argv) {
    const char *world = NULL, *output = NULL;
    const GOptionEntry entries[] = {
        LQ_OUT_OPTION(&output, N_("The asset to write"), N_("ASSET")),
        LQ_WORLD_OPTION(&world),
        {0},
    };
    const char *file = *lq_cli_parse(argv, entries, 1);
    if (!output)
        lq_cli_usage_error(_("-o ASSET is missing"));
    if (g_str_has_suffix(output, ".json"))
        lq_cli_usage_error(_("An asset is binary: name it like intro.luseqc, not %s"), output);
    return cook(file, world, output);
}

const LqCommand lq_command_cook = {
    "cook",
    N_("SEQ -o ASSET"),
    N_("Pack a sequence into one binary asset for libluseq"),
    N_("luseq cook intro.luseq.json -o intro.luseqc"),
    run,
};
