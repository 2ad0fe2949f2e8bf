/* luseq import: a glTF animation into a sequence, as tracks. */
#include "cli.h"
#include "model/sequence-file.h"
#include "project.h"

/* NULL unless the result prepares, so that an import never spoils a sequence. */
static LqSequence *import(const char *path, const char *gltf, const LqImportOptions *options,
                          LqProblems *problems) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_auto(LqProject) project = {0};
    if (!lq_project_load(&project, source, path, NULL, NULL, problems))
        return NULL;
    g_autoptr(LqSequence) result =
        lq_animation_import(project.sequence, project.scene, source, gltf, options, NULL, problems);
    g_autoptr(LqPlan) plan =
        result ? lq_plan_prepare(project.scene->world, result, &lq_default_limits, problems) : NULL;
    if (plan && project.sequence->cuts.count > 0)
        LQ_EACH (binding, result->bindings)
            if (lq_plan_find_binding(plan, (*binding)->id)->is_camera &&
                !lq_sequence_find(project.sequence, LQ_PART_BINDING, (*binding)->id))
                lq_cli_say(_("The cuts are as they were: add one to see the camera \"%s\"."),
                           (*binding)->id);
    return plan ? g_steal_pointer(&result) : NULL;
}

static int run(const LqCommand *command, int argc, char **argv) {
    g_autofree char *out = NULL, *animation = NULL, *object = NULL, *start = NULL;
    LqImportOptions options = {0};
    const GOptionEntry entries[] = {
        LQ_ANIMATION_OPTIONS(&animation, &object, &options.trim),
        {"start", 0, 0, G_OPTION_ARG_STRING, &start, N_("Where the animation begins"), N_("FRAME")},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &options.replace,
         N_("Replace the tracks that are in the way"), NULL},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, N_("Write this new file instead of SEQ"),
         N_("FILE")},
        {0},
    };
    const char *operands[2] = {NULL};
    if (!lq_cli_parse(command, entries, argc, argv, 2, operands))
        return LQ_ERROR_INVALID;
    if (start && !g_ascii_string_to_unsigned(start, 10, 0, G_MAXUINT64, &options.start_frame, NULL))
        return lq_cli_refuse(command, _("--start takes a frame number, not \"%s\""), start);
    if (out && g_file_test(out, G_FILE_TEST_EXISTS))
        return lq_cli_refuse(command, _("%s exists"), out);
    options.animation = animation;
    options.object = object;

    g_autofree char *path = lq_path_from_user(operands[0]);
    g_autoptr(GError) error = NULL;
    g_autofree char *gltf = lq_cli_find_model(operands[1], path, &error);
    if (!gltf)
        return lq_cli_report_error(error);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) result = import(path, gltf, &options, problems);
    int status = lq_cli_report_problems(problems);
    if (!result || status != LQ_EXIT_DONE)
        return status;
    g_autofree char *target = lq_path_from_user(out ? out : operands[0]);
    if (!lq_sequence_save(result, target, &error))
        return lq_cli_report_error(error);
    lq_cli_say(_("Wrote %s; tracks: %u."), out ? out : operands[0], result->tracks.count);
    return LQ_EXIT_DONE;
}

const LqCommand lq_command_import = {
    "import",
    N_("SEQ FILE"),
    N_("Add a glTF animation to a sequence as tracks"),
    N_("luseq import walk.luseq.json fox.glb --animation Run --start 48 --replace\n"
       "luseq import tour.luseq.json camera-move.glb"),
    run,
};
