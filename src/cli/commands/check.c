/* luseq check: every problem of a sequence, its sub-sequences and its World. */
#include "clearance/clearance.h"
#include "cli.h"
#include "project.h"
#include "settings/setting.h"

typedef struct {
    double radius;
    LqClearancePolicy policy;
} Clearance;

static void check(const char *file, const char *world, Clearance clearance, LqFrameRange *frames,
                  LqProblems *problems) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *path = lq_path_from_user(file);
    g_autofree char *world_path = world ? lq_path_from_user(world) : NULL;
    g_auto(LqProject) project = {0};
    if (lq_project_load(&project, source, path, world_path, NULL, problems)) {
        LqClock clock = lq_sequence_get_clock(project.sequence);
        if (lq_plan_get_default_frames(project.plan, &clock, frames, problems) &&
            lq_plan_check_frames(project.plan, &clock, *frames, problems) &&
            clearance.policy != LQ_POLICY_IGNORE)
            lq_clearance_check(
                project.scene, project.plan,
                &(LqSweep){clearance.radius, clock, 0, lq_frame_range_get_last(*frames)},
                clearance.policy == LQ_POLICY_PREVENT, NULL, problems);
    }
    if (project.scene)
        lq_scene_check_textures(project.scene, NULL, problems);
}

static void print_json(const LqProblems *problems) {
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {.out = text};
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_flag(&writer, "ok", lq_problems_count_errors(problems) == 0);
    lq_cli_write_problems(problems, &writer, "findings");
    lq_json_end_object(&writer);
    lq_cli_write(text);
}

static int run(const LqCommand *command, int argc, char **argv) {
    g_autofree char *world = NULL, *radius = NULL, *policy = NULL;
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        LQ_WORLD_OPTION(&world),
        {"clearance", 0, 0, G_OPTION_ARG_STRING, &radius,
         N_("Say where the view comes this near to a surface"), N_("METRES")},
        {"clearance-policy", 0, 0, G_OPTION_ARG_STRING, &policy,
         N_("Whether that is a warning or an error (report)"), "ignore|report|prevent"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Also print the problems as JSON"), NULL},
        {0},
    };
    const char *file = NULL;
    if (!lq_cli_parse(command, entries, argc, argv, 1, &file))
        return LQ_ERROR_INVALID;

    g_autoptr(GError) error = NULL;
    Clearance clearance = {lq_default_render_settings.clearance,
                           radius ? LQ_POLICY_REPORT : LQ_POLICY_IGNORE};
    if (!lq_flag_read_number("--clearance", radius, &clearance.radius, &error) ||
        !lq_flag_read_choice("--clearance-policy", policy,
                             lq_setting_get_choices(lq_setting_find("clearance-policy")),
                             &clearance.policy, &error))
        return lq_cli_usage_error(command, "%s", error->message);
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqFrameRange frames = {0, 0, 1};
    check(file, world, clearance, &frames, problems);
    if (json)
        print_json(problems);
    int status = lq_cli_report_problems(problems);
    if (status == LQ_EXIT_OK)
        lq_cli_printerr(_("%s: no errors; frames 0 to %" PRIu64 " can be rendered."), file,
                        lq_frame_range_get_last(frames));
    return status;
}

const LqCommand lq_command_check = {
    "check",
    N_("SEQ"),
    N_("List every problem of a sequence and its World"),
    N_("luseq check walk.luseq.json\n"
       "luseq check walk.luseq.json --clearance 0.2\n"
       "luseq check walk.luseq.json --world night.world.json --json"),
    run,
};
