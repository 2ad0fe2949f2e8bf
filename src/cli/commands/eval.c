/* luseq eval: prints the camera and every binding at each frame, as JSON lines. */
#include "cli.h"
#include "eval/frame-json.h"

#include <stdio.h>

static void print_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange frames) {
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    g_autoptr(GString) line = g_string_new(NULL);
    guint64 count = lq_frame_range_count(frames);
    for (guint64 i = 0; i < count && !ferror(stdout); i++) {
        guint64 number = frames.first + i * frames.step;
        if (!lq_frame_sample_number(frame, clock, number))
            g_assert_not_reached(); /* the frames have been checked */
        lq_frame_write_line(frame, clock, number, g_string_truncate(line, 0));
        lq_cli_write(line);
    }
}

/* A NULL rate or range is the sequence's own. */
static int evaluate(const char *file, const char *world, const LqRatio *rate,
                    const LqFrameRange *wanted) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_auto(LqProject) project = {0};
    if (!lq_cli_load_project(&project, file, world, NULL, problems))
        return lq_cli_report_problems(problems);

    LqClock clock = lq_sequence_get_clock(project.sequence);
    clock.rate = rate ? *rate : clock.rate;
    LqFrameRange frames = wanted ? *wanted : (LqFrameRange){0};
    if (wanted || lq_plan_get_default_frames(project.plan, &clock, &frames, problems))
        lq_plan_check_frames(project.plan, &clock, frames, problems);
    int status = lq_cli_report_problems(problems);
    if (status == LQ_EXIT_OK)
        print_frames(project.plan, &clock, frames);
    return status;
}

static int run(char **argv) {
    const char *frames = NULL, *rate = NULL, *world = NULL;
    const GOptionEntry entries[] = {
        LQ_FRAMES_OPTION(&frames),
        LQ_RATE_OPTION(&rate),
        LQ_WORLD_OPTION(&world),
        {0},
    };
    const char *file = *lq_cli_parse(argv, entries, 1);
    return evaluate(file, world, lq_cli_get_rate(rate, NULL), lq_cli_get_frames(frames, NULL));
}

const LqCommand lq_command_eval = {
    "eval",
    N_("SEQ"),
    N_("Print the camera and every binding, as a line of JSON per frame"),
    N_("luseq eval walk.luseq.json > poses.jsonl\n"
       "luseq eval walk.luseq.json --frames 0:300:10 --rate 29.97"),
    run,
};
