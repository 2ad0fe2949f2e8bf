/* luseq check: lists every problem of a sequence, its sub-sequences and its World. */

#include "cli.h"
#include "options/settings-options.h"
#include "preflight/job.h"

static void check(const char *file, const char *world, const LqRenderSettings *settings,
                  LqFrameRange *frames, LqProblems *problems) {
    g_auto(LqProject) project = {0};
    gboolean is_loaded = lq_cli_load_project(&project, file, world, NULL, problems);
    gboolean has_textures = project.scene && lq_scene_check_textures(project.scene, NULL, problems);
    if (!is_loaded)
        return;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqMedia) media = lq_media_new(source);
    lq_media_check_sounds(media, project.plan, TRUE, problems);
    lq_media_check_titles(media, project.plan, problems);
    LqClock clock = lq_sequence_get_clock(project.sequence);
    if (lq_plan_get_default_frames(project.plan, &clock, frames, problems) &&
        lq_plan_check_frames(project.plan, &clock, *frames, problems) && has_textures)
        lq_preflight_check_clearance(&project, settings, clock, *frames, NULL, problems);
}

static void print_json(const LqProblems *problems) {
    LqJsonWriter writer = lq_cli_begin_json(LQ_JSON_BLOCK);
    lq_json_put_flag(&writer, "ok", lq_problems_count_errors(problems) == 0);
    lq_cli_write_problems(problems, &writer, "findings");
    lq_cli_end_json(&writer);
}

static int run(char **argv) {
    const char *world = NULL;
    LqSettingsOptions options = {0};
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        LQ_WORLD_OPTION(&world),
        lq_settings_options_get_entry(&options, "clearance"),
        lq_settings_options_get_entry(&options, "clearance-policy"),
        LQ_SWITCH_OPTION("json", &json, N_("Also print the problems as JSON")),
        {0},
    };
    const char *file = *lq_cli_parse(argv, entries, 1);
    LqRenderSettings settings;
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqFrameRange frames = {0, 0, 1};
    if (lq_settings_options_resolve(&options, NULL, &settings, problems))
        check(file, world, &settings, &frames, problems);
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
